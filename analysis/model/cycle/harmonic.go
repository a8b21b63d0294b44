// Package cycle scores periodic explanations of a series, by harmonic regression.
package cycle

import (
	"context"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

// Cycle is a model without chaos: a fixed cycle, driven by the clock, plus
// linear noise. A series that it predicts as well as a net does is not shown to
// be chaotic, whatever the net's exponent.
type Cycle struct {
	// Period is in rows.
	Period float64
	// GCV compares with that of any model scored on the same design.
	GCV float64
}

// Limits on the cycles tried: whole periods may have any shape, and others
// this many harmonics.
const longestWholePeriod, mostHarmonics = 16, 6

// Fixed tries whole periods, and the strongest frequency in the data.
// tick gives the time of a row.
func Fixed(ctx context.Context, d *embed.Design, tick func(row int) int) Cycle {
	r := harmonicRegression{ctx, d, make([]float64, len(d.Starts))}
	for row, t := range d.Starts {
		r.times[row] = float64(tick(t) / d.Delay)
	}
	best := Cycle{GCV: math.Inf(1)}
	// Choosing the period is charged as one parameter, and tuning it as another.
	try := func(period float64, harmonics int, charge float64) {
		if gcv := r.score(1/period, harmonics, charge); gcv < best.GCV {
			best = Cycle{period * float64(d.Delay), gcv}
		}
	}
	for period := 2; period <= min(longestWholePeriod, len(d.Starts)/4); period++ {
		try(float64(period), period/2, 1)
	}
	frequency, width := r.peak()
	for harmonics := 1; harmonics <= mostHarmonics && frequency > 0; harmonics++ {
		frequency = r.tune(frequency, width/float64(harmonics), harmonics)
		try(1/frequency, harmonics, 2)
	}
	return best
}

type harmonicRegression struct {
	ctx    context.Context
	design *embed.Design
	// times are those of the rows, in steps.
	times []float64
}

// score returns the GCV of the harmonics alone or with up to two lags, whichever is least.
func (r harmonicRegression) score(frequency float64, harmonics int, charge float64) float64 {
	d, lags, best := r.design, min(2, r.design.Lags), math.Inf(1)
	samples := r.samples(frequency, harmonics, d.Inputs(lags))
	for l := 0; l <= lags; l++ {
		logGCV := 0.0
		for _, s := range samples {
			fit := r.fit(s, 2*harmonics+d.Inputs(l))
			logGCV += math.Log(model.GCV(fit.Variance, fit.Curvature(s).EDF+charge, s.Rows()))
		}
		best = min(best, math.Exp(logGCV/float64(len(samples))))
	}
	return best
}

// samples lays out the harmonics, followed by some of the design's own inputs.
func (r harmonicRegression) samples(frequency float64, harmonics, inputs int) []*embed.Sample {
	d := r.design
	var turn, wave complex128
	return embed.NewSamples(len(d.Starts), 2*harmonics+inputs, len(d.State), func(row, i int) float64 {
		switch {
		case i >= 2*harmonics:
			return d.Input(d.Starts[row], i-2*harmonics)
		case i%2 == 1:
			return imag(wave)
		case i == 0:
			turn, wave = cmplx.Rect(1, 2*math.Pi*frequency*r.times[row]), 1
		}
		wave *= turn
		return real(wave)
	}, func(row, c int) float64 { return d.State[c].Values[d.Starts[row]+d.Delay] })
}

func (r harmonicRegression) fit(s *embed.Sample, inputs int) nnet.Trained {
	return nnet.Train(r.ctx, nnet.Trained{Net: nnet.Zero(nnet.Shape{Inputs: inputs})}, s, solver.Effort{Iterations: 3, Tolerance: 0.1})
}

// peak returns the strongest frequency of the first coordinate that makes at
// least three cycles, and its uncertainty. It looks at the first 4,096 steps.
func (r harmonicRegression) peak() (frequency, width float64) {
	const padding, longest = 4, 4096
	span, size := 1, 1
	for _, t := range r.times {
		span = max(span, min(int(t-r.times[0])+1, longest))
	}
	for size < padding*span {
		size *= 2
	}
	padded := make([]float64, size)
	for row, y := range r.design.Samples[0].Targets() {
		if at := int(r.times[row] - r.times[0]); at >= 0 && at < span {
			padded[at] += y
		}
	}
	strongest := 0.0
	for i, c := range fourier.NewFFT(size).Coefficients(nil, padded) {
		if power := cmplx.Abs(c); i*span >= 3*size && power > strongest {
			strongest, frequency = power, float64(i)/float64(size)
		}
	}
	return frequency, 0.5 / float64(span)
}

// tune moves a frequency to where the harmonics fit best, by parabolas through
// ever closer neighbours.
func (r harmonicRegression) tune(frequency, width float64, harmonics int) float64 {
	misfit := func(f float64) float64 { return r.fit(r.samples(f, harmonics, 0)[0], 2*harmonics).Variance }
	for range 2 {
		width /= 4
		below, at, above := misfit(frequency-width), misfit(frequency), misfit(frequency+width)
		if bend := below - 2*at + above; bend > 0 {
			frequency += width * min(max((below-above)/(2*bend), -2), 2)
		}
	}
	return frequency
}

// WaveShare returns the share of x's variance in one sinusoid of a period.
func WaveShare(x []float64, tick func(row int) int, period float64) float64 {
	present := data.Present(x)
	mean, variance := stat.PopMeanVariance(present, nil)
	var sum complex128
	for row, v := range x {
		if !math.IsNaN(v) {
			sum += cmplx.Rect(v-mean, 2*math.Pi*float64(tick(row))/period)
		}
	}
	amplitude := 2 * cmplx.Abs(sum) / float64(len(present))
	return amplitude * amplitude / 2 / variance
}
