// Package export turns results into the files that go into a paper: tidy
// tables, figures and a methods paragraph. It writes nothing to disk.
package export

import (
	"cmp"
	"context"
	"errors"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/internal/report"
)

// Chart is a figure with the name of its files.
type Chart = report.Chart

// Files returns the content of every table, figure and text of a fit, and of
// any extra charts, by relative path. The command is the one that repeats the fit.
func Files(ctx context.Context, r *analysis.Result, command string, extra ...Chart) (map[string][]byte, error) {
	if r.Data == nil {
		return nil, errors.New("there is nothing to export until a series has been read")
	}
	files, err := Render(ctx, append(fitCharts(r), extra...))
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if content := t.csv(r); content != nil {
			files["tables/"+t.name+".csv"] = content
		}
	}
	files["methods.txt"] = []byte(methods(r, command))
	return files, nil
}

// Render draws each chart as figures/NAME.svg, .pdf and .png, on all cores.
func Render(ctx context.Context, charts []Chart) (map[string][]byte, error) {
	type file struct {
		path    string
		draw    func() ([]byte, error)
		content []byte
	}
	var drawn []*file
	for _, c := range charts {
		name := "figures/" + string(c.Name)
		drawn = append(drawn, &file{path: name + ".png", draw: c.Figure.PNG}, &file{path: name + ".pdf", draw: c.Figure.PDF}, &file{path: name + ".svg", draw: c.Figure.SVG})
	}
	failures := make([]error, len(drawn))
	stopped := work.Each(ctx, 0, len(drawn), func(i int) { drawn[i].content, failures[i] = drawn[i].draw() })
	if err := cmp.Or(stopped, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	files := make(map[string][]byte, len(drawn))
	for _, f := range drawn {
		files[f.path] = f.content
	}
	return files, nil
}
