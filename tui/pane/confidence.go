package pane

import (
	"fmt"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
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
	if s.Horizon >= len(all.Local) {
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
