package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/shadow"
	"lyapscope/data"
)

// ShadowAnswer says how far and how closely noise-free orbits follow the data.
func ShadowAnswer(s *analysis.Shadowing) string {
	median, longest := s.Lengths()
	closeness := fmt.Sprintf("at %s times the noise level", Number(s.Distance))
	switch {
	case s.Reason != "":
		return Sentence("cannot shadow: " + s.Reason)
	case len(s.Pieces) == 0:
		return "No noise-free orbit of the fitted map was found that follows the data for even one step."
	case s.Vacuous():
		return "Shadowing tells little here: the noise is so large that, on average, a flat line at the mean would count as close."
	case len(s.Breaks) > 0:
		return fmt.Sprintf("Noise-free orbits of the fitted map follow the data with %s, %s. The longest lasts %s, and the median one %d.",
			Count(len(s.Breaks), "break"), closeness, Count(longest, "step"), median)
	case len(s.Pieces) > 1:
		return fmt.Sprintf("A noise-free orbit of the fitted map follows each of the data's %d separate stretches to its end, %s. The longest lasts %s.",
			len(s.Pieces), closeness, Count(longest, "step"))
	}
	return fmt.Sprintf("One noise-free orbit of the fitted map follows the data for all %s, %s.", Count(longest, "step"), closeness)
}

// ShadowCaveat says what shadowing does not show.
const ShadowCaveat = "This is no test of chaos or of determinism. The map and the noise level were fitted to these data, " +
	"and a map with a positive exponent has so many orbits that one can often follow process noise too. " +
	"A break marks a shock, an outlier, built-up process noise or a flaw in the map; the search may also have missed an orbit."

// ShadowFigures returns the main figures, each as a name and a value.
func ShadowFigures(r *analysis.Result, s *analysis.Shadowing) [][2]string {
	return [][2]string{
		{"Map", Winner(r.Best)},
		{"Noise level", join(s.Noise, ", ", Number) + " (SD on the scale of the fit)"},
		{"Distance", fmt.Sprintf("%s × noise (RMS); a flat line would be %s ×", Number(s.Distance), Number(s.Flat))},
		{"Close means", fmt.Sprintf("RMS within %.1f × noise, every value within %.1f", shadow.MeanLimit, s.Limit)},
		{"Followed", fmt.Sprintf("%d of %s, in %s", s.Followed, Count(s.Rows, "row"), Count(len(s.Pieces), "piece"))},
		{"Exactness", fmt.Sprintf("each step obeys the map to %.0e SD of the series", s.Defect)},
	}
}

// shadowTime names a row by its time, and its replicate if there are several.
func shadowTime(p *analysis.Prepared, row int) string {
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

// ShadowPieces returns a table of the longest pieces, at most so many, in order of time.
func ShadowPieces(p *analysis.Prepared, s *analysis.Shadowing, most int) []string {
	pieces := slices.Clone(s.Pieces)
	slices.SortStableFunc(pieces, func(a, b analysis.ShadowPiece) int { return b.Steps - a.Steps })
	pieces = pieces[:min(len(pieces), max(1, most))]
	slices.SortFunc(pieces, func(a, b analysis.ShadowPiece) int { return a.First - b.First })
	w := len("from")
	for _, piece := range pieces {
		w = max(w, len(shadowTime(p, piece.First)), len(shadowTime(p, piece.Last)))
	}
	line := func(from, to, steps, distance, end string) string {
		return fmt.Sprintf("%-*s  %-*s  %5s  %5s  %s", w, from, w, to, steps, distance, end)
	}
	lines := []string{line("from", "to", "steps", "RMS", "ends")}
	for _, piece := range pieces {
		end := "data"
		if piece.Broken {
			end = "break"
		}
		lines = append(lines, line(shadowTime(p, piece.First), shadowTime(p, piece.Last), fmt.Sprint(piece.Steps), fmt.Sprintf("%.2f", piece.Distance), end))
	}
	if rest := len(s.Pieces) - len(pieces); rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, none longer", rest))
	}
	return lines
}

