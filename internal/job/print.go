package job

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/check/coverage"
	"lyapscope/analysis/saved"
	"lyapscope/internal/batch"
	"lyapscope/internal/report"
)

// Format is the form in which results are printed. Rows implies JSON.
type Format struct{ JSON, Rows, Plots, Details bool }

func (f Format) isJSON() bool { return f.JSON || f.Rows }

func (f Format) writeJSON(w io.Writer, r *analysis.Result) error {
	if f.Rows {
		return report.JSONWithRows(w, r)
	}
	return report.JSON(w, r)
}

func (f Format) withPlots(text string, r *analysis.Result) string {
	if f.Plots {
		return report.Sections(text, report.Plots(r))
	}
	return text
}

func (j Job) print(text string) error {
	w := j.Text
	if j.isJSON() {
		w = j.Data
	}
	_, err := io.WriteString(w, text)
	return err
}

// result prints the analysis of one series.
func (j Job) result(r *analysis.Result) error {
	if j.isJSON() {
		return j.writeJSON(j.Data, r)
	}
	return j.print(j.withPlots(report.Text(r, j.Details), r))
}

// listed is what is printed for one series of many, with its gist.
type listed struct {
	text string
	row  batch.Row
}

// list prints the entries of a batch in order. As text they have a heading and, if they are all there are, the share that is chaotic.
func (j Job) list(ctx context.Context, jobs int, m batch.Manifest, indices []int, entry func(context.Context, int) (listed, error)) error {
	if !j.isJSON() && !j.Details {
		if err := j.print(batch.Heading(m.LabelWidth)); err != nil {
			return err
		}
	}
	var rows []batch.Row
	err := stream(ctx, j.Progress, "series", jobs, indices, entry, func(l listed) error {
		rows = append(rows, l.row)
		return j.print(l.text)
	})
	if err != nil || j.isJSON() {
		return err
	}
	closing := report.Notes(batch.Notes(rows))
	if share := batch.ShareOf(rows).String(); len(rows) == m.Total && share != "" {
		closing = report.Sections(share+".\n", closing)
	}
	if closing == "" {
		return nil
	}
	return j.print("\n" + closing)
}

// entry returns what is printed for one series of many.
func (f Format) entry(row batch.Row, r *analysis.Result, width int) (listed, error) {
	if f.Details {
		return listed{"\n" + f.withPlots(report.Text(r, true), r), row}, nil
	} else if !f.isJSON() {
		return listed{f.withPlots(row.Line(width), r), row}, nil
	}
	var object strings.Builder
	if err := f.writeJSON(&object, r); err != nil || row.File == "" {
		return listed{object.String(), row}, err
	}
	// An analysis knows only its file's last name, which files in two folders may share.
	file, err := json.Marshal(row.File)
	return listed{`{"file":` + string(file) + "," + object.String()[1:], row}, err
}

func (f Format) savedEntry(folder *batch.Folder, i int) (listed, error) {
	row, body, err := folder.Record(i)
	var r *analysis.Result
	if err == nil && f != (Format{}) {
		r, err = saved.Open(body)
	}
	if err != nil {
		return listed{}, err
	}
	return f.entry(row, r, folder.Manifest.LabelWidth)
}

// study prints a coverage study. fit is nil for a built-in system.
func (j Job) study(fit *analysis.Result, outcomes []*coverage.Outcome) error {
	j.Progress.Clear()
	power := &coverage.Power{Data: fit, Outcomes: outcomes}
	switch {
	case fit == nil && j.JSON:
		return report.CoverageJSON(j.Data, outcomes[0])
	case fit == nil:
		return j.print(report.Coverage(outcomes[0]))
	case j.JSON:
		return report.PowerJSON(j.Data, power)
	}
	return j.print(report.Power(power))
}
