package analysis

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model/nnet"
)

// Inspect describes any candidate of the grid as Best describes the winner.
// It returns nil if ctx ends first.
func (r *Result) Inspect(ctx context.Context, c Candidate) *Fit {
	m := ensemble.Regression(ctx, r.Data.source, c.model)
	if ctx.Err() == nil {
		m = m.Whole(ctx)
	}
	if ctx.Err() != nil {
		return nil
	}
	return r.Data.describe(m, r.Settings)
}

func (p *Prepared) describe(m ensemble.Member, s Settings) *Fit {
	d := m.Design
	path := m.Path()
	fit := &Fit{
		Lags: m.Regression.Lags, Units: units(m.Nets()), Filtered: m.Latent != nil,
		Exponent:      lyapunov.Global(path) / p.StepTime,
		StandardError: interval.StandardError(path) / p.StepTime,
		Skeleton:      m.Skeleton(m.Nets(), skeletonStarts) / p.StepTime,
		Spectrum:      lyapunov.Spectrum(path),
		Spread:        lyapunov.SpreadByHorizon(path, p.StepTime),
		model:         m,
	}
	floats.Scale(1/p.StepTime, fit.Spectrum)
	for c, net := range m.Nets() {
		v, targets, fitted := d.State[c], d.Samples[c].Targets(), net.Predict(d.Samples[c])
		miss := floats.Distance(targets, fitted, 2)
		floats.Scale(v.SD, fitted)
		floats.AddConst(v.Mean, fitted)
		process, observation := m.Noise(c)
		fit.Parameters, fit.RSS = append(fit.Parameters, net.Parameters()), append(fit.RSS, miss*miss*v.SD*v.SD)
		fit.Explained = append(fit.Explained, max(0, 1-miss*miss/float64(len(targets))/stat.PopVariance(targets, nil)))
		fit.Noise = append(fit.Noise, Noise{process * v.SD, observation * v.SD})
		fit.Fitted = append(fit.Fitted, d.ByTime(fitted, d.Delay))
	}
	for _, horizon := range s.Horizons {
		values := p.localByRow(m, path, horizon)
		fit.Local = append(fit.Local, Local{
			Horizon:       horizon,
			Values:        values,
			Summary:       lyapunov.Summarise(values),
			Amplification: d.ByTime(lyapunov.Amplification(path, horizon), 0),
		})
	}
	return fit
}

// skeletonStarts is the number of observed states that the noise-free model is run from.
const skeletonStarts = 5

func units(nets []nnet.Net) []int {
	counts := make([]int, len(nets))
	for c, net := range nets {
		counts[c] = net.Units
	}
	return counts
}

func (f *Fit) functionals() interval.Functionals {
	all := interval.Functionals{Exponent: f.Exponent}
	for _, l := range f.Local {
		all.Local = append(all.Local, l.Summary)
	}
	return all
}
