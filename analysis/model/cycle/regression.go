package cycle

import (
	"context"
	"math"
	"math/bits"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

// regression is a harmonic regression on a design's rows.
type regression struct {
	ctx    context.Context
	design *embed.Design
	// times are those of the rows, in steps.
	times []float64
}

func newRegression(ctx context.Context, d *embed.Design, tick func(row int) int) regression {
	r := regression{ctx, d, make([]float64, len(d.Starts))}
	for row, t := range d.Starts {
		r.times[row] = float64(tick(t)) / float64(d.Delay)
	}
	return r
}

// repeats reports whether the means at each phase of a whole period hold much of the variance.
func (r regression) repeats(period int) bool {
	sums, counts, between := make([]float64, period), make([]float64, period), 0.0
	for row, y := range r.design.Samples[0].Targets() {
		phase := (int(r.times[row])%period + period) % period
		sums[phase], counts[phase] = sums[phase]+y, counts[phase]+1
	}
	for phase, sum := range sums {
		between += sum * sum / max(1, counts[phase])
	}
	return between > (1-fairShare)/2*float64(len(r.times))
}

// lags is the number of lags that may stand for linear noise about the cycle.
func (r regression) lags() int { return min(2, r.design.Lags) }

// score returns the GCV of the first columns of some samples, alone or with lags,
// whichever is least. With lags a parameter more is charged, since coloured noise has strong
// peaks by chance. It also returns the mean square that they leave alone.
func (r regression) score(samples []*embed.Sample, columns int, charge float64) (gcv, aperiodic float64) {
	gcv = math.Inf(1)
	for lags := range r.lags() + 1 {
		logGCV := 0.0
		for _, s := range samples {
			net := r.fit(s, columns+r.design.Inputs(lags))
			logGCV += math.Log(model.GCV(net.Variance, net.Curvature(s).EDF+charge+float64(min(lags, 1)), s.Rows())) / float64(len(samples))
			if lags == 0 {
				aperiodic += net.Variance / float64(len(samples))
			}
		}
		gcv = min(gcv, math.Exp(logGCV))
	}
	return gcv, aperiodic
}

// layOut returns samples with some columns, followed by the design's own inputs.
func (r regression) layOut(columns int, column func(row, i int) float64) []*embed.Sample {
	d := r.design
	return embed.NewSamples(len(d.Starts), columns+d.Inputs(r.lags()), len(d.State), func(row, i int) float64 {
		if i < columns {
			return column(row, i)
		}
		return d.Input(d.Starts[row], i-columns)
	}, func(row, c int) float64 { return d.State[c].Values[d.Starts[row]+d.Delay] })
}

// samples lays out the cosine and sine of each harmonic.
func (r regression) samples(frequency float64, harmonics int) []*embed.Sample {
	var turn, wave complex128
	return r.layOut(2*harmonics, func(row, i int) float64 {
		if i%2 == 1 {
			return imag(wave)
		} else if i == 0 {
			turn, wave = cmplx.Rect(1, 2*math.Pi*frequency*r.times[row]), 1
		}
		wave *= turn
		return real(wave)
	})
}

// waves lays out the cosine and sine of each frequency, and with slopes, each times the centred time too.
func (r regression) waves(frequencies []float64, slopes bool) []*embed.Sample {
	each := 2
	if slopes {
		each = 4
	}
	middle, span := r.extent()
	turns, waves := make([]complex128, len(frequencies)), make([]complex128, len(frequencies))
	for k, f := range frequencies {
		turns[k] = cmplx.Rect(1, 2*math.Pi*f)
	}
	return r.layOut(each*len(frequencies), func(row, i int) float64 {
		k, part := i/each, i%each
		if part == 0 && row > 0 && r.design.Follows(row) {
			waves[k] *= turns[k]
		} else if part == 0 {
			waves[k] = cmplx.Rect(1, 2*math.Pi*frequencies[k]*(r.times[row]-middle))
		}
		value := [2]float64{real(waves[k]), imag(waves[k])}[part%2]
		if part >= 2 {
			value *= (r.times[row] - middle) / span
		}
		return value
	})
}

func (r regression) extent() (middle, span float64) {
	first, last := floats.Min(r.times), floats.Max(r.times)
	return (first + last) / 2, last - first + 1
}

func (r regression) fit(s *embed.Sample, inputs int) nnet.Trained {
	return nnet.Linear(r.ctx, s, inputs)
}

// periodogram returns the power of the first 4,096 steps at frequencies from 0 to ½, so many to each that is resolved.
func (r regression) periodogram(values []float64) (power []float64, padding int) {
	const leastPadding, longest = 4, 4096
	_, extent := r.extent()
	span, first := int(min(extent, longest)), floats.Min(r.times)
	padded := make([]float64, 1<<bits.Len(uint(leastPadding*span-1)))
	for row, y := range values {
		if at := int(r.times[row] - first); at < span {
			padded[at] += y
		}
	}
	return stats.Periodogram(padded), len(padded) / span
}

// peak returns the strongest frequency of some values that makes at least two cycles, or 0.
func (r regression) peak(values []float64) (frequency float64) {
	power, padding := r.periodogram(values)
	strongest := 0.0
	for i, p := range power {
		if i >= 2*padding && p > strongest {
			strongest, frequency = p, float64(i)/float64(2*len(power)-2)
		}
	}
	return frequency
}

// tune moves a frequency to where its harmonics fit best.
func (r regression) tune(frequency float64, harmonics int) float64 {
	_, span := r.extent()
	return descend(frequency, 0.5/span/float64(harmonics), 2, func(f float64) float64 { return r.fit(r.samples(f, harmonics)[0], 2*harmonics).Variance })
}

// descend lowers a misfit within a width of a frequency, by so many parabolas through ever closer neighbours.
func descend(frequency, width float64, parabolas int, misfit func(float64) float64) float64 {
	for range parabolas {
		width /= 4
		below, at, above := misfit(frequency-width), misfit(frequency), misfit(frequency+width)
		if bend := below - 2*at + above; bend > 0 {
			frequency += width * min(max((below-above)/(2*bend), -2), 2)
		}
	}
	return frequency
}

// tuneAll takes a Gauss–Newton step in every frequency, of at most a quarter of a cycle over the rows.
func (r regression) tuneAll(frequencies []float64) {
	_, span := r.extent()
	weights := r.fit(r.waves(frequencies, true)[0], 4*len(frequencies)).Weights[1:]
	for k := range frequencies {
		w := weights[4*k:]
		if turn := (w[2]*w[1] - w[3]*w[0]) / (w[0]*w[0] + w[1]*w[1]) / (2 * math.Pi); !math.IsNaN(turn) {
			frequencies[k] += min(max(turn, -0.25), 0.25) / span
		}
	}
}
