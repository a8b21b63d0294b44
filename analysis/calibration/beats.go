package calibration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model/regression"
)

// beats describes the return map of a series: the length, peak and trough of each of its swings.
// Those of a chaotic flow follow from the last ones by a curved rule. Those of random events do not.
type beats struct {
	// heights joins the SDs of the peaks and the troughs.
	heights float64
	// curved is the greatest correlation of one of the three with its value after the nearest swings, once a linear rule is taken out.
	curved float64
}

func beatsOf(s *embed.Source) (b beats) {
	const fewest, most = 8, 1000
	x := s.State[0].Values[:min(len(s.State[0].Values), 8*mostSteps*s.Delay)]
	sorted := lyapunov.Sorted(x)
	low, high := lyapunov.Quantile(sorted, 0.01), lyapunov.Quantile(sorted, 0.99)
	// Spikes point away from the median, whichever way up the series is.
	if middle := lyapunov.Quantile(sorted, 0.5); middle-low > high-middle {
		x, low, high = slices.Clone(x), -high, -low
		for t := range x {
			x[t] = -x[t]
		}
	}
	var traits [3][]float64
	var follows []int
	for _, run := range s.Spans() {
		run.End = min(run.End, len(x))
		marks := diagnose.Passages(x, run, low+0.4*(high-low), low+0.6*(high-low))
		for i, whole := 1, false; i < len(marks) && len(follows) < most; i++ {
			swing := x[int(marks[i-1]):int(math.Ceil(marks[i]))]
			if math.IsNaN(slices.Max(swing)) {
				whole = false
				continue
			}
			if whole {
				follows = append(follows, len(traits[0]))
			}
			whole = true
			for k, v := range []float64{math.Log(marks[i] - marks[i-1]), slices.Max(swing), slices.Min(swing)} {
				traits[k] = append(traits[k], v)
			}
		}
	}
	if b = (beats{math.NaN(), math.NaN()}); len(traits[0]) < 3 {
		return b
	}
	if b.heights = math.Hypot(stat.StdDev(traits[1], nil), stat.StdDev(traits[2], nil)); len(follows) < fewest {
		return b
	}
	for k := range traits {
		traits[k] = stats.NormalScores(traits[k])
	}
	points := make([]kdtree.Point, len(follows))
	for i, at := range follows {
		points[i] = kdtree.Point{Row: i, X: []float64{traits[0][at-1], traits[1][at-1], traits[2][at-1]}}
	}
	tree, k := kdtree.New(slices.Clone(points)), int(math.Cbrt(float64(len(points))))
	b.curved = -1
	for _, trait := range traits {
		sample := embed.NewSamples(len(points), 3, 1, func(i, input int) float64 { return points[i].X[input] }, func(i, _ int) float64 { return trait[follows[i]] })[0]
		errors, _ := regression.Residuals(sample, 3)
		theirs := make([]float64, len(points))
		for i, p := range points {
			for _, other := range tree.Nearest(nil, p.X, k, func(row int) bool { return row != i }) {
				theirs[i] += errors[other.Row]
			}
		}
		if r := stat.Correlation(errors, theirs, nil); r > b.curved {
			b.curved = r
		}
	}
	return b
}
