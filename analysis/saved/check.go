package saved

import (
	"fmt"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/exact"
)

// checker keeps the first requirement that a run fails.
type checker struct {
	err                         error
	rows, coordinates, horizons int
}

func (c *checker) require(holds bool, part string) {
	if !holds && c.err == nil {
		c.err = fmt.Errorf("its %s do not agree with the rest", part)
	}
}

func (c *checker) lengths(want int, part string, arrays ...exact.Numbers) {
	for _, a := range arrays {
		c.require(len(a) == want, part)
	}
}

// check makes sure of every size and index, but for those inside a model.
func (r *runRecord) check() error {
	c := checker{coordinates: len(r.Series.State), horizons: len(r.Settings.Horizons)}
	c.require(c.horizons > 0 && r.Settings.Level > 0 && r.Settings.Check() == nil, "settings")
	c.require(analysis.Settings{Lags: r.Grid.Lags, Units: r.Grid.Units}.Check() == nil, "candidates")
	c.series(r.Series)
	c.require(r.Observed >= 0 && r.Observed <= c.rows, "observed rows")
	if r.Preparation != nil {
		c.preparation(r.Preparation)
		c.require(r.Grid.Scale >= 0 && r.Grid.Scale < len(r.Preparation.Scales), "candidates")
	}
	c.require(r.Preparation != nil || r.Best == nil && len(r.Grid.Candidates) == 0, "models")
	if r.Best == nil {
		c.require(r.Calibration == nil && r.Set == nil && len(r.Finding.Checks)+len(r.Finding.Intervals.Local) == 0, "intervals")
		return c.err
	}
	c.best(r.Best)
	c.require(r.Observed > 0, "observed rows")
	c.require(len(r.Grid.Candidates) > 0, "candidates")
	c.require(len(r.Finding.Checks) == c.coordinates, "checks")
	c.require(len(r.Finding.Intervals.Local) == c.horizons, "intervals")
	if r.Calibration != nil && r.Preparation != nil {
		c.calibration(r.Calibration, len(r.Preparation.Scales))
	}
	if s := r.Set; s != nil {
		c.require(len(s.Units) == c.coordinates && len(s.Intervals.Local) == c.horizons && s.Size > 0, "likelihood set's sizes")
		for _, m := range s.Members {
			c.require(len(m.Weights) == c.coordinates, "likelihood set's members")
		}
	}
	return c.err
}

func (c *checker) series(s seriesRecord) {
	if c.coordinates > 0 {
		c.rows = len(s.State[0].Values)
	}
	for _, column := range slices.Concat(s.State, s.Covariates) {
		c.lengths(c.rows, "columns", column.Values)
	}
	c.require(s.Births == nil || len(s.Births) == c.rows, "births")
	before := 0
	for _, r := range s.Replicates {
		c.require(r.Row >= before && r.Row <= c.rows && r.Tick >= 0, "replicates")
		before = r.Row
	}
}

func (c *checker) preparation(p *preparationRecord) {
	c.require(p.Thinning >= 1 && p.Delay >= p.Thinning && p.StepTime > 0, "delay and thinning")
	c.require(len(p.Scales) > 0 && c.coordinates > 0, "scales")
	for _, s := range p.Scales {
		c.lengths(c.coordinates, "scales", s.Shifts)
		c.require(s.Mirrored == nil || len(s.Mirrored) == c.coordinates, "scales")
		c.require(s.Bridge == 0 || p.Susceptibles == nil, "scales")
		c.require(s.Delay == 0 || s.Thinning >= 1 && s.Delay >= s.Thinning && s.Delay < c.rows && p.Susceptibles == nil, "scales")
	}
	c.require(len(p.Stuck) == c.coordinates, "stuck rows")
	for _, row := range slices.Concat(p.Stuck...) {
		c.require(row >= 0 && row < c.rows, "stuck rows")
	}
	if s := p.Susceptibles; s != nil {
		c.require(c.coordinates == 1 && p.Delay == 1 && len(p.Scales) == 1, "susceptibles")
		c.lengths(c.rows, "susceptibles", s.Level, s.Inflow, s.Drain, s.ReportingRate)
	}
}

func (c *checker) best(b *bestRecord) {
	c.require(len(b.Coordinates) == c.coordinates, "fitted values")
	for _, coordinate := range b.Coordinates {
		c.lengths(c.rows, "fitted values", coordinate.Fitted)
	}
	c.require(len(b.Local) == c.horizons, "local exponents")
	for _, l := range b.Local {
		c.lengths(c.rows, "local exponents", l.Exponents, l.Amplification)
	}
	c.require(len(b.Spectrum) > 0 && len(b.SpreadIQR) == len(b.SpreadHorizons), "spectrum and spread")
}

func (c *checker) calibration(k *calibrationRecord, scales int) {
	c.require(len(k.Rivals) > 0, "rivals")
	for _, r := range k.Rivals {
		c.require(r.Scale >= 0 && r.Scale < scales && r.Weight >= 0 && r.Weight <= 1, "rivals")
	}
	c.require(len(k.Exponents) > 0 && len(k.Local) == c.horizons, "draws")
	for _, l := range k.Local {
		c.lengths(len(k.Exponents), "draws", l.Q10, l.Q90, l.PositiveFraction)
	}
}
