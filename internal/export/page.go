package export

import (
	"bytes"
	"context"
	_ "embed" // For the page's template.
	"encoding/base64"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/internal/report"
)

//go:embed page.html
var pageText string

type pageFigure struct {
	Title  string
	Source template.URL
}

type pageTable struct {
	Title, Name string
	Header      []string
	Rows        [][]string
	// More counts the rows that are only in the CSV file.
	More int
}

// pageTables are those that a reader would read, and not plot.
var pageTables = []pageTable{
	{Name: "intervals", Title: "Exponents and their intervals"}, {Name: "pace", Title: "In the clock's units"},
	{Name: "rivals", Title: "Models behind the interval"}, {Name: "explanations", Title: "Explanations without chaos"},
	{Name: "spectrum", Title: "Spectrum of the selected model"}, {Name: "effects", Title: "Mean effects in the fitted model, on the scale of the fit"},
	{Name: "windows", Title: "Sliding windows"},
}

// page is one HTML file with the verdict, figures, tables and methods. It loads nothing and runs nothing.
func page(ctx context.Context, r *analysis.Result, a report.Attachments, methods string) ([]byte, error) {
	content := struct {
		Subject, Outcome, Inputs string
		Reasons                  []string
		Figures                  []pageFigure
		Tables                   []pageTable
		Methods                  string
	}{Subject: report.Subject(r.Data), Inputs: list(report.Inputs(r)), Methods: methods}
	if f := r.Finding; f != nil {
		content.Outcome, content.Reasons = report.Sentence(outcome(r)), report.Reasons(f)
		if r.Best != nil && len(f.Flags) == 0 {
			content.Reasons = append(content.Reasons, report.Sentence(report.Pace(r)))
		}
	}
	err := work.InOrder(ctx, work.Jobs(0), len(a.Charts),
		func(_ context.Context, i int) ([]byte, error) {
			return Style{NoTitles: true}.apply(a.Charts[i].Figure).SVG()
		},
		func(i int, svg []byte) error {
			// As an image, a figure keeps its own styles and font.
			source := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
			content.Figures = append(content.Figures, pageFigure{data.Printable(a.Charts[i].Figure.Title), source})
			return nil
		})
	if err != nil {
		return nil, err
	}
	for _, t := range pageTables {
		if i := slices.IndexFunc(a.Sheets, func(s report.Sheet) bool { return s.Name == t.Name }); i >= 0 {
			if t.fill(a.Sheets[i]); t.Rows != nil {
				content.Tables = append(content.Tables, t)
			}
		}
	}
	var out bytes.Buffer
	err = template.Must(template.New("page").Parse(pageText)).Execute(&out, content)
	return out.Bytes(), err
}

// measured lists the columns whose numbers are rounded for reading. Any other may hold a name such as 1.2345.
var measured = strings.Fields("estimate lower upper weight exponent mean period support horizon_time")

// coded lists the columns that hold our own names for things.
var coded = strings.Fields("quantity kind verdict observation_noise")

var inWords = strings.NewReplacer("kaplan_yorke", "Kaplan–Yorke dimension", "_", " ", "q10", "local, 10th percentile", "q90", "local, 90th percentile", "true", "yes", "false", "no")

func (t *pageTable) fill(sheet report.Sheet) {
	const mostRows = 40
	t.Header = strings.Split(strings.ReplaceAll(sheet.Header, "_", " "), ",")
	names := strings.Split(sheet.Header, ",")
	sheet.Rows(func(cells ...string) {
		if len(t.Rows) == mostRows {
			t.More++
			return
		}
		row := make([]string, len(cells))
		for i, cell := range cells {
			if x, err := strconv.ParseFloat(cell, 64); err == nil && slices.Contains(measured, names[i]) {
				row[i] = typeset(strings.ToLower(report.Significant(x)))
			} else if slices.Contains(coded, names[i]) {
				row[i] = inWords.Replace(cell)
			} else if bare, _ := strings.CutPrefix(cell, "'"); Text(bare) == cell {
				row[i] = bare // A page has no formulas to guard against.
			} else {
				row[i] = cell
			}
		}
		t.Rows = append(t.Rows, row)
	})
}
