// Package saved defines the file that keeps a run: gzipped JSON, described in
// docs/saved.md. Users' files must open in every later release, so no name here
// may change its spelling or its meaning; that takes a new Format.
package saved

import "encoding/json"

// Format is the newest version of the schema, and the one that is written.
const Format = 1

// Run is a whole analysis.
type Run struct {
	Origin Origin `json:"origin"`
	// Settings is an analysis.Settings, whose fields give their own names.
	Settings json.RawMessage `json:"settings"`
	Series   Series          `json:"series"`
	// Observed counts the rows at which the whole state is present.
	Observed int `json:"observed"`
	// Preparation is nil for a series that could not be used at all.
	Preparation *Preparation `json:"preparation"`
	Grid        Grid         `json:"grid"`
	Best        *Best        `json:"best"`
	Calibration *Calibration `json:"calibration"`
	Set         *Set         `json:"likelihood_set"`
	Finding     Finding      `json:"finding"`
}

// Origin says where a run came from.
type Origin struct {
	// Program is the version that made the fit; until a run is saved, "" stands for this one.
	Program string `json:"program"`
	// Command repeats the analysis.
	Command string `json:"command"`
	// Source is the input as it was typed, and Hash that of its bytes.
	Source string `json:"source"`
	Hash   string `json:"input_hash"`
	// Selection is an object with the flags that took the series from its file.
	Selection json.RawMessage `json:"selection,omitempty"`
}

// Series is the data as they were read.
type Series struct {
	Source     string      `json:"source"`
	Group      string      `json:"group"`
	State      []Column    `json:"state"`
	Covariates []Column    `json:"covariates"`
	Births     Numbers     `json:"births"`
	Clock      Clock       `json:"clock"`
	Replicates []Replicate `json:"replicates"`
	Notes      []string    `json:"notes"`
}

// Column has a value for each row.
type Column struct {
	Name   string  `json:"name"`
	Values Numbers `json:"values"`
}

// Clock places the rows in time.
type Clock struct {
	Name     string `json:"name"`
	Start    Number `json:"start"`
	Step     Number `json:"step"`
	Row      string `json:"row"`
	Calendar string `json:"calendar"`
}

// Replicate starts at Row, whose time is Tick steps of the clock.
type Replicate struct {
	Name string `json:"name"`
	Row  int    `json:"row"`
	Tick int    `json:"tick"`
}

// Preparation records each decision that was made before the fit.
type Preparation struct {
	// Scales has the winner's first, then those of its rivals.
	Scales []Scale `json:"scales"`
	// Stuck lists, for each coordinate, the rows that were left out.
	Stuck        [][]int       `json:"stuck_rows"`
	StuckNote    string        `json:"stuck_note"`
	Delay        int           `json:"delay"`
	Thinning     int           `json:"thinning"`
	Unit         string        `json:"unit"`
	StepTime     Number        `json:"step_time"`
	Susceptibles *Susceptibles `json:"susceptibles"`
}

// Scale is a transform, with the shift that each coordinate gets first.
type Scale struct {
	Transform string  `json:"transform"`
	Shifts    Numbers `json:"shifts"`
	Formula   string  `json:"formula"`
}

// Susceptibles is the reconstructed stock, by row: it gains Inflow, and loses Drain for each case.
type Susceptibles struct {
	Unit          string  `json:"unit"`
	UnitSize      Number  `json:"unit_size"`
	Level         Numbers `json:"level"`
	Inflow        Numbers `json:"inflow"`
	Drain         Numbers `json:"drain"`
	ReportingRate Numbers `json:"reporting_rate"`
}

// Finding is the outcome.
type Finding struct {
	Verdict   string    `json:"verdict"`
	Condition string    `json:"condition"`
	Reason    string    `json:"reason"`
	Support   Number    `json:"support"`
	Intervals Intervals `json:"intervals"`
	Checks    []Check   `json:"checks"`
	Notes     []string  `json:"notes"`
}

// Interval is an estimate with its limits.
type Interval struct {
	Estimate Number `json:"estimate"`
	Lower    Number `json:"lower"`
	Upper    Number `json:"upper"`
}

// Intervals covers the global exponent, and the local ones at each horizon.
type Intervals struct {
	Exponent Interval         `json:"exponent"`
	Local    []LocalIntervals `json:"local"`
}

// LocalIntervals covers one horizon.
type LocalIntervals struct {
	Q10              Interval `json:"q10"`
	Q90              Interval `json:"q90"`
	PositiveFraction Interval `json:"positive_fraction"`
}

// Check says how well the best model describes one coordinate.
type Check struct {
	Autocorrelation Numbers `json:"autocorrelation"`
	Bound           Number  `json:"bound"`
	Whiteness       Number  `json:"whiteness"`
	HeldOut         int     `json:"held_out"`
	SkillOverMean   Number  `json:"skill_over_mean"`
	SkillOverLinear Number  `json:"skill_over_linear"`
}
