// Package saved defines the file that keeps a run: gzipped JSON, described in
// docs/reference/files.md. Users' files must open in every later release, so no name here
// may change its spelling or its meaning; that takes a new Format.
//
// A model works on the transformed, standardised series. Its inputs are √2 times the season's cosine and sine,
// the covariates, the susceptibles, then every coordinate at each lag, latest first. A net's weights are β₀ … β_k,
// then μ_j and γ_j for each unit, in f(x) = β₀ + Σ β_j / (1 + exp(−μ_j − γ_j·x)); a linear model's are its intercept
// and slopes. A filter adds, for each coordinate, the logarithms of the total noise variance and of observation over
// process variance. A basis has centres, and weights for a constant, each input and each base.
package saved

import (
	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Format is the newest version of the schema, and the one that a new run gets.
const Format = 3

// runRecord is a whole analysis.
type runRecord struct {
	header
	Origin   analysis.Origin `json:"origin"`
	Settings settings        `json:"settings"`
	Series   seriesRecord    `json:"series"`
	// Observed counts the rows at which the whole state is present.
	Observed int `json:"observed"`
	// preparationRecord is nil for a series that could not be used at all.
	Preparation *preparationRecord `json:"preparation"`
	Grid        gridRecord         `json:"grid"`
	Best        *bestRecord        `json:"best"`
	Calibration *calibrationRecord `json:"calibration"`
	Set         *setRecord         `json:"likelihood_set"`
	Finding     findingRecord      `json:"finding"`
}

// settings are analysis.Settings, whose fields give their own names.
type settings struct {
	Transform *data.Transform      `json:"transform"`
	Season    *analysis.SeasonText `json:"season"`
	*analysis.Settings
}

func settingsOf(s *analysis.Settings) settings { return settings{&s.Transform, s.SeasonText(), s} }

// seriesRecord is the data as they were read.
type seriesRecord struct {
	Source     string            `json:"source"`
	Group      string            `json:"group"`
	State      []columnRecord    `json:"state"`
	Covariates []columnRecord    `json:"covariates"`
	Births     exact.Numbers     `json:"births"`
	Clock      clockRecord       `json:"clock"`
	Replicates []replicateRecord `json:"replicates"`
	Prepared   []string          `json:"prepared,omitempty"`
	Notes      []string          `json:"notes"`
}

// columnRecord has a value for each row.
type columnRecord struct {
	Name   string        `json:"name"`
	Values exact.Numbers `json:"values"`
}

// clockRecord places the rows in time.
type clockRecord struct {
	Name     string       `json:"name"`
	Start    exact.Number `json:"start"`
	Step     exact.Number `json:"step"`
	Row      string       `json:"row"`
	Calendar string       `json:"calendar"`
}

// replicateRecord starts at Row, whose time is Tick steps of the clock.
type replicateRecord struct {
	Name string `json:"name"`
	Row  int    `json:"row"`
	Tick int    `json:"tick"`
}

// preparationRecord records each decision that was made before the fit.
type preparationRecord struct {
	// Scales has the winner's first, then those of its rivals.
	Scales []scaleRecord `json:"scales"`
	// Stuck lists, for each coordinate, the rows that were left out.
	Stuck        [][]int             `json:"stuck_rows"`
	StuckNote    string              `json:"stuck_note"`
	Delay        int                 `json:"delay"`
	Thinning     int                 `json:"thinning"`
	Unit         string              `json:"unit"`
	StepTime     exact.Number        `json:"step_time"`
	Susceptibles *susceptiblesRecord `json:"susceptibles"`
}

// scaleRecord is a transform, with the shift that each coordinate gets first.
type scaleRecord struct {
	Transform data.Transform `json:"transform"`
	Shifts    exact.Numbers  `json:"shifts"`
	// Mirrored, if it is given, says for each coordinate whether its scale is.
	Mirrored []bool `json:"mirrored,omitempty"`
	Formula  string `json:"formula"`
	// Bridge is the longest gap that its models run across.
	Bridge int `json:"bridge,omitempty"`
	// Delay and Thinning are the preparation's unless they are given.
	Delay    int `json:"delay,omitempty"`
	Thinning int `json:"thinning,omitempty"`
}

// susceptiblesRecord is the reconstructed balance, by row: it gains Inflow, and loses Drain for each case.
type susceptiblesRecord struct {
	Unit          string        `json:"unit"`
	UnitSize      exact.Number  `json:"unit_size"`
	Level         exact.Numbers `json:"level"`
	Inflow        exact.Numbers `json:"inflow"`
	Drain         exact.Numbers `json:"drain"`
	ReportingRate exact.Numbers `json:"reporting_rate"`
}

// findingRecord is the outcome.
type findingRecord struct {
	Verdict   verdict.Verdict   `json:"verdict"`
	Condition verdict.Condition `json:"condition"`
	Reason    string            `json:"reason"`
	Support   exact.Number      `json:"support"`
	Intervals intervalsRecord   `json:"intervals"`
	Checks    []checkRecord     `json:"checks"`
	// Flags and Nulls are absent from format 1.
	Flags []verdict.Flag `json:"flags,omitempty"`
	Nulls []model.Null   `json:"explanations,omitempty"`
	Notes []string       `json:"notes"`
	// Cuts and Outweighed came with format 3.
	Cuts       calibration.Cuts `json:"cuts,omitzero"`
	Outweighed bool             `json:"outweighed,omitempty"`
	// A run may have none of the rest.
	Further     []intervalRecord `json:"further_exponents,omitempty"`
	KaplanYorke *intervalRecord  `json:"kaplan_yorke,omitempty"`
	NoDimension string           `json:"kaplan_yorke_reason,omitempty"`
}

// intervalRecord is an estimate with its limits.
type intervalRecord struct {
	Estimate exact.Number `json:"estimate"`
	Lower    exact.Number `json:"lower"`
	Upper    exact.Number `json:"upper"`
}

// intervalsRecord covers the global exponent, and the local ones at each horizon.
type intervalsRecord struct {
	Exponent intervalRecord                  `json:"exponent"`
	Local    []summaryRecord[intervalRecord] `json:"local"`
}

// summaryRecord has an interval, or the draws, of each figure that sums up the local exponents at one horizon.
type summaryRecord[T intervalRecord | exact.Numbers] struct {
	Q10              T `json:"q10"`
	Q90              T `json:"q90"`
	PositiveFraction T `json:"positive_fraction"`
}

// checkRecord says how well the best model describes one coordinate.
type checkRecord struct {
	Autocorrelation exact.Numbers `json:"autocorrelation"`
	Bound           exact.Number  `json:"bound"`
	LjungBoxP       exact.Number  `json:"whiteness"`
	HeldOut         int           `json:"held_out"`
	SkillOverMean   exact.Number  `json:"skill_over_mean"`
	SkillOverLinear exact.Number  `json:"skill_over_linear"`
}
