package check

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/shadow"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const (
	noOrbit      = "No orbit to show."
	shadowCaveat = "This is no test of chaos or of determinism. The map and the noise level were fitted to these data, " +
		"and a map with a positive exponent has so many orbits that one can often follow process noise too. " +
		"A break marks a shock, an outlier, built-up process noise or a flaw in the map; the search may also have missed an orbit."
	// mostListed is the number of pieces, and of breaks, that the report prints.
	mostListed = 12
)

// Shadow finds how the best model's noise-free orbits follow the data.
var Shadow = &Check{
	Name: "shadow", View: "Shadowing",
	Guide: "How long the model, run without noise, can follow the data. Each break marks a shock or a fault of the model.",
	Stage: "shadowing", Run: runShadow,
	Short: "Find the noise-free orbit of the fitted map that stays closest to the data",
	Long: "Shadow fits a map as fit does, and tells how closely and for how long its noise-free\n" +
		"orbits follow the data, and where they break. FILE may be - or example:NAME.",
	Example: "  lyapscope shadow example:lynx\n  lyapscope shadow counts.csv --column adults --json",
	Panes: []Pane{
		{Title: "Orbit", Shows: []report.Part{"shadow-orbit"}, Empty: noOrbit, Wide: true, Yields: true,
			Help: "The noise-free orbit of the best model that stays closest to the data. Marks on top show where it breaks and another starts."},
		{Title: "Distance", Shows: []report.Part{"shadow-distance"}, Empty: noOrbit,
			Help: "Data less orbit, in units of the model's noise. An orbit ends before it would cross the dashes, or stray too far on average."},
		{Title: "Pieces", Shows: []report.Part{"pieces"}, Empty: noOrbit,
			Help: "The longest orbits, with their steps and root mean square distance in units of noise."},
		{Title: "Shadowing", Shows: []report.Part{report.AnswerPart, "caveat", "facts"},
			Help: "How long and how closely the orbits follow. A chaotic map can follow process noise too, so a long orbit does not prove determinism."},
	},
}

func runShadow(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
	s, err := shadow.Of(ctx, r, w.Progress)
	if err != nil {
		return nil, err
	}
	p, answer := r.Data, shadowAnswer(s)
	doc := &report.Doc{Subject: report.Subject(p), Answer: []string{answer},
		JSON: report.Object{{"group", report.Optional(p.Series.Group)}, {"n", p.N}, {"reason", answer}, {"shadow", shadowJSON(p, s)}}}
	if len(s.Pieces) == 0 {
		return doc, nil
	}
	var facts report.Facts
	facts.Add("Map", "%s", report.Winner(r.Best))
	facts.Add("Noise level", "%s (SD on the scale of the fit)", report.Join(s.Noise, ", ", report.Number))
	facts.Add("Distance", "%s × noise (RMS); a flat line would be %s ×", report.Number(s.Distance), report.Number(s.Flat))
	facts.Add("Close means", "RMS within %.1f × noise, every value within %.1f", shadow.MeanLimit, s.Limit)
	facts.Add("Followed", "%d of %s, in %s", s.Followed, data.Count(s.Rows, "row"), data.Count(len(s.Pieces), "piece"))
	facts.Add("Exactness", "each step obeys the map to %.0e SD of the series", s.Defect)
	doc.Blocks = []report.Block{facts.Block("facts", 13), {Name: "pieces",
		Frame: report.Frame{Caption: []string{fmt.Sprintf("%d of %d rows", s.Followed, s.Rows)}},
		Lines: func(_, h int) []string { return longestPieces(p, s, h) }}}
	if n := len(s.Breaks); n > 0 {
		breaks := "Breaks at " + report.Join(s.Breaks[:min(n, mostListed)], ", ", func(row int) string { return rowTime(p, row) })
		if n > mostListed {
			breaks += fmt.Sprintf(" and %d more, which --json lists", n-mostListed)
		}
		doc.Blocks = append(doc.Blocks, report.Paragraph("", breaks+"."))
	}
	caveat := report.Paragraph("caveat", shadowCaveat)
	caveat.Legend = []string{style.Muted.Render("no test of chaos or determinism")}
	doc.Blocks, doc.Charts = append(doc.Blocks, caveat), shadowCharts(p, s)
	return doc, nil
}

func shadowAnswer(s *shadow.Result) string {
	median, longest := s.Lengths()
	closeness, steps := fmt.Sprintf("at %s times the noise level", report.Number(s.Distance)), data.Count(longest, "step")
	switch {
	case s.Reason != "":
		return report.Sentence("cannot shadow: " + s.Reason)
	case len(s.Pieces) == 0:
		return "No noise-free orbit of the fitted map was found that follows the data for even one step."
	case s.Vacuous():
		return "Shadowing tells little here: the noise is so large that, on average, a flat line at the mean would count as close."
	case len(s.Breaks) > 0:
		return fmt.Sprintf("Noise-free orbits of the fitted map follow the data with %s, %s. The longest lasts %s, and the median one %d.",
			data.Count(len(s.Breaks), "break"), closeness, steps, median)
	case len(s.Pieces) > 1:
		return fmt.Sprintf("A noise-free orbit of the fitted map follows each of the data's %d separate stretches to its end, %s. The longest lasts %s.",
			len(s.Pieces), closeness, steps)
	}
	return fmt.Sprintf("One noise-free orbit of the fitted map follows the data for all %s, %s.", steps, closeness)
}

