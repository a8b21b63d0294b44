// Package cycle explains a series as periodic or quasi-periodic, by harmonic
// regression: a fixed cycle, a few tones, or a cycle with phase jitter.
package cycle

import (
	"context"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

// fit is a periodic model's score.
type fit struct {
	kind model.NullKind
	// period is in rows.
	period float64
	// gcv is with any lags, and aperiodic the share of the variance that the harmonics alone leave.
	gcv, aperiodic float64
}

const (
	// mostRows bounds a fit. Of a longer series, the start and the end must both fit.
	mostRows = 2048
	// periodic is the GCV under which harmonics alone cannot be bettered: a
	// smaller error of one step says nothing more about chaos.
	periodic = 1e-4
	// fairShare is the most variance that harmonics may leave, and still be the explanation.
	fairShare = 0.6
)

// Family has cycles and tones.
var Family = model.Explaining("cycles and tones", explain)

func explain(ctx context.Context, p model.Plan) (nulls []model.Null) {
	for _, s := range p.Scales {
		rows, source := s.Grid.Rows, s.Source
		if s.Smooth() && s.N <= mostRows {
			// The rivals use the rows between the steps too.
			source = s.Stepped(s.Delay, 1).Source
		}
		times := source.Times(rows.Lags)
		// The scale matters most to a short series, where trying each costs little.
		if rows != p.Leader().Grid.Rows && len(times) > mostRows/2 {
			continue
		}
		part := func(from int) *embed.Design {
			return source.Embed(rows.Lags, times[from:min(len(times), from+mostRows)])
		}
		first := part(0)
		for _, search := range []func(context.Context, *embed.Design, func(int) int) fit{fixed, recurrent, tones, jittered} {
			f := search(ctx, first, s.Series.Tick)
			if len(times) > mostRows && f.score(s) < p.Leader().Score+20 {
				last := search(ctx, part(len(times)-mostRows), s.Series.Tick)
				f.gcv, f.aperiodic = max(f.gcv, last.gcv), max(f.aperiodic, last.aperiodic)
			}
			if f.explains(len(times) * source.Thinning) {
				nulls = append(nulls, model.Null{Kind: f.kind, Period: f.period, Score: f.score(s), Aperiodic: f.aperiodic})
			}
		}
	}
	return nulls
}

// explains reports whether the cycle holds enough of the variance of so many rows
// to be the explanation. Coloured noise often makes a few slow swings by chance.
func (f fit) explains(rows int) bool {
	const fewCycles, closeShare = 4, 0.15
	return f.aperiodic < closeShare || f.aperiodic < fairShare && float64(rows) >= fewCycles*f.period
}

// Dominant returns the period, in rows, of a wave that is long enough to be a season,
// keeps its phase over many cycles, and holds most of the variance; or else 0.
func Dominant(d *embed.Design, tick func(row int) int) float64 {
	const shortest, fewestCycles = 3.5, 5
	r := newRegression(context.Background(), d, tick)
	frequency := r.peak(d.Samples[0].Targets())
	if frequency*shortest > 1 || frequency*float64(len(d.Starts)) < fewestCycles {
		return 0
	}
	if frequency = r.tune(frequency, 1); r.fit(r.samples(frequency, 1)[0], 2).Variance > 0.5 {
		return 0
	}
	return float64(d.Delay) / frequency
}

// score takes harmonics that leave next to nothing as exact: a smaller error of one step says nothing more about chaos.
func (f fit) score(s *model.Scale) float64 {
	if f.kind != model.JitteredCycle && f.aperiodic < periodic {
		return s.Score(f.aperiodic * nnet.VarianceFloor)
	}
	return s.Score(f.gcv)
}
