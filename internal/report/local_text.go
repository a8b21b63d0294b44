package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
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
func whereLines(r *analysis.Result, h int) (text string) {
	if !r.Best.Local[h].Varies() {
		return ""
	}
	if phases := predictability.BySeason(r, h); len(phases) > 1 {
		slices.SortStableFunc(phases, func(a, b predictability.Phase) int { return cmp.Compare(b.Median, a.Median) })
		worst, best := phases[0], phases[len(phases)-1]
		name := func(phase predictability.Phase) string {
			if phase.Dated {
				return phase.Name
			}
			return data.Printable(r.Data.Span(float64(phase.Offset))) + " in"
		}
		text += indented("By season, least predictable from %s (median %s), most from %s (%s).", name(worst), Number(worst.Median), name(best), Number(best.Median))
	}
	for c, column := range r.Data.State {
		worst := slices.MaxFunc(predictability.ByState(r, h, c), func(a, b predictability.Stratum) int { return cmp.Compare(a.Median, b.Median) })
		values := amount(worst.From)
		if to := amount(worst.To); to != values {
			values += " to " + to
		}
		text += indented("By %s, least predictable from values of %s (median %s).", data.Printable(column.Title()), values, Number(worst.Median))
	}
	return text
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
			add(what+", by season (● median, between the quartiles)", SeasonPlot(r.Data, phases).Render(width, height))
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