// rowTime names a row by its time, and its replicate if there are several.
func rowTime(p *prepare.Data, row int) string {
	label := p.Series.Clock.Label(p.Series.Tick(row))
	if replicates := p.Series.Replicates; len(replicates) > 1 {
		for _, r := range slices.Backward(replicates) {
			if r.Row <= row {
				return data.Printable(r.Name + " " + label)
			}
		}
	}
	return label
}

// longestPieces lists as many as h lines hold, in order of time.
func longestPieces(p *prepare.Data, s *shadow.Result, h int) []string {
	most := mostListed
	if h > 0 {
		most = max(1, h-2)
	}
	pieces := slices.SortedStableFunc(slices.Values(s.Pieces), func(a, b shadow.Stretch) int { return b.Steps - a.Steps })
	pieces = pieces[:min(len(pieces), most)]
	slices.SortFunc(pieces, func(a, b shadow.Stretch) int { return a.First - b.First })
	w := len("from")
	for _, piece := range pieces {
		w = max(w, len(rowTime(p, piece.First)), len(rowTime(p, piece.Last)))
	}
	lines := []string{style.Muted.Render(fmt.Sprintf("%-*s  %-*s  steps    RMS  ends", w, "from", w, "to"))}
	for _, piece := range pieces {
		end := "data"
		if piece.Broken {
			end = "break"
		}
		lines = append(lines, fmt.Sprintf("%-*s  %-*s  %5d  %5.2f  %s", w, rowTime(p, piece.First), w, rowTime(p, piece.Last), piece.Steps, piece.Distance, end))
	}
	if rest := len(s.Pieces) - len(pieces); rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, none longer", rest))
	}
	return lines
}

func shadowCharts(p *prepare.Data, s *shadow.Result) []report.Chart {
	times, axis := report.Times(p)
	rug := chart.Rug{X: report.List(s.Breaks, func(row int) float64 { return times[row] }), Tone: style.Growing}
	breaks, breakKeys := style.Muted.Render("no break"), []figure.Key{}
	if n := len(s.Breaks); n > 0 {
		breaks, breakKeys = report.Entry(style.Growing, "▅", data.Count(n, "break")), []figure.Key{figure.RuleKey(style.Growing, "break in the orbit")}
	}
	orbit := func(c int) chart.Plot {
		line := chart.Line{Tone: style.Modelled}
		for _, piece := range s.Pieces {
			for row := piece.First; row <= piece.Last; row += p.Delay {
				line.Add(times[row], s.Orbit[c][row])
			}
			line.Add(times[piece.Last], math.NaN())
		}
		return chart.Plot{X: axis, Y: chart.Axis{Scale: p.Scales[c]}, Rug: rug, Layers: []chart.Layer{chart.Points{X: times, Y: p.State[c].Values, Tone: style.Observed}, line}}
	}
	distance := chart.Plot{X: axis, Rug: rug}
	for c, column := range p.State {
		scaled := slices.Clone(column.Values)
		for row := range scaled {
			scaled[row] = (scaled[row] - s.Orbit[c][row]) / s.Noise[c]
		}
		distance.Layers = append(distance.Layers, chart.Points{X: times, Y: scaled, Tone: style.Observed})
	}
	distance.Layers = append(distance.Layers, chart.HorizontalRule{Y: s.Limit, Tone: style.Muted}, chart.HorizontalRule{Y: -s.Limit, Tone: style.Muted})
	keys := append([]figure.Key{figure.DotKey(style.Observed, 0, "data"), figure.LineKey(style.Modelled, "orbit")}, breakKeys...)
	frame := report.Frame{Caption: report.DataCaption(p), Legend: []string{report.Entry(style.Observed, "⠂", "data"), report.Entry(style.Modelled, "⠤", "orbit"), breaks}}
	return []report.Chart{
		report.Grid("shadow-orbit", "Noise-free orbits that follow the data", 1, report.Stacked(p, "", orbit), keys...).
			InPane(frame, func(w, h int) string { return report.OverTime(p, w, h, rug, orbit) }),
		report.Single("shadow-distance", "Distance from the orbits", distance, axis.Label, "(data − orbit) / noise", append(breakKeys, figure.DashKey("limit"))...).
			Framed([]string{"(data − orbit)/noise"}, report.Named("RMS", report.Number(s.Distance)), report.Named("limit", fmt.Sprintf("±%.1f", s.Limit)), breaks),
	}
}

func shadowJSON(p *prepare.Data, s *shadow.Result) report.Object {
	if s.Reason != "" {
		return nil
	}
	at := func(row int) report.Object { return report.Object{{"index", row}, {"time", rowTime(p, row)}} }
	piece := func(p shadow.Stretch) report.Object {
		return report.Object{{"from", at(p.First)}, {"to", at(p.Last)}, {"steps", p.Steps}, {"distance", p.Distance}, {"farthest", p.Farthest}, {"broken", p.Broken}}
	}
	median, longest := s.Lengths()
	return report.Object{
		{"scale", p.Scale}, {"noise", report.Floats(s.Noise)}, {"limit", s.Limit}, {"distance", s.Distance}, {"distance_of_mean", s.Flat},
		{"vacuous", s.Vacuous()}, {"defect", s.Defect}, {"rows", s.Rows}, {"followed", s.Followed}, {"median_steps", median}, {"longest_steps", longest},
		{"pieces", report.List(s.Pieces, piece)}, {"breaks", report.List(s.Breaks, at)}, {"orbit", report.List(s.Orbit, report.Floats)},
	}
}
