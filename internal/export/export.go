// Package export turns results into the files that go into a paper: tidy
// tables, figures and a methods paragraph. It writes nothing to disk.
package export

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// forPaper matches the figures of a fit that are written unasked.
var forPaper = regexp.MustCompile(`^(summary|intervals|(local-time|local-state|local-season)-h\d+)$`)

// Files returns the content of the tables, figures and texts of a fit, and of
// any extras, by relative path. The command is the one that repeats the fit.
func Files(ctx context.Context, r *analysis.Result, command string, extra report.Attachments, s Style) (map[string][]byte, error) {
	if r.Data == nil {
		return nil, errors.New("there is nothing to export until a series has been read")
	}
	all := report.Attachments{Charts: fitCharts(r), Sheets: fitSheets(r)}
	all.Add(effectFiles(r))
	if !s.All {
		all.Charts = slices.DeleteFunc(all.Charts, func(c report.Chart) bool { return r.Best != nil && !forPaper.MatchString(string(c.Name)) })
	}
	all.Add(extra)
	files, err := Render(ctx, all, s)
	if err != nil {
		return nil, err
	}
	text := methods(r, command)
	files["methods.txt"] = []byte(text)
	files["report.html"], err = page(ctx, r, all, text)
	return files, err
}

// Render writes each sheet as tables/NAME.csv, and draws each chart as figures/NAME in each format, on all cores.
func Render(ctx context.Context, a report.Attachments, s Style) (map[string][]byte, error) {
	var paths []string
	var draws []func() ([]byte, error)
	for _, c := range a.Charts {
		for _, f := range s.Formats.chosen() {
			paths = append(paths, "figures/"+string(c.Name)+"."+f.name)
			draws = append(draws, func() ([]byte, error) { return f.draw(s.apply(c.Figure)) })
		}
	}
	files := map[string][]byte{}
	for _, m := range a.Methods {
		files[string(m.Name)+"-methods.txt"] = []byte(m.Text + "\n")
	}
	for _, sheet := range a.Sheets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if rows, path := csvRows(sheet), "tables/"+sheet.Name+".csv"; len(rows) > 0 {
			if files[path] == nil {
				files[path] = []byte(sheet.Header + "\n")
			}
			files[path] = append(files[path], rows...)
		}
	}
	err := work.InOrder(ctx, work.Jobs(0), len(draws),
		func(_ context.Context, i int) ([]byte, error) { return draws[i]() },
		func(i int, content []byte) error {
			files[paths[i]] = content
			return nil
		})
	return files, err
}

// forest keeps the first and last rows of a forest plot off its edges, and draws
// them in one colour, since the sign of an estimate is no verdict.
func forest(plot chart.Plot) chart.Plot {
	for i, layer := range plot.Layers {
		if k, ok := layer.(chart.Whisker); ok {
			k.Tone = style.Observed
			plot.Layers[i] = k
		}
	}
	for _, t := range plot.Y.Ticks {
		plot.Y.Include = append(plot.Y.Include, t.Value-0.5, t.Value+0.5)
	}
	return plot
}

var topFifthKey = figure.DotKey(style.Growing, 0, "least predictable fifth")

func per(unit string) string {
	if unit == "" {
		return ""
	}
	return " (per " + unit + ")"
}

// signs matches an infinity and the sign of a number, but no part of a word.
var signs = regexp.MustCompile(`[-+]?\binf\b|-\d`)

// typeset gives formatted numbers a true minus sign, and infinity its symbol.
func typeset(text string) string {
	return signs.ReplaceAllStringFunc(text, strings.NewReplacer("+inf", "∞", "inf", "∞", "-", "−").Replace)
}
