package embed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Bridged returns a source whose state runs straight across each gap of up to so
// many rows, so that a wide window of lags is not lost to it. Those rows are
// placeholders, which a model must not take as observed.
func (s *Source) Bridged(longest int) *Source {
	out := s.clone()
	out.bridged = make([]bool, len(s.State[0].Values))
	for _, v := range out.State {
		for _, run := range s.Spans() {
			last := -1
			for t := run.Start; t < run.End; t++ {
				if math.IsNaN(v.Values[t]) {
					continue
				}
				if gap := t - last - 1; last >= 0 && gap > 0 && gap <= longest {
					floats.Span(v.Values[last:t+1], v.Values[last], v.Values[t])
					copy(out.bridged[last+1:t], slices.Repeat([]bool{true}, gap))
					out.Bridge = longest
				}
				last = t
			}
		}
	}
	if out.Bridge == 0 {
		return s
	}
	return out
}

// Placeholder reports whether a row lies in a bridged gap.
func (s *Source) Placeholder(t int) bool { return s.bridged != nil && s.bridged[t] }

// Seen returns the values, one for each of a design's rows, whose steps do not end on a placeholder.
func (d *Design) Seen(values []float64) (seen []float64) {
	for row, t := range d.Starts {
		if !d.Placeholder(t + d.Delay) {
			seen = append(seen, values[row])
		}
	}
	return seen
}
