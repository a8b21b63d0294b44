package pane

import (
	"math"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// calibrated draws the calibrated interval on the left and the likelihood set on the right.
func (s Scene) calibrated(w, h int) Drawing {
	r, f := s.Result, s.Result.Finding
	d := Drawing{Caption: []string{report.Level(r.Settings.Level), named("support", report.Support(f.Support))}}
	if r.Set != nil {
		d.Legend = s.setProgress(w / 2)
		d.Legend[0] = named("set", d.Legend[0])
	}
	left, right := w/2, w-w/2
	if r.Best.Lags == 0 {
		left, right = w, 0
	}
	below := s.comparison(left, right)
	if h < 14 || w < 60 {
		below = below[:min(len(below), 1)]
		if l := f.Local; r.Best.Lags > 0 && s.Horizon < len(l) {
			below = append(below, " "+named("q90", report.Interval(l[s.Horizon].Q90)))
		}
		if h >= 10 || r.Best.Lags == 0 {
			below = append(below, " "+style.Muted.Render(layout.FirstFit(w-1, data.Count(len(f.Calibration.Rivals), "rival model")+"; enter shows them", "enter shows more")))
		}
	} else {
		if !math.IsNaN(r.Best.StandardError) && r.Best.Lags > 0 {
			below = append(below, " "+named("Shintani–Linton SE", report.Number(r.Best.StandardError))+style.Muted.Render(", which ignores the error of the fit"))
		}
		below = append(append(below, ""), s.rivals(min(6, max(1, h-len(below)-11)))...)
	}
	above := max(0, h-len(below)-1)
	heads := layout.Left(" "+style.Strong.Render("calibrated"), left) + layout.Left(" "+style.Strong.Render("likelihood set"), right)
	plots := report.DrawsPlot(f).Render(left, above)
	if right > 0 {
		plots = layout.Beside(plots, s.setBeside(right, above))
	}
	d.Body = layout.Block(w, h, append([]string{heads, plots}, below...)...)
	return d
}

func (s Scene) setBeside(w, h int) string {
	switch set := s.Result.Set; {
	case set != nil:
		return members(set, w, h)
	case !s.Result.Settings.AlsoSet:
		return Message("Not in this saved run", w, h).Body
	case s.Stopped:
		return Message("Stopped", w, h).Body
	}
	return Message("Sampling…", w, h).Body
}

// comparison lists each calibrated interval beside the likelihood set's, λ first.
func (s Scene) comparison(left, right int) []string {
	f, set := s.Result.Finding, s.Result.Set
	if s.Result.Best.Lags == 0 {
		return []string{" " + style.Strong.Render(report.Lambda(f.Exponent))}
	}
	ours, theirs := s.intervalTexts(f.Intervals), make([]string, len(intervalNames))
	if set != nil {
		copy(theirs, s.intervalTexts(set.Intervals))
	}
	if left < 30 {
		if set != nil {
			theirs[0] = report.Limits(set.Intervals.Exponent)
		}
		return []string{layout.Left(" "+style.Strong.Render(report.Limits(f.Exponent)), left) + layout.Left(" "+theirs[0], right)}
	}
	lines := make([]string, len(ours))
	for i, text := range ours {
		lines[i] = layout.Left(" "+named(layout.Left(intervalNames[i], 4), text), left) + layout.Left(" "+theirs[i], right)
	}
	return lines
}

// rivals lists the n heaviest of the models that the draws come from.
func (s Scene) rivals(n int) []string {
	lines := layout.Lines(report.Rivals(s.Result.Finding.Calibration.Rivals, n))
	lines[0] = style.Muted.Render(lines[0])
	return lines[:len(lines)-1]
}
