package calibration

import (
	"context"
	"math"
	"slices"

	"lyapscope/analysis/curve"
	"lyapscope/analysis/embed"
	"lyapscope/data"
)

// parting is Rosenstein's curve, from the step at which neighbours have left the window that they were chosen on.
// On a cycle it is level, whatever exponent a model has, and in chaos it rises by 1 in each Lyapunov time until it nears 0.
type parting struct {
	// apart has the mean log distance at each step, less that between unrelated states.
	apart  []float64
	window int
}

func partingOf(s *embed.Source, pace float64) parting {
	// The window spans some two thirds of a swing.
	const span, longest, coordinates, references, farthest = 4, 30, 6, 250, 600
	var x curve.Series
	for _, v := range s.State {
		var column []float64
		for t := 0; t < min(len(v.Values), mostSteps*s.Delay); t += s.Delay {
			column = append(column, v.Values[t])
		}
		x.Columns = append(x.Columns, column)
	}
	step := func(row int) int { return min((row+s.Delay-1)/s.Delay, len(x.Columns[0])) }
	for _, run := range s.Spans() {
		x.Runs = append(x.Runs, data.Span{Start: step(run.Start), End: step(run.End)})
	}
	rows := max(2, int(min(math.Round(span/pace), longest, float64(x.Longest()/8))))
	lags := max(1, min(rows, coordinates/len(x.Columns)))
	e := curve.Embedding{Lags: lags, Delay: (rows + lags/2) / lags, Theiler: rows}
	past := lags * e.Delay
	// Without an end to the context, nothing can fail.
	c, _ := curve.Follow(context.Background(), x, curve.Plan{Embedding: e, Steps: past + max(3, min(farthest, x.Longest()/4)), Room: past + max(1, min(farthest, x.Longest()/10)),
		Neighbours: 1, References: references, Align: pace < 1, Least: 1e-4, Jobs: 1})
	unrelated := math.Log(float64(2*lags*len(x.Columns))) / 2
	apart := data.Map(c.Closest[past:], func(y float64) float64 { return y - unrelated })
	if end := slices.IndexFunc(apart, math.IsNaN); end >= 0 {
		apart = apart[:end]
	}
	return parting{apart, past}
}

// after averages the curve over the last half of so many steps, or of all that it has. It is NaN if there is no curve.
func (p parting) after(steps float64) float64 {
	if len(p.apart) < 2 {
		return math.NaN()
	}
	to := int(min(math.Ceil(steps), float64(len(p.apart)-1)))
	sum := 0.0
	for _, y := range p.apart[(to+1)/2 : to+1] {
		sum += y
	}
	return sum / float64(to+1-(to+1)/2)
}

// rate is that at which the curve climbs three tenths of the way to the distance between unrelated states.
func (p parting) rate() float64 {
	const share = 0.3
	if len(p.apart) < 2 {
		return math.NaN()
	}
	h := 1
	for h+1 < len(p.apart) && p.apart[h] < (1-share)*p.apart[0] {
		h++
	}
	return (p.apart[h] - p.apart[0]) / float64(h)
}
