package batch

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/check/against"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// forest has each level's mean over its series, and then any few contrasts.
func (c contrasted) forest() report.Chart {
	const mostContrasts = 3
	var rows []report.ForestRow
	folder := filepath.Dir(c.members[0].File) + "/"
	if slices.ContainsFunc(c.members, func(m Member) bool { return !strings.HasPrefix(m.File, folder) }) {
		folder = ""
	}
	for _, l := range c.Levels {
		rows = append(rows, report.ForestRow{Name: "mean of " + data.Printable(l.Value), Interval: l.Mean, Tone: style.Strong})
		for _, s := range l.Series {
			rows = append(rows, report.ForestRow{Name: cmp.Or(data.Printable(s.Subject), strings.TrimPrefix(s.Name, folder)), Interval: s.Exponent, Tone: Row{Verdict: s.Verdict}.Tone()})
		}
		rows = append(rows, report.ForestRow{Interval: interval.Point(math.NaN())})
	}
	if len(c.Contrasts) > mostContrasts {
		rows = rows[:len(rows)-1]
	} else {
		for _, k := range c.Contrasts {
			rows = append(rows, report.ForestRow{Name: data.Printable(k.B + " less " + k.A), Interval: k.Difference, Tone: style.Strong})
		}
	}
	return report.Forest("against", "Exponents by "+c.column, "λ per "+c.unit, rows, verdictKeys(0)...)
}

// sweep draws the exponent over a bifurcation diagram.
func (c contrasted) sweep() report.Chart {
	band, line, diagram := chart.Band{}, chart.Line{Tone: style.Strong}, chart.Points{Tone: style.Muted}
	keys := append(verdictKeys('●'), figure.BandKey(report.Level(c.level)+" interval of the mean"))
	var dots []chart.Layer
	bounded := false
	for _, l := range c.Levels {
		// A mean of guesses is no estimate.
		if !slices.ContainsFunc(l.Series, func(s against.Series) bool { return !s.Bounded() }) {
			l.Mean.Estimate = math.NaN()
		}
		line.Add(l.Number, l.Mean.Estimate)
		band.Add(l.Number, l.Mean.Lower, l.Mean.Upper)
		for _, s := range l.Series {
			dot := chart.Points{X: []float64{l.Number}, Y: []float64{s.Exponent.Estimate}, Tone: Row{Verdict: s.Verdict}.Tone(), Glyph: '●'}
			if s.Bounded() {
				dot.Y[0], dot.Glyph, bounded = s.Exponent.Upper, 'v', true
			}
			dots = append(dots, dot)
		}
	}
	if bounded {
		keys = append(keys, figure.DotKey(style.Muted, 'v', "upper bound"))
	}
	for _, m := range c.members {
		x, _ := strconv.ParseFloat(m.Value, 64) // In a sweep it is a number.
		for _, y := range section(m.Values) {
			diagram.Add(x, y)
		}
	}
	axis := chart.Axis{Label: c.column, Include: slices.Concat(line.X, diagram.X)}
	exponents := chart.Plot{X: axis, Tag: "λ", Stacked: true, Layers: append([]chart.Layer{band, chart.HorizontalRule{Tone: style.Muted}, line}, dots...)}
	values := chart.Plot{X: axis, Tag: "data", Layers: []chart.Layer{diagram}}
	return report.Grid("against", "The exponent and the data against "+c.column, 1,
		[]figure.Panel{report.Panel("", exponents, c.column, "λ per "+c.unit), report.Panel("", values, c.column, data.Printable(c.members[0].Column))}, keys...).
		InPane(report.Frame{}, func(w, h int) string {
			return chart.Stack([]chart.Plot{exponents, values}, w, []int{(h - 2) / 2, h - (h-2)/2})
		})
}

// section is what a bifurcation diagram shows of a series: its last values or, if it is smooth, its last peaks.
func section(x []float64) []float64 {
	const most, smooth = 200, 0.6
	if x = data.Present(x); len(x) > 2 && stat.Correlation(x[1:], x[:len(x)-1], nil) > smooth {
		var peaks []float64
		for t := 1; t+1 < len(x); t++ {
			if x[t] > x[t-1] && x[t] >= x[t+1] {
				peaks = append(peaks, x[t])
			}
		}
		x = peaks
	}
	return x[max(0, len(x)-most):]
}
