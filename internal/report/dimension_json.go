package report

import (
	"encoding/json"
	"io"

	"lyapscope/analysis"
)

type dimensionJSON struct {
	Group       string                   `json:"group,omitempty"`
	N           int                      `json:"n"`
	Dimension   *IntervalJSON            `json:"dimension"`
	Reason      string                   `json:"reason"`
	Level       float64                  `json:"level"`
	Plateau     *plateauJSON             `json:"plateau"`
	KaplanYorke Float                    `json:"kaplan_yorke"`
	AtLeast     bool                     `json:"kaplan_yorke_is_lower_bound"`
	Supported   []supportedDimensionJSON `json:"supported"`
	Delay       int                      `json:"delay"`
	Theiler     int                      `json:"theiler"`
	Rounding    Float                    `json:"rounding"`
	Sums        []correlationSumJSON     `json:"sums"`
	Notes       []string                 `json:"notes"`
}

type plateauJSON struct {
	From           Float       `json:"from"`
	To             Float       `json:"to"`
	Lags           []int       `json:"lags"`
	Regression     Float       `json:"regression"`
	NoiseDimension Float       `json:"noise_dimension"`
	NoiseSD        Float       `json:"noise_sd"`
	Corrected      bool        `json:"noise_corrected"`
	Renyi          []renyiJSON `json:"renyi"`
}

type renyiJSON struct {
	Q         int   `json:"q"`
	Dimension Float `json:"dimension"`
}

type supportedDimensionJSON struct {
	RMSE      Float `json:"rmse"`
	Dimension Float `json:"dimension"`
}

type correlationSumJSON struct {
	Lags        int     `json:"lags"`
	Slope       Float   `json:"slope"`
	Radii       []Float `json:"radii"`
	Sums        []Float `json:"sums"`
	LocalSlopes []Float `json:"local_slopes"`
}

// DimensionJSON writes the dimension as one line of JSON.
func DimensionJSON(w io.Writer, r *analysis.Result, d *analysis.Dimension) error {
	out := dimensionJSON{Group: r.Data.Series.Group, N: d.N, Reason: d.Reason, Level: r.Settings.Level,
		KaplanYorke: Float(d.KaplanYorke), AtLeast: d.AtLeast, Delay: d.Delay, Theiler: d.Theiler, Rounding: Float(d.Rounding),
		Supported: []supportedDimensionJSON{}, Sums: []correlationSumJSON{}, Notes: append([]string{}, r.Data.Series.Notes...)}
	if p := d.Plateau; p != nil {
		out.Dimension = new(NewIntervalJSON(p.Dimension))
		out.Plateau = &plateauJSON{Float(p.From), Float(p.To), p.Lags, Float(p.Regression),
			Float(p.Noise.Dimension), Float(p.Noise.SD), p.Corrected, []renyiJSON{}}
		for _, q := range p.Renyi {
			out.Plateau.Renyi = append(out.Plateau.Renyi, renyiJSON{q.Order, Float(q.Dimension)})
		}
	}
	for _, s := range d.Supported {
		out.Supported = append(out.Supported, supportedDimensionJSON{Float(s.RMSE), Float(s.Dimension)})
	}
	for _, s := range d.Sums {
		sum := correlationSumJSON{s.Lags, Float(s.Slope), []Float{}, []Float{}, []Float{}}
		for _, p := range s.Curve() {
			sum.Radii, sum.Sums = append(sum.Radii, Float(p.Radius)), append(sum.Sums, Float(p.Sum))
			sum.LocalSlopes = append(sum.LocalSlopes, Float(p.Slope))
		}
		out.Sums = append(out.Sums, sum)
	}
	return json.NewEncoder(w).Encode(out)
}
