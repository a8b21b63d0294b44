package analysis

import (
	"encoding/json"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
)

// Result is an analysis, whole or as far as it has got. Every exponent in it is
// in natural logarithms per Data.Unit. NaN stands for "not computed".
type Result struct {
	Settings Settings
	Data     *prepare.Data
	// Grid has the candidates tried so far.
	Grid Grid
	// Best is the selected model; nil until then, or if no model can be fitted.
	Best *Fit
	// Set is the likelihood set, once its sampling has begun.
	Set *LikelihoodSet
	// Finding is the outcome; nil until the end.
	Finding *Finding
	// Origin is for the caller to fill in before Save; Open gives it back.
	Origin Origin
	// Format is that of the file that it was opened from, or 0.
	Format int
}

// HasLocal reports whether the best model's local exponents describe the series.
func (r *Result) HasLocal() bool {
	return r.Best != nil && r.Best.Lags > 0 && (r.Finding == nil || !r.Finding.Outweighed)
}

// Grid is the state of the search over lags and hidden units.
type Grid struct {
	// Data is the series as the grid saw it; the winner may have another delay.
	Data *prepare.Data
	// Best has the least GCV. It is nil in a saved run.
	Best model.Model
	// Lags and Units are the spans planned so far; they grow when the search widens.
	Lags, Units Range
	// Rows is the number of rows on which every candidate is scored.
	Rows int
	// Candidates are in no fixed order. The mean is the one with no lags. A
	// cell with too many parameters for the data never appears.
	Candidates []Candidate
	// Planned is the number of candidates that the spans hold.
	Planned int
}

// Candidate is one fitted cell of the grid.
type Candidate struct {
	model.Cell
	Exponent float64
}

// Fit describes one model along the observed path.
type Fit struct {
	Model model.Model
	model.Summary
	// RSS and Noise have an entry for each coordinate, on the transformed, unstandardised scale.
	RSS   []float64
	Noise []model.Noise
	// Explained is the share of each coordinate's variance that one step explains.
	Explained []float64
	// Fitted has a slice for each coordinate and a value for each row of the
	// series, on the transformed scale; NaN where there is no prediction.
	Fitted [][]float64
	// Skeleton is the exponent of the model run without noise.
	Skeleton float64
	// StandardError is Shintani & Linton's, for comparison: it ignores the error of the fit.
	StandardError float64
	// Exponent is the global exponent, and Spectrum all of them, largest first.
	Exponent float64
	Spectrum []float64
	// Local has an entry for each of the settings' horizons.
	Local []Local
	// Spread is the interquartile range of local exponents against horizon.
	Spread lyapunov.Spread
}

// Local holds the local exponents at one horizon.
type Local struct {
	Horizon int
	// Values has, for each row of the series, the exponent of a perturbation
	// made at that row; NaN where the window meets a gap or the end.
	Values []float64
	lyapunov.Summary
	// Amplification has, for each row, the factor by which the variance of a
	// forecast over the horizon exceeds the noise's; NaN as for Values.
	Amplification []float64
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
