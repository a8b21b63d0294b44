package calibration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/model/regression"
)

// horizons are the numbers of steps over which neighbours are followed.
var horizons = [...]int{1, 2, 4, 8}

// neighbours says, at each horizon, what a state's neighbours know of its future. It works on normal
// scores, so that it is the same on every scale.
type neighbours struct {
	// linear is the log squared error of a linear forecast, one step ahead.
	linear float64
	// shared is the correlation of the linear forecast's error with the neighbours' mean error. It is about 0 for linear noise.
	shared [len(horizons)]float64
	// apart is the mean log distance from the nearest one's future.
	apart [len(horizons)]float64
}

func neighboursOf(source *embed.Source, lags int) (n neighbours) {
	const stretches, mostReferences, fewest = 6, 400, 12
	nan := math.NaN()
	none := [len(horizons)]float64{nan, nan, nan, nan}
	n = neighbours{nan, none, none}
	d := source.Stretches(max(1, lags/len(source.State)), stretches)
	rows, inputs := len(d.Starts), d.Inputs(d.Lags)
	if rows < fewest+inputs {
		return n
	}
	columns := make([][]float64, inputs)
	for i := range columns {
		for row := range rows {
			columns[i] = append(columns[i], d.Samples[0].Input(row, i))
		}
		columns[i] = stats.NormalScores(columns[i])
	}
	points, next := make([]kdtree.Point, rows), stats.NormalScores(d.Samples[0].Targets())
	for row := range points {
		for _, column := range columns {
			points[row] = kdtree.Point{Row: row, X: append(points[row].X, column[row])}
		}
	}
	tree, k := kdtree.New(slices.Clone(points)), int(math.Cbrt(float64(rows)))
	near := map[int][]kdtree.Neighbour{}
	var references []int
	for i := range min(rows, mostReferences) {
		row := i * rows / min(rows, mostReferences)
		references = append(references, row)
		near[row] = tree.Nearest(nil, points[row].X, k, func(other int) bool { return max(other-row, row-other) > d.Lags })
	}
	for h, steps := range horizons {
		var usable []int
		for row := range rows - steps + 1 {
			if d.Starts[row+steps-1] == d.Starts[row]+(steps-1)*d.Delay {
				usable = append(usable, row)
			}
		}
		if len(usable) < fewest+inputs {
			break
		}
		sample := embed.NewSamples(len(usable), inputs, 1, func(i, input int) float64 { return columns[input][usable[i]] },
			func(i, _ int) float64 { return next[usable[i]+steps-1] })[0]
		errors := slices.Repeat([]float64{nan}, rows)
		residuals, variance := regression.Residuals(sample, inputs)
		for i, e := range residuals {
			errors[usable[i]] = e
		}
		var own, theirs, logs []float64
		for _, row := range references {
			var sum, count float64
			for _, other := range near[row] {
				if e := errors[other.Row]; !math.IsNaN(e + errors[row]) {
					if sum, count = sum+e, count+1; count == 1 {
						logs = append(logs, math.Log(math.Abs(next[other.Row+steps-1]-next[row+steps-1])+1e-3))
					}
				}
			}
			if count > 0 {
				own, theirs = append(own, errors[row]), append(theirs, sum/count)
			}
		}
		if len(own) < fewest {
			break
		}
		if n.shared[h], n.apart[h] = stat.Correlation(own, theirs, nil), stat.Mean(logs, nil); h == 0 {
			n.linear = math.Log(variance + 1e-6)
		}
	}
	return n
}