// ShadowText returns the report on shadowing.
func ShadowText(r *analysis.Result, s *analysis.Shadowing) string {
	head := Wrap(Subject(r.Data)) + "\n" + Wrap(ShadowAnswer(s)) + "\n"
	if len(s.Pieces) == 0 {
		return head
	}
	const listed = 12
	figures := join(ShadowFigures(r, s), "", func(f [2]string) string { return fmt.Sprintf("%-13s%s\n", f[0], f[1]) })
	breaks := ""
	if n := len(s.Breaks); n > 0 {
		breaks = "Breaks at " + join(s.Breaks[:min(n, listed)], ", ", func(row int) string { return shadowTime(r.Data, row) })
		if n > listed {
			breaks += fmt.Sprintf(" and %d more, which --json lists", n-listed)
		}
		breaks = Wrap(breaks+".") + "\n"
	}
	return Sections(head, figures, strings.Join(ShadowPieces(r.Data, s, listed), "\n")+"\n", breaks, Wrap(ShadowCaveat)+"\n")
}

type shadowJSON struct {
	Scale    string            `json:"scale"`
	Noise    []Float           `json:"noise"`
	Limit    Float             `json:"limit"`
	Distance Float             `json:"distance"`
	Flat     Float             `json:"distance_of_mean"`
	Vacuous  bool              `json:"vacuous"`
	Defect   Float             `json:"defect"`
	Rows     int               `json:"rows"`
	Followed int               `json:"followed"`
	Median   int               `json:"median_steps"`
	Longest  int               `json:"longest_steps"`
	Pieces   []shadowPieceJSON `json:"pieces"`
	Breaks   []shadowRowJSON   `json:"breaks"`
	Orbit    [][]Float         `json:"orbit"`
}

type shadowRowJSON struct {
	Index int    `json:"index"`
	Time  string `json:"time"`
}

type shadowPieceJSON struct {
	From     shadowRowJSON `json:"from"`
	To       shadowRowJSON `json:"to"`
	Steps    int           `json:"steps"`
	Distance Float         `json:"distance"`
	Farthest Float         `json:"farthest"`
	Broken   bool          `json:"broken"`
}

// ShadowJSON writes the shadowing as one line.
func ShadowJSON(w io.Writer, r *analysis.Result, s *analysis.Shadowing) error {
	out := struct {
		Group  string      `json:"group,omitempty"`
		N      int         `json:"n"`
		Reason string      `json:"reason"`
		Shadow *shadowJSON `json:"shadow"`
	}{Group: r.Data.Series.Group, N: r.Data.N, Reason: ShadowAnswer(s)}
	if s.Reason == "" {
		at := func(row int) shadowRowJSON { return shadowRowJSON{row, shadowTime(r.Data, row)} }
		j := &shadowJSON{Scale: r.Data.Scale, Noise: Floats(s.Noise), Limit: Float(s.Limit), Distance: Float(s.Distance),
			Flat: Float(s.Flat), Vacuous: s.Vacuous(), Defect: Float(s.Defect), Rows: s.Rows, Followed: s.Followed,
			Pieces: []shadowPieceJSON{}, Breaks: []shadowRowJSON{}}
		j.Median, j.Longest = s.Lengths()
		for _, p := range s.Pieces {
			j.Pieces = append(j.Pieces, shadowPieceJSON{at(p.First), at(p.Last), p.Steps, Float(p.Distance), Float(p.Farthest), p.Broken})
		}
		for _, row := range s.Breaks {
			j.Breaks = append(j.Breaks, at(row))
		}
		for _, orbit := range s.Orbit {
			j.Orbit = append(j.Orbit, Floats(orbit))
		}
		out.Shadow = j
	}
	return json.NewEncoder(w).Encode(out)
}
