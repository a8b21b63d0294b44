package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
)

// Inspect describes any candidate of the grid as Best describes the winner.
// It returns nil if ctx ends first.
func (r *Result) Inspect(ctx context.Context, c Candidate) *Fit {
	m := c.Model.Refit(ctx, r.Grid.Data.Source.Sampled(c.Lags))
	if ctx.Err() == nil {
		m = model.Whole(ctx, m)
	}
	if ctx.Err() != nil {
		return nil
	}
	return r.describe(r.Grid.Data, m)
}

// skeletonStarts is the number of observed states that the noise-free model is run from.
const skeletonStarts = 5

func (r *Result) describe(p *prepare.Data, m model.Model) *Fit {
	d, path := m.Design(), model.Path(m)
	fit := &Fit{Model: m, Summary: m.Summary(),
		Exponent:      lyapunov.Global(path) / p.StepTime,
		StandardError: interval.StandardError(path) / p.StepTime,
		Skeleton:      model.Skeleton(d, m.Map(), skeletonStarts) / p.StepTime,
		Spectrum:      lyapunov.Spectrum(path),
		Local:         r.local(p, path),
	}
	if !r.Settings.Bare {
		fit.Spread = lyapunov.SpreadByHorizon(path, p.StepTime)
	}
	floats.Scale(1/p.StepTime, fit.Spectrum)
	for c, fitted := range m.Map().Predict(d.Samples) {
		v, targets, noise := d.State[c], d.Seen(d.Samples[c].Targets()), fit.Summary.Noise[c]
		if fit.Counts {
			// The state is the log mean, which lacks the shift of the data's scale.
			unshifted := p.Scales[c]
			unshifted.Shift = 0
			for i, x := range fitted {
				fitted[i] = (p.Scales[c].Forward(unshifted.Inverse(v.Mean+v.SD*x)) - v.Mean) / v.SD
			}
		}
		distance := floats.Distance(targets, d.Seen(fitted), 2)
		floats.Scale(v.SD, fitted)
		floats.AddConst(v.Mean, fitted)
		fit.RSS = append(fit.RSS, distance*distance*v.SD*v.SD)
		fit.Explained = append(fit.Explained, max(0, 1-distance*distance/float64(len(targets))/stat.PopVariance(targets, nil)))
		fit.Noise = append(fit.Noise, model.Noise{Process: noise.Process * v.SD, Observation: noise.Observation * v.SD})
		fit.Fitted = append(fit.Fitted, d.ByTime(fitted, d.Delay))
	}
	return fit
}

// local has a model's local exponents at each of the settings' horizons.
func (r *Result) local(p *prepare.Data, path *embed.Path) (all []Local) {
	for _, horizon := range r.Settings.Horizons {
		values := p.LocalByRow(path, horizon)
		all = append(all, Local{horizon, values, lyapunov.Summarise(values), path.Design().ByTime(lyapunov.Amplification(path, horizon), 0)})
	}
	return all
}

// LocalOver returns the best model's local exponents at any horizon, as Local.Values has them.
func (r *Result) LocalOver(horizon int) []float64 {
	return r.Data.LocalByRow(model.Path(r.Best.Model), horizon)
}

// Residuals returns a coordinate's observed less its fitted values, by row.
func (f *Fit) Residuals(p *prepare.Data, c int) []float64 {
	return floats.SubTo(make([]float64, len(f.Fitted[c])), p.State[c].Values, f.Fitted[c])
}

func (f *Fit) functionals() interval.Functionals {
	all := interval.Functionals{Exponent: f.Exponent}
	for _, l := range f.Local {
		all.Local = append(all.Local, l.Summary)
	}
	return all
}

// Varies tells a spread of exponents from the rounding errors in equal ones.
func (l Local) Varies() bool { return l.Q90-l.Q10 > 1e-9*math.Abs(l.Q90) }

// TopFifth lists the rows with the largest exponents; none if they do not vary.
func (l Local) TopFifth() (rows []int) {
	if !l.Varies() {
		return nil
	}
	cutoff := lyapunov.Quantile(lyapunov.Sorted(l.Values), 0.8)
	for row, v := range l.Values {
		if v > cutoff {
			rows = append(rows, row)
		}
	}
	return rows
}
