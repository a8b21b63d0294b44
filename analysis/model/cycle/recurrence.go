package cycle

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
)

// recurrent fits a cycle of any shape and length: it forecasts each value from
// those one long lag earlier, a quarter of the record or more. Chaos would have
// parted them. The forecast holds the earlier values' noise too, which is taken out.
func recurrent(ctx context.Context, d *embed.Design, _ func(int) int) fit {
	// A lag that is no whole number of rows is interpolated between so many.
	const fewestSteps, taps = 200, 5
	best, runs := fit{kind: model.FixedCycle, gcv: math.Inf(1), aperiodic: 1}, d.Spans()
	if len(d.Starts) < fewestSteps || len(runs) > 1 {
		return best
	}
	x, times := d.State[0].Values, slices.Sorted(slices.Values(d.Starts))
	first, span := times[0], times[len(times)-1]-times[0]
	// apart is the mean squared difference at a lag; it gives up once that must exceed a limit.
	apart := func(lag int, limit float64) float64 {
		from, _ := slices.BinarySearch(times, first+lag+taps)
		sum, pairs, most := 0.0, 0, limit*float64(len(times)-from)
		for _, t := range times[from:] {
			if gap := x[t] - x[t-lag]; !math.IsNaN(gap) {
				if sum, pairs = sum+gap*gap, pairs+1; sum > most {
					return math.Inf(1)
				}
			}
		}
		if 5*pairs < len(times) {
			return math.Inf(1)
		}
		return sum / float64(pairs)
	}
	lag, least := 0, fairShare
	for k := span / 4; k <= 2*span/3; k++ {
		if squares := apart(k, least); squares < least {
			lag, least = k, squares
		}
	}
	if lag == 0 {
		return best
	}
	// The period is the first lag that does nearly as well, once the series has moved away.
	const nearly = 0.04
	period, limit := 1, 1.5*least+nearly
	for period < lag && apart(period, limit) < limit {
		period++
	}
	for period < lag && !(apart(period, limit) < limit && apart(period, limit) <= apart(period+1, limit)) {
		period++
	}
	best.period = float64(lag) / math.Round(float64(lag)/float64(period))
	var gcvs []float64
	for _, v := range d.State {
		earlier := func(t int) []float64 { return v.Values[t-lag-taps/2:][:taps] }
		rows := slices.DeleteFunc(slices.Clone(times), func(t int) bool { return t < first+lag+taps || floats.HasNaN(earlier(t)) })
		if len(rows) < fewestSteps/5 {
			return best
		}
		s := embed.NewSamples(len(rows), taps, 1, func(row, i int) float64 { return earlier(rows[row])[i] }, func(row, _ int) float64 { return v.Values[rows[row]] })[0]
		net := regression{ctx: ctx}.fit(s, taps)
		// Noise cannot count for more than it does in a plain copy.
		copied := 1 + min(1, floats.Dot(net.Weights[1:], net.Weights[1:]))
		gcvs = append(gcvs, model.GCV(net.Variance/copied, taps+3, len(rows)))
	}
	best.gcv, best.aperiodic = stat.GeometricMean(gcvs, nil), stat.Mean(gcvs, nil)
	return best
}
