package saved

import (
	"encoding/json"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/exact"
)

// modelRecord is what its family wrote: an object, to which "sample" adds the rows whose
// steps were fitted, unless all were.
type modelRecord = json.RawMessage

// gridRecord is the search over lags and units.
type gridRecord struct {
	Lags  analysis.Range `json:"lags"`
	Units analysis.Range `json:"units"`
	Rows  int            `json:"rows"`
	// Scale indexes the preparation's.
	Scale      int               `json:"scale,omitempty"`
	Planned    int               `json:"planned"`
	Candidates []candidateRecord `json:"candidates"`
}

// candidateRecord is one cell of the grid.
type candidateRecord struct {
	Units      int             `json:"units"`
	GCV        exact.Number    `json:"gcv"`
	Exponent   exact.Number    `json:"exponent"`
	Regression json.RawMessage `json:"regression"`
}

// bestRecord is the selected model and the figures that describe it.
type bestRecord struct {
	Model          modelRecord        `json:"model"`
	Coordinates    []coordinateRecord `json:"coordinates"`
	Exponent       exact.Number       `json:"exponent"`
	StandardError  exact.Number       `json:"standard_error"`
	Skeleton       exact.Number       `json:"skeleton"`
	Spectrum       exact.Numbers      `json:"spectrum"`
	Local          []localRecord      `json:"local"`
	SpreadHorizons []int              `json:"spread_horizons"`
	SpreadIQR      exact.Numbers      `json:"spread_iqr"`
	SpreadSlope    exact.Number       `json:"spread_slope"`
}

// coordinateRecord describes the best model's fit to one variable, on the transformed scale.
type coordinateRecord struct {
	RSS              exact.Number  `json:"rss"`
	Explained        exact.Number  `json:"explained"`
	ProcessNoise     exact.Number  `json:"process_noise"`
	ObservationNoise exact.Number  `json:"observation_noise"`
	Fitted           exact.Numbers `json:"fitted"`
}

// localRecord has, for one horizon, a value for each row.
type localRecord struct {
	Exponents     exact.Numbers `json:"exponents"`
	Amplification exact.Numbers `json:"amplification"`
}

// calibrationRecord holds the rival models, and the draws from them.
type calibrationRecord struct {
	Rivals    []rivalRecord                  `json:"rivals"`
	Exponents exact.Numbers                  `json:"exponent_draws"`
	Local     []summaryRecord[exact.Numbers] `json:"local_draws"`
}

// rivalRecord is a model in contention. Scale indexes Preparation.Scales.
type rivalRecord struct {
	Scale    int          `json:"scale"`
	Weight   exact.Number `json:"weight"`
	Exponent exact.Number `json:"exponent"`
	Model    modelRecord  `json:"model"`
}

// setRecord is the likelihood set. Its members share their lags, units and sample.
type setRecord struct {
	Lags       int             `json:"lags"`
	Units      []int           `json:"units"`
	Sample     []int           `json:"sample,omitempty"`
	Size       int             `json:"size"`
	NearSize   int             `json:"near_size"`
	NearCutoff int             `json:"near_cutoff"`
	Intervals  intervalsRecord `json:"intervals"`
	Members    []memberRecord  `json:"members"`
}

// memberRecord has the weights of a net for each coordinate.
type memberRecord struct {
	Height   exact.Number    `json:"height"`
	Exponent exact.Number    `json:"exponent"`
	Weights  []exact.Numbers `json:"weights"`
}
