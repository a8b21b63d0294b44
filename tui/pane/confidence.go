package pane

import (
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Confidence draws the intervals and what stands behind them: the calibrated
// draws and their rival models, and beside those the likelihood set as it fills.
func Confidence(s Scene, w, h int) Drawing {
	r := s.Result
	switch {
	case r.Best == nil:
		return s.noFit(w, h)
	case r.Finding != nil && r.Finding.Calibration != nil:
		return s.calibrated(w, h)
	case r.Best.Lags == 0 && r.Settings.Interval != analysis.Calibrated:
		return Message("The mean predicts best, so only the calibrated interval can bound the exponent. Press s to choose it.", w, h)
	case r.Set == nil && r.Finding == nil && s.Stopped:
		return Message("Stopped before the interval was found.", w, h)
	case r.Set == nil && r.Finding == nil:
		return Message("Looking for models that fit almost as well…", w, h)
	}
	table := s.intervalTable(w)
	d := Drawing{Caption: []string{report.Level(r.Settings.Level) + " " + r.Settings.Interval.String()}}
	if r.Settings.Interval == analysis.NoInterval {
		d.Caption = []string{"no interval"}
	}
	above := h - len(table)
	if h >= 14 {
		table, above = append([]string{""}, table...), above-1
	}
	if r.Set == nil {
		d.Body = layout.Block(w, h, append([]string{Message("Press s to choose the kind of interval.", w, max(1, above)).Body}, table...)...)
		return d
	}
	d.Legend = s.setProgress(w)
	if above >= 4 {
		table = append([]string{members(r.Set, w, above)}, table...)
	}
	d.Body = layout.Block(w, h, table...)
	return d
}

// setProgress tells how many members the likelihood set has so far.
func (s Scene) setProgress(w int) []string {
	set := s.Result.Set
	count := fmt.Sprintf("%d/%d", len(set.Members), set.Size)
	near := style.Muted.Render(fmt.Sprintf("%d near the cutoff", set.NearCutoff))
	switch {
	case set.Filled():
		return []string{count + " members", near}
	case !s.Running && !s.Stopped:
		return []string{count, style.Doubtful.Render(" could not fill "), near}
	case s.Stopped:
		return []string{count, style.Doubtful.Render(" stopped "), near}
	}
	return []string{count + " " + layout.Gauge(float64(len(set.Members))/float64(set.Size), min(24, w/2)), near}
}

// members plots each member's RSS against its exponent.
func members(set *analysis.LikelihoodSet, w, h int) string {
	plot := report.MembersPlot(set)
	if h >= 8 {
		plot.Y.Label = layout.FirstFit(w-1, "RSS of the models that fit almost as well", "RSS")
	}
	if w < 30 {
		plot.Y.Ticks = []chart.Tick{{Value: 0}, {Value: 1}}
	}
	return plot.Render(w, h)
}

var intervalNames = []string{"λ", "q10", "q90", "> 0"}

// intervalTexts writes the intervals that intervalNames names.
func (s Scene) intervalTexts(all interval.Intervals) []string {
	texts := []string{style.Strong.Render(report.Interval(all.Exponent))}
	if s.Horizon >= len(all.Local) || !s.Result.HasLocal() {
		return texts
	}
	l := all.Local[s.Horizon]
	return append(texts, report.Interval(l.Q10), report.Interval(l.Q90), report.PercentInterval(l.PositiveFraction))
}

// intervalTable lists the intervals; given room, beside a forest plot of them.
func (s Scene) intervalTable(w int) []string {
	var all interval.Intervals
	if f := s.Result.Finding; f != nil {
		all = f.Intervals
	} else {
		all = s.Result.Set.Intervals
	}
	if s.Horizon >= len(all.Local) {
		return []string{" " + report.Lambda(all.Exponent)}
	}
	l := all.Local[s.Horizon]
	values, names, nameWidth := s.intervalTexts(all), intervalNames, 4
	if w >= 70 {
		names, nameWidth = []string{"global λ", "local, 10th", "local, 90th", "local, positive"}, 16
	}
	lines, widest := make([]string, len(names)), 0
	for i, name := range names {
		lines[i] = " " + named(layout.Left(name, nameWidth), values[i])
		widest = max(widest, layout.Width(lines[i]))
	}
	if w-widest < 28 || s.Result.Set == nil {
		return lines
	}
	forest := report.IntervalsPlot(all.Exponent, l.Q10, l.Q90)
	return layout.Lines(layout.Beside(layout.Block(widest, 5, lines...), forest.Render(w-widest-1, 5)))
}

// calibrated draws the calibrated interval on the left and the likelihood set on the right.
func (s Scene) calibrated(w, h int) Drawing {
	r, f := s.Result, s.Result.Finding
	d := Drawing{Caption: []string{report.Level(r.Settings.Level), named("support", report.Support(f.Support))}}
	if r.Set != nil {
		d.Legend = s.setProgress(w / 2)
		d.Legend[0] = named("set", d.Legend[0])
	}
	left, right := w/2, w-w/2
	if r.Best.Lags == 0 || w < narrow {
		left, right = w, 0
	}
	if w < narrow {
		d.Caption, d.Legend = d.Caption[:1], d.Caption[1:]
	}
	below := s.comparison(left, right)
	if h < 14 || w < 60 {
		below = below[:min(len(below), 1)]
		if w < narrow && r.Set != nil {
			below = append(below, " "+named("set", s.setSoFar()))
		} else if l := f.Local; r.HasLocal() && s.Horizon < len(l) {
			below = append(below, " "+named("q90", layout.FirstFit(w-5, report.Interval(l[s.Horizon].Q90), report.Limits(l[s.Horizon].Q90))))
		}
		if h >= 12 || r.Best.Lags == 0 {
			below = append(below, " "+style.Muted.Render(layout.FirstFit(w-1, data.Count(len(f.Calibration.Rivals)+len(f.Nulls), "rival model")+"; enter shows them", "enter shows more")))
		}
	} else {
		if !math.IsNaN(r.Best.StandardError) && r.Best.Lags > 0 {
			below = append(below, " "+named("Shintani–Linton SE", report.Number(r.Best.StandardError))+style.Muted.Render(", which ignores the error of the fit"))
		}
		below = append(append(below, ""), s.rivals(min(10, h-len(below)-11))...)
	}
	above := max(0, h-len(below)-1)
	var plots string
	if right == 0 {
		plots = report.DrawsPlot(f).Render(left, above+1)
	} else {
		heads := layout.Left(" "+style.Strong.Render("calibrated"), left) + " " + style.Strong.Render("likelihood set")
		plots = heads + "\n" + layout.Beside(report.DrawsPlot(f).Render(left, above), s.setBeside(right, above))
	}
	d.Body = layout.Block(w, h, append([]string{plots}, below...)...)
	return d
}

// setSoFar is the likelihood set's interval or, until that is complete, the count of its members.
func (s Scene) setSoFar() string {
	set := s.Result.Set
	if set.Filled() {
		return report.Limits(set.Intervals.Exponent)
	}
	return fmt.Sprintf("%d/%d members", len(set.Members), set.Size)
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
	if right == 0 {
		return []string{" " + style.Strong.Render(layout.FirstFit(left-1, report.Lambda(f.Exponent), "λ "+report.Limits(f.Exponent)))}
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

// rivals lists, in n rows, the models and explanations that the draws come from.
func (s Scene) rivals(n int) []string {
	lines := layout.Lines(report.Rivals(s.Result, n))
	lines[0] = style.Muted.Render(lines[0])
	return lines[:len(lines)-1]
}
