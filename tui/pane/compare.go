package pane

import (
	"strings"

	"lyapscope/analysis/check/compare"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// CompareFunc draws a comparison in w×h cells.
type CompareFunc func(c *compare.Comparison, w, h int) Drawing

// CompareForest draws the intervals of as many quantities as fit.
func CompareForest(c *compare.Comparison, w, h int) Drawing {
	each := len(c.Series) + 3
	if h < each {
		return tooMany(w, h)
	}
	plots := report.List(compare.Quantities[:], func(q compare.Quantity) chart.Plot { return report.ForestPlot(c, q) })
	d, across := Drawing{Caption: []string{"per " + c.Series[0].Unit}}, 2
	if h >= len(plots)*each {
		across = 1
	} else if h < 2*each {
		plots, d.Legend = []chart.Plot{plots[compare.Exponent], plots[compare.Q90]}, []string{style.Muted.Render("zoom for all four")}
	}
	d.Body = layout.Block(w, h, report.PlotGrid(plots, across, w, len(plots)/across*each))
	return d
}

// CompareDifferences says how each pair differs, and given room draws it by state.
func CompareDifferences(c *compare.Comparison, w, h int) Drawing {
	var lines []string
	for _, p := range c.Pairs {
		lines = append(lines, report.Differences(c, p, w)...)
	}
	var d Drawing
	if len(lines) > h {
		d.Legend = []string{style.Muted.Render("more: zoom, or n")}
	}
	for _, p := range c.Pairs {
		if rows := len(p.Bins) + 3; p.Bins != nil && len(lines)+1+rows <= h {
			lines = append(append(lines, ""), layout.Lines(report.StateDifferencePlot(p).Render(w, rows))...)
		}
	}
	d.Body = layout.Block(w, h, lines...)
	return d
}

// CompareVerdicts lists the series and their verdicts.
func CompareVerdicts(c *compare.Comparison, w, h int) Drawing {
	var lines []string
	for _, s := range c.Series {
		lines = append(lines, style.Strong.Render(report.SeriesName(s)))
		verdict, value := "  "+report.Label(s.Result), " "+report.Lambda(s.Intervals[compare.Exponent])
		room, together := h/len(c.Series), layout.Width(verdict+value) <= w
		entry := []string{layout.FirstFit(w, verdict+value+" per "+s.Unit, verdict+value, verdict)}
		if !together {
			entry = append(entry, layout.FirstFit(w, " "+value+" per "+s.Unit, " "+value))
		}
		if best := s.Result.Best; best != nil && !strings.Contains(s.Label, report.Model(best.Summary)) {
			entry = append(entry, "  "+style.Muted.Render(report.Winner(best)))
		}
		if subject := report.Subject(s.Result.Data); !strings.HasPrefix(s.Label, subject) {
			entry = append(entry, "  "+style.Muted.Render(subject))
		}
		entry = append(entry, "")
		lines = append(lines, entry[:min(len(entry), max(1, room-1))]...)
	}
	return Drawing{Body: layout.Block(w, h, lines...)}
}

// CompareHistograms draws each series' local exponents.
func CompareHistograms(c *compare.Comparison, w, h int) Drawing {
	return sideBySide(report.HistogramPlots(c), w, h, "per "+c.Series[0].Unit)
}

// CompareSeries draws each series, with its least predictable fifth marked.
func CompareSeries(c *compare.Comparison, w, h int) Drawing {
	d := sideBySide(report.SeriesPlots(c), w, h, "on the scale of the fit")
	d.Legend = []string{entry(style.Growing, "•", "least predictable fifth")}
	return d
}

// CompareStates draws each series' local exponents against its level.
func CompareStates(c *compare.Comparison, w, h int) Drawing {
	return sideBySide(report.StatePlots(c), w, h, "per "+c.Series[0].Unit)
}

// sideBySide stacks plots, in as few columns as leave each one readable.
func sideBySide(plots []chart.Plot, w, h int, caption string) Drawing {
	const leastWidth, leastHeight = 16, 7
	down := max(1, h/leastHeight)
	across := (len(plots) + down - 1) / down
	if w/across < leastWidth {
		return tooMany(w, h)
	}
	return Drawing{Body: report.PlotGrid(plots, across, w, h), Caption: []string{caption}}
}

func tooMany(w, h int) Drawing { return Message("Too many series for this room: enter zooms.", w, h) }
