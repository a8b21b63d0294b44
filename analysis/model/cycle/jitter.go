package cycle

import (
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// jittered fits one shape whose every cycle has its own length, height and level,
// as heartbeats and strides have. A net mistakes the uncertain start of each
// cycle for diverging paths.
func jittered(ctx context.Context, d *embed.Design, _ func(int) int) fit {
	x := d.State[0].Values
	best := jitterOf(ctx, d, x, 0)
	// Where the level wanders, the rate of change keeps better time, and lags must follow the level.
	rates := append(floats.SubTo(make([]float64, len(x)-d.Delay), x[d.Delay:], x[:len(x)-d.Delay]), slices.Repeat([]float64{math.NaN()}, d.Delay)...)
	if other := jitterOf(ctx, d, rates, min(2, d.Lags)); other.gcv < best.gcv {
		return other
	}
	return best
}

// jitterOf marks the cycles by a signal, and moves the marks to fit best beside so many lags.
func jitterOf(ctx context.Context, d *embed.Design, signal []float64, lags int) fit {
	const fewestSteps, mostHarmonics, rounds, mostSpread = 8, 16, 3, 0.25
	marks, period, spread := marksOf(signal, d.Spans(), 0.5, 0.3, 0.7)
	best, steps := fit{kind: model.JitteredCycle, period: period, gcv: math.Inf(1), aperiodic: 1}, period/float64(d.Delay)
	if !(steps >= fewestSteps && spread < mostSpread) {
		return best
	}
	w := newWarp(ctx, d, marks, period)
	for harmonics := 2; harmonics <= mostHarmonics && float64(harmonics) < 1.5*steps && 6*harmonics < len(d.Starts); harmonics *= 2 {
		for range rounds {
			w.align(harmonics, lags)
		}
		// Each cycle is charged for what it has of its own: a length, a height and a level.
		for own := 1; own <= 3 && (own == 1 || lags == 0); own++ {
			samples, columns := w.samples(1, harmonics), 2*harmonics
			if own > 1 {
				samples, columns = w.modulated(harmonics, own > 2), columns+len(d.State)
			}
			if gcv, _ := w.score(samples, columns, float64(own*w.knots)); gcv < best.gcv {
				best.gcv, best.aperiodic = gcv, gcv
			}
		}
	}
	return best
}

// TooFew returns the length, in rows, of a long and regular cycle that the data
// go round too seldom for one cycle to be set against another; or else 0.
func TooFew(d *embed.Design) float64 {
	_, period, spread := marksOf(d.State[0].Values, d.Spans(), 0.5)
	if spread < threshold.RegularCycle && period >= threshold.LongCycle*float64(d.Delay) && float64(len(d.Starts)*max(1, d.Thinning)) < threshold.FewestCycles*period {
		return period
	}
	return 0
}

// marksOf returns the times at which x rises through a level, their median
// distance, and the mean relative departure from it. Of the levels, which are
// shares of the range, it takes that with the most regular passages. Each run
// also has a mark one period before its first, and one after its last.
func marksOf(x []float64, runs []data.Span, levels ...float64) (marks [][]float64, period, least float64) {
	sorted := lyapunov.Sorted(x)
	low, high := lyapunov.Quantile(sorted, 0.01), lyapunov.Quantile(sorted, 0.99)
	least = math.Inf(1)
	for _, share := range levels {
		var all [][]float64
		var lengths []float64
		for _, run := range runs {
			own := diagnose.Passages(x, run, low+(share-0.2)*(high-low), low+share*(high-low))
			for i := 1; i < len(own); i++ {
				lengths = append(lengths, own[i]-own[i-1])
			}
			all = append(all, own)
		}
		if len(lengths) < 2 {
			continue
		}
		median, spread := lyapunov.Quantile(lyapunov.Sorted(lengths), 0.5), 0.0
		for _, length := range lengths {
			spread += math.Abs(math.Log(length/median)) / float64(len(lengths))
		}
		if spread < least {
			marks, period, least = all, median, spread
		}
	}
	for r, own := range marks {
		if len(own) == 0 {
			own = []float64{float64(runs[r].Start)}
		}
		marks[r] = slices.Concat([]float64{own[0] - period}, own, []float64{own[len(own)-1] + period})
	}
	return marks, period, least
}

// warp is a harmonic regression whose times are phases, in cycles, that run straight from knot to knot.
type warp struct {
	regression
	// Each row lies a share of the way from the knot before it to the next.
	before []int
	share  []float64
	// knots counts those that the rows reach, and last is the greatest index.
	knots, last int
}

func newWarp(ctx context.Context, d *embed.Design, marks [][]float64, period float64) *warp {
	w, runs := &warp{regression: regression{ctx: ctx, design: d}}, d.Spans()
	first := make([]int, len(marks))
	for r := 1; r < len(marks); r++ {
		first[r] = first[r-1] + len(marks[r-1])
	}
	reached := map[int]bool{}
	for _, start := range d.Starts {
		r, t := sort.Search(len(runs), func(r int) bool { return runs[r].End > start }), float64(start+d.Delay)
		own := marks[r]
		k := min(max(sort.SearchFloat64s(own, t)-1, 0), len(own)-2)
		length := own[k+1] - own[k]
		share := (t - own[k]) / length
		// A gap may hide whole cycles.
		if !slices.ContainsFunc(d.State[0].Values[max(0, int(own[k])):min(int(own[k+1]), runs[r].End)], math.IsNaN) {
			length = period
		}
		w.times = append(w.times, share*max(1, math.Round(length/period)))
		w.before, w.share = append(w.before, first[r]+k), append(w.share, min(max(share, 0), 1))
		reached[first[r]+k], reached[first[r]+k+1], w.last = true, true, max(w.last, first[r]+k+1)
	}
	w.knots = len(reached)
	return w
}

// align fits the shape, and moves the phase of each knot by a damped Gauss–Newton step.
func (w *warp) align(harmonics, lags int) {
	const longestStep = 0.1
	sample := w.samples(1, harmonics)[0]
	shape := w.fit(sample, 2*harmonics+w.design.Inputs(lags))
	residuals, slopes := sample.Targets(), make([]float64, len(w.times))
	floats.Sub(residuals, shape.Predict(sample))
	for row := range slopes {
		for h := 1; h <= harmonics; h++ {
			slopes[row] += 2 * math.Pi * float64(h) * (shape.Weights[2*h]*sample.Input(row, 2*h-2) - shape.Weights[2*h-1]*sample.Input(row, 2*h-1))
		}
	}
	floats.Add(w.times, w.spline(slopes, residuals, longestStep))
}

// modulated lays out the harmonics, and for each coordinate a column with what its
// shape gains from a height, and perhaps a level, that run straight from knot to knot.
func (w *warp) modulated(harmonics int, levels bool) []*embed.Sample {
	const sweeps = 4
	plain := w.samples(1, harmonics)
	var extra [][]float64
	for _, s := range plain {
		shape := w.fit(s, 2*harmonics).Predict(s)
		residuals, gained := floats.SubTo(make([]float64, len(shape)), s.Targets(), shape), make([]float64, len(shape))
		// Heights count from the baseline, where a pulse rests.
		floats.AddConst(-lyapunov.Quantile(lyapunov.Sorted(shape), 0.2), shape)
		carriers := [][]float64{shape}
		if levels {
			carriers = append(carriers, slices.Repeat([]float64{1}, len(shape)))
		}
		for range sweeps {
			for _, carrier := range carriers {
				for row, move := range w.spline(carrier, residuals, math.Inf(1)) {
					gained[row], residuals[row] = gained[row]+move*carrier[row], residuals[row]-move*carrier[row]
				}
			}
		}
		extra = append(extra, gained)
	}
	return w.layOut(2*harmonics+len(extra), func(row, i int) float64 {
		if i < 2*harmonics {
			return plain[0].Input(row, i)
		}
		return extra[i-2*harmonics][row]
	})
}

// spline returns, by row, a damped least-squares step in a multiple of a carrier
// that runs straight from knot to knot.
func (w *warp) spline(carrier, residuals []float64, longest float64) []float64 {
	pull, stiffness, steps := make([]float64, w.last+1), make([]float64, w.last+1), make([]float64, len(carrier))
	for row, c := range carrier {
		// With each row's stiffness shared out, not squared, neighbours cannot overshoot together.
		for side, weight := range [2]float64{1 - w.share[row], w.share[row]} {
			pull[w.before[row]+side] += weight * c * residuals[row]
			stiffness[w.before[row]+side] += weight * c * c
		}
	}
	step := func(k int) float64 { return min(max(pull[k]/(stiffness[k]+1e-9), -longest), longest) }
	for row, k := range w.before {
		steps[row] = (1-w.share[row])*step(k) + w.share[row]*step(k+1)
	}
	return steps
}
