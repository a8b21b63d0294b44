package forecast

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/prepare"
)

// collect scores the forecasts and takes them back to the data's own units.
func (f *Result) collect(p *prepare.Data, truth *Series, test, future *Paths, steps int) {
	for c, column := range f.Series.State {
		v, scale, floor := p.Source.State[c], p.Scales[c], scaleFloor(p, c)
		predict := func(paths *Paths, i, h int, margins []float64, lowest float64) Prediction {
			own := func(z float64) float64 { return max(lowest, scale.Inverse(v.Mean+v.SD*z)) }
			t := paths.Origins[i]
			out := Prediction{Origin: t, Horizon: h, Tick: f.Series.Tick(t) + h*f.Delay, Column: c}
			for m := range Methods {
				z := math.NaN()
				if state := paths.States[m][i][h-1]; state != nil {
					z = state[c]
				}
				out.By[m] = interval.Interval{Estimate: own(z), Lower: own(z - margins[m]), Upper: own(z + margins[m])}
				if out.By[m].Lower <= floor {
					out.By[m].Lower = min(out.By[m].Lower, 0)
				}
			}
			out.Method = f.Plan.Ranking[slices.IndexFunc(f.Plan.Ranking, func(m Method) bool { return !math.IsNaN(out.By[m].Estimate) })]
			return out
		}
		margins := slices.Repeat([]float64{math.NaN()}, int(Methods))
		lowest := lowestOf(column.Values[:f.Split])
		for i, t := range test.Origins {
			if f.Replicate(t) == f.Replicate(t+f.Delay) {
				f.Test = append(f.Test, predict(test, i, 1, margins, lowest))
			}
		}
		lowest = lowestOf(column.Values)
		for h := 1; h <= steps; h++ {
			for m := range Methods {
				margins[m] = truth.Margin(test, m, h, c, f.Level)
			}
			for i := range future.Origins {
				f.Future = append(f.Future, predict(future, i, h, margins, lowest))
			}
		}
	}
	slices.SortStableFunc(f.Future, func(a, b Prediction) int { return a.Origin - b.Origin })
	for h := 1; h <= steps; h++ {
		f.Scores = append(f.Scores, truth.Score(test, h))
	}
}

// lowestOf keeps the forecasts of a series that is never negative from being so.
func lowestOf(values []float64) float64 {
	if slices.ContainsFunc(values, func(x float64) bool { return x < 0 }) {
		return math.Inf(-1)
	}
	return 0
}

// Replicate returns the index of the run that holds a row.
func (f *Result) Replicate(row int) int {
	replicates := f.Series.Replicates
	return max(0, sort.Search(len(replicates), func(i int) bool { return replicates[i].Row > row })-1)
}

func (f *Result) explain(trained *analysis.Result, stuck string, drifting bool) {
	p := trained.Data
	if trained.Best == nil {
		f.Notes = append(f.Notes, "no net was fitted to the training rows: "+trained.Finding.Reason)
	}
	if stuck != "" {
		f.Notes = append(f.Notes, stuck+", which is not scored")
	}
	if drifting {
		f.Notes = append(f.Notes, "the series drifts, so skill against the mean flatters every method, and the intervals may be too narrow")
	}
	for c, column := range f.Series.State {
		if floor := scaleFloor(p, c); slices.ContainsFunc(column.Values, func(x float64) bool { return x <= 0 && x < floor }) {
			f.Notes = append(f.Notes, fmt.Sprintf("some values of %s have no %s, and count as %.3g; --transform none avoids that", column.Name, p.Scales[c], floor))
		}
	}
}
