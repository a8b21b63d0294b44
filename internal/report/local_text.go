package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/layout"
)

// ForecastAnswer says in plain words whether large local exponents precede large errors.
func ForecastAnswer(e predictability.Errors) string {
	ratio := fmt.Sprintf("errors after the top fifth are %.2f times the rest", e.Ratio)
	switch e.Answer {
	case predictability.Linked:
		return "Yes: " + ratio
	case predictability.NoLink:
		return "No: " + ratio
	case predictability.LinkUnclear:
		return "Unclear: " + ratio
	case predictability.EvenExponents:
		return "No: the model's local exponents are the same at all times"
	case predictability.TooFewWindows:
	}
	return "Cannot tell: there are too few separate windows"
}

// whereLines says when the series is least predictable at the h-th horizon.
func whereLines(r *analysis.Result, h int) string {
	var text strings.Builder
	say := func(format string, args ...any) {
		text.WriteString("  " + strings.Join(layout.Wrap(fmt.Sprintf(format, args...), width-2), "\n  ") + "\n")
	}
	if r.Best.Local[h].Varies() {
		if phases := predictability.BySeason(r, h); len(phases) > 1 {
			slices.SortStableFunc(phases, func(a, b predictability.Phase) int { return cmp.Compare(b.Median, a.Median) })
			worst, best := phases[0], phases[len(phases)-1]
			say("By season, least predictable from %s (median %s), most from %s (%s).", worst.Name, Number(worst.Median), best.Name, Number(best.Median))
		}
		for c, column := range r.Data.State {
			worst := slices.MaxFunc(predictability.ByState(r, h, c), func(a, b predictability.Stratum) int { return cmp.Compare(a.Median, b.Median) })
			name, values := data.Printable(column.Title()), amount(worst.From)
			if to := amount(worst.To); to != values {
				values += " to " + to
			}
			say("By %s, least predictable from values of %s (median %s).", name, values, Number(worst.Median))
		}
	}
	e := predictability.ForecastErrors(r, h)
	answer := ForecastAnswer(e)
	if !math.IsNaN(e.Correlation.Lower) {
		answer += "; rank correlation " + Interval(e.Correlation)
	}
	say("Do large ones precede large forecast errors? %s.", answer)
	return text.String()
}

// amount formats a value of the data, to at least three significant digits.
func amount(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return Significant(x)
}

func susceptibleSection(p *prepare.Data) string {
	s := p.Susceptibles
	if s == nil {
		return ""
	}
	rates := ends(s.ReportingRate)
	return Wrap(fmt.Sprintf("Susceptibles are measured in units of %s (%s people). The reporting rate averages %.3g%% (%.3g%% to %.3g%% over time).",
		s.Unit, amount(s.UnitSize), 100*s.MeanReportingRate(), 100*rates[0], 100*rates[1])) + "\n"
}

// BandName says what the band about the local exponents is.
func BandName(s analysis.Settings) string {
	return fmt.Sprintf("%s %s band", Level(s.Level), s.Interval)
}

// Plots prints the charts of where predictability is lost.
func Plots(r *analysis.Result) string {
	if !r.HasLocal() {
		return ""
	}
	const height = 12
	var sections []string
	add := func(title, drawing string) { sections = append(sections, Wrap(title)+"\n"+trimmed(drawing)+"\n") }
	for h, l := range r.Best.Local {
		if l.Count == 0 {
			continue
		}
		what, band := "Local exponents over "+Horizon(r.Data, l.Horizon), ""
		if _, ok := r.Band(h); ok {
			band = " (░ " + BandName(r.Settings) + ")"
		}
		add(what+", per "+r.Data.Unit+band, LocalTimePlot(r, h).Render(width, height))
		if !l.Varies() {
			continue
		}
		for _, column := range StateValues(r.Data)[:len(r.Data.State)] {
			add("The series, "+column.Title()+" (• least predictable fifth)", SeriesPlot(r.Data, column, l.TopFifth()).Render(width, height))
		}
		states := LocalStatePlots(r, h, l.TopFifth())
		add(what+", against the state", PlotGrid(states, min(2, len(states)), width, (len(states)+1)/2*height))
		if phases := predictability.BySeason(r, h); phases != nil {
			add(what+", by season (● median, between the quartiles)", SeasonPlot(phases).Render(width, height))
		}
		add("Forecast errors at the end of each window, in SDs of the series", ForecastErrorPlot(l, predictability.ForecastErrors(r, h)).Render(width, height))
	}
	if s := r.Best.Spread; !math.IsNaN(s.Slope) {
		plots := HorizonPlots(r, len(s.Horizons))
		add("Local exponents by horizon, of m × "+Duration(r.Data, 1), StackEvenly(plots, width, 3*len(plots)+2))
		add("Their interquartile range by horizon (the line has slope -0.5)", SpreadPlot(s).Render(width, height))
	}
	if s := r.Data.Susceptibles; s != nil {
		add("Susceptibles, in units of "+s.Unit, StackEvenly(SusceptiblePlots(r.Data), width, height+6))
	}
	return Sections(sections...)
}
