package report

import (
	"slices"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// Model names a model by its lags, its family and the size of each coordinate's map.
func Model(m model.Summary) string {
	lags := data.Count(m.Lags, "lag")
	switch {
	case m.Lags == 0:
		return "the mean"
	case m.Family == model.Basis:
		// The coordinates share their bases.
		return lags + ", " + strconv.Itoa(m.Units[0]) + " radial bases"
	case !slices.ContainsFunc(m.Units, func(k int) bool { return k > 0 }):
		return lags + ", linear"
	case len(m.Units) == 1:
		return lags + ", " + data.Count(m.Units[0], "unit")
	}
	return lags + ", " + Join(m.Units, "+", strconv.Itoa) + " units"
}

// Cell names a place in the grid.
func Cell(lags, units int) string { return Model(model.Summary{Lags: lags, Units: []int{units}}) }

// Winner names the selected model. Radial bases always allow for observation noise.
func Winner(f *analysis.Fit) string {
	if f.Counts {
		return Model(f.Summary) + ", Poisson counts"
	}
	if f.StateSpace && f.Family == model.Net {
		return Model(f.Summary) + ", noise-corrected"
	}
	return Model(f.Summary)
}

// Inputs names what a model has besides the series' own past.
func Inputs(r *analysis.Result) (names []string) {
	if r.Settings.Season > 0 {
		names = append(names, "a season of "+data.Printable(r.Data.Span(r.Settings.Season)))
	}
	if r.Data.Series.Births != nil {
		names = append(names, "births")
	}
	for _, c := range r.Data.Series.Covariates {
		names = append(names, "covariate "+data.Printable(c.Name))
	}
	return names
}

// InGrid reports whether a model comes from the grid, which holds only nets.
func InGrid(f *analysis.Fit) bool { return f.Family == model.Net }

// Estimates returns the global exponent, and the summary of the local ones at the h-th
// horizon, to show beside a fit. For the best model they are the finding's, once
// there is one, since the finding draws on its rivals too.
func Estimates(r *analysis.Result, f *analysis.Fit, h int) (float64, lyapunov.Summary) {
	local := f.Local[h].Summary
	if f != r.Best || r.Finding == nil {
		return f.Exponent, local
	}
	l := r.Finding.Local[h]
	local.Q10, local.Q90, local.PositiveFraction = l.Q10.Estimate, l.Q90.Estimate, l.PositiveFraction.Estimate
	return r.Finding.Exponent.Estimate, local
}
