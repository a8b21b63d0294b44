package report

import (
	"encoding/json"
	"io"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Float is a number in JSON output: null unless it is finite.
type Float float64

// MarshalJSON implements json.Marshaler.
func (f Float) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// Floats converts numbers for JSON output.
func Floats(values []float64) []Float {
	out := make([]Float, len(values))
	for i, x := range values {
		out[i] = Float(x)
	}
	return out
}

// IntervalJSON is an estimate with its limits.
type IntervalJSON struct {
	Estimate Float `json:"estimate"`
	Lower    Float `json:"lower"`
	Upper    Float `json:"upper"`
}

// NewIntervalJSON converts an interval for JSON output.
func NewIntervalJSON(i interval.Interval) IntervalJSON {
	return IntervalJSON{Float(i.Estimate), Float(i.Lower), Float(i.Upper)}
}

type fitJSON struct {
	Group          string               `json:"group,omitempty"`
	N              int                  `json:"n"`
	Verdict        analysis.Verdict     `json:"verdict"`
	Reason         string               `json:"reason"`
	Condition      analysis.Condition   `json:"condition"`
	Replicates     int                  `json:"replicates"`
	Thinning       int                  `json:"thinning"`
	Support        Float                `json:"support"`
	Unit           string               `json:"unit"`
	Interval       analysis.Method      `json:"interval"`
	Level          float64              `json:"level"`
	Model          *modelJSON           `json:"model"`
	Exponent       IntervalJSON         `json:"exponent"`
	StandardError  Float                `json:"standard_error"`
	Skeleton       Float                `json:"skeleton"`
	Noise          *noiseJSON           `json:"noise"`
	Checks         []checkJSON          `json:"checks"`
	Rivals         []rivalJSON          `json:"rivals"`
	Spectrum       []Float              `json:"spectrum"`
	Local          []localJSON          `json:"local"`
	BySeason       []seasonJSON         `json:"by_season"`
	ByState        []stratumJSON        `json:"by_state"`
	ForecastErrors []forecastErrorsJSON `json:"forecast_errors"`
	Susceptibles   *susceptiblesJSON    `json:"susceptibles"`
	Spread         *spreadJSON          `json:"spread"`
	Set            *setJSON             `json:"likelihood_set"`
	Candidates     []candidateJSON      `json:"candidates"`
	Notes          []string             `json:"notes"`
	Rows           *rowsJSON            `json:"rows,omitempty"`
}

type modelJSON struct {
	Lags       int            `json:"lags"`
	Units      []int          `json:"units"`
	Transform  data.Transform `json:"transform"`
	Scale      string         `json:"scale"`
	Delay      int            `json:"delay"`
	Parameters []int          `json:"parameters"`
	RSS        []Float        `json:"rss"`
	Explained  []Float        `json:"explained"`
}

type noiseJSON struct {
	Process     []Float `json:"process"`
	Observation []Float `json:"observation"`
	Estimated   bool    `json:"observation_estimated"`
}

func newNoiseJSON(f *analysis.Fit) *noiseJSON {
	out := &noiseJSON{Estimated: f.Filtered}
	for _, n := range f.Noise {
		if !f.Filtered {
			n.Observation = math.NaN()
		}
		out.Process, out.Observation = append(out.Process, Float(n.Process)), append(out.Observation, Float(n.Observation))
	}
	return out
}

type checkJSON struct {
	Autocorrelation []Float `json:"autocorrelation"`
	Bound           Float   `json:"bound"`
	Whiteness       Float   `json:"ljung_box_p"`
	HeldOut         int     `json:"held_out"`
	SkillOverMean   Float   `json:"skill_over_mean"`
	SkillOverLinear Float   `json:"skill_over_linear"`
}

type rivalJSON struct {
	Lags      int            `json:"lags"`
	Units     []int          `json:"units"`
	Transform data.Transform `json:"transform"`
	Filtered  bool           `json:"observation_noise"`
	Weight    Float          `json:"weight"`
	Exponent  Float          `json:"exponent"`
}

type localJSON struct {
	Horizon          int                `json:"horizon"`
	Count            int                `json:"count"`
	Q10              IntervalJSON       `json:"q10"`
	Median           Float              `json:"median"`
	Q90              IntervalJSON       `json:"q90"`
	PositiveFraction IntervalJSON       `json:"positive_fraction"`
	Amplification    *amplificationJSON `json:"amplification"`
}

type amplificationJSON struct {
	Q10    Float `json:"q10"`
	Median Float `json:"median"`
	Q90    Float `json:"q90"`
}

type spreadJSON struct {
	Horizons []int   `json:"horizons"`
	IQR      []Float `json:"iqr"`
	Slope    Float   `json:"slope"`
}

type setJSON struct {
	Members    int  `json:"members"`
	NearCutoff int  `json:"near_cutoff"`
	Filled     bool `json:"filled"`
}

type candidateJSON struct {
	Lags     int   `json:"lags"`
	Units    int   `json:"units"`
	GCV      Float `json:"gcv"`
	Exponent Float `json:"exponent"`
}

// JSON writes a finished analysis as one line.
func JSON(w io.Writer, r *analysis.Result) error { return json.NewEncoder(w).Encode(newFitJSON(r)) }

// JSONWithRows is JSON with the values for each row of the series.
func JSONWithRows(w io.Writer, r *analysis.Result) error {
	out := newFitJSON(r)
	out.Rows = newRowsJSON(r)
	return json.NewEncoder(w).Encode(out)
}

func newFitJSON(r *analysis.Result) fitJSON {
	f := r.Finding
	out := fitJSON{
		Group: r.Data.Series.Group, N: r.Data.N, Verdict: f.Verdict, Reason: f.Reason, Support: Float(f.Support),
		Unit: r.Data.Unit, Interval: r.Settings.Interval, Level: r.Settings.Level, Exponent: NewIntervalJSON(f.Exponent),
		Condition: f.Condition, Replicates: len(r.Data.Series.Runs()), Thinning: max(1, r.Data.Thinning),
		StandardError: Float(math.NaN()), Skeleton: Float(math.NaN()), Checks: []checkJSON{}, Rivals: []rivalJSON{},
		Local: []localJSON{}, Candidates: []candidateJSON{}, Notes: append([]string{}, f.Notes...),
	}
	if b := r.Best; b != nil {
		out.Model = &modelJSON{b.Lags, b.Units, r.Data.Transform, r.Data.Scale, r.Data.Delay, b.Parameters, Floats(b.RSS), Floats(b.Explained)}
		out.StandardError, out.Skeleton, out.Noise = Float(b.StandardError), Float(b.Skeleton), newNoiseJSON(b)
		out.Spectrum = Floats(b.Spectrum)
		out.Spread = &spreadJSON{b.Spread.Horizons, Floats(b.Spread.IQR), Float(b.Spread.Slope)}
	}
	for i, l := range f.Local {
		local := r.Best.Local[i]
		a := lyapunov.Summarise(local.Amplification)
		out.Local = append(out.Local, localJSON{l.Horizon, local.Count, NewIntervalJSON(l.Q10), Float(local.Median), NewIntervalJSON(l.Q90),
			NewIntervalJSON(l.PositiveFraction), &amplificationJSON{Float(a.Q10), Float(a.Median), Float(a.Q90)}})
	}
	for _, c := range f.Checks {
		out.Checks = append(out.Checks, checkJSON{Floats(c.Autocorrelation), Float(c.Bound), Float(c.Whiteness), c.HeldOut, Float(c.SkillOverMean), Float(c.SkillOverLinear)})
	}
	if f.Calibration != nil {
		for _, m := range f.Calibration.Rivals {
			out.Rivals = append(out.Rivals, rivalJSON{m.Lags, m.Units, m.Transform, m.Filtered, Float(m.Weight), Float(m.Exponent)})
		}
	}
	if s := r.Set; s != nil {
		out.Set = &setJSON{len(s.Members), s.NearCutoff, s.Filled()}
	}
	for _, c := range r.Grid.Candidates {
		out.Candidates = append(out.Candidates, candidateJSON{c.Lags, c.Units, Float(c.GCV), Float(c.Exponent)})
	}
	out.addPredictability(r)
	return out
}
