package cycle

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
)

// Whole periods up to this length may have any shape, and others this many harmonics.
const longestWholePeriod, mostHarmonics = 16, 6

// fixed tries whole periods, and the strongest frequency in the data.
func fixed(ctx context.Context, d *embed.Design, tick func(row int) int) fit {
	r, best := newRegression(ctx, d, tick), fit{gcv: math.Inf(1), aperiodic: 1}
	try := func(period float64, harmonics int, charge float64) {
		if gcv, aperiodic := r.score(r.samples(1/period, harmonics), 2*harmonics, charge); gcv < best.gcv {
			best = fit{kind: model.FixedCycle, period: period * float64(d.Delay), gcv: gcv, aperiodic: aperiodic}
		}
	}
	// Choosing the period is charged as one parameter, and tuning it as another.
	for period := 2; period <= min(longestWholePeriod, len(d.Starts)/4); period++ {
		if r.repeats(period) {
			try(float64(period), period/2, 1)
		}
	}
	frequency := r.peak(d.Samples[0].Targets())
	for harmonics := 1; harmonics <= mostHarmonics && frequency > 0; harmonics++ {
		frequency = r.tune(frequency, harmonics)
		if try(1/frequency, harmonics, 2); harmonics == 2 && best.aperiodic > 0.8 {
			break
		}
	}
	return best
}

// tones adds the strongest frequency of the residuals, one after another, and tunes them together.
func tones(ctx context.Context, d *embed.Design, tick func(row int) int) fit {
	const mostTones, rowsPerTone, patience = 24, 16, 2
	r, best := newRegression(ctx, d, tick), fit{gcv: math.Inf(1), aperiodic: 1}
	var frequencies []float64
	residuals := d.Samples[0].Targets()
	for idle := 0; idle < patience && len(frequencies) < min(mostTones, len(d.Starts)/rowsPerTone); idle++ {
		frequency := r.peak(residuals)
		if frequency == 0 {
			break
		}
		frequencies = append(frequencies, frequency)
		// The strongest few must be exact, or their errors pass for further tones.
		for range max(1, min(3, 7-len(frequencies))) {
			r.tuneAll(frequencies)
		}
		count, samples := len(frequencies), r.waves(frequencies, false)
		floats.SubTo(residuals, samples[0].Targets(), r.fit(samples[0], 2*count).Predict(samples[0]))
		// Each frequency is charged as two parameters, since it is the best of many.
		gcv, aperiodic := r.score(samples, 2*count, float64(2*count))
		if count > 1 && gcv < best.gcv {
			best, idle = fit{kind: model.Tones, period: float64(d.Delay) / frequencies[0], gcv: gcv, aperiodic: aperiodic}, -1
		}
		// The lines of a regular series soon hold nearly all of its variance.
		if aperiodic < periodic/2 || aperiodic > 1.5/float64(count*count)+0.02 && count > 2 {
			break
		}
	}
	return best
}
