package regression

import (
	"cmp"
	"encoding/json"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

// Saved is a model in a saved run. Its names are part of the format.
type Saved struct {
	Lags      int             `json:"lags"`
	Equations []savedEquation `json:"equations"`
}

type savedEquation struct {
	Units    int           `json:"units"`
	Weights  exact.Numbers `json:"weights"`
	Variance exact.Number  `json:"variance"`
	EDF      exact.Number  `json:"freedom"`
	GCV      exact.Number  `json:"gcv"`
	// Damping is where the Levenberg–Marquardt iteration left off.
	Damping exact.Number `json:"damping"`
}

type record struct {
	Regression *Saved `json:"regression"`
}

// Save returns what a saved run keeps of the model.
func (m Model) Save() *Saved {
	s := &Saved{Lags: m.Lags}
	for _, e := range m.Equations {
		s.Equations = append(s.Equations, savedEquation{e.Units, e.Weights,
			exact.Number(e.Variance), exact.Number(e.EDF), exact.Number(e.GCV), exact.Number(e.Damping)})
	}
	return s
}

// MarshalJSON implements model.Model.
func (m Model) MarshalJSON() ([]byte, error) { return json.Marshal(record{m.Save()}) }

// Decode is a model.Family's for the regressions. Other families' models may hold one, so it is asked last.
func Decode(text json.RawMessage, source *embed.Source) (model.Model, error) {
	var r record
	if err := json.Unmarshal(text, &r); err != nil || r.Regression == nil {
		return nil, cmp.Or(err, model.ErrOtherFamily)
	}
	return r.Regression.Open(source)
}

// Open checks a saved model against its series.
func (s *Saved) Open(source *embed.Source) (Model, error) {
	m := Model{Lags: s.Lags}
	if len(s.Equations) != len(source.State) || s.Lags < 0 || s.Lags > model.MaxLags || s.Lags == 0 && !source.Observed() {
		return m, model.ErrMisfit
	}
	for _, k := range s.Equations {
		var e Equation
		e.Net = nnet.Net{Shape: nnet.Shape{Inputs: source.Inputs(s.Lags), Units: k.Units}, Weights: k.Weights}
		if k.Units < 0 || k.Units > model.MaxUnits || len(k.Weights) != e.Parameters() {
			return m, model.ErrMisfit
		}
		e.Variance, e.EDF, e.GCV, e.Damping = float64(k.Variance), float64(k.EDF), float64(k.GCV), float64(k.Damping)
		m.Equations = append(m.Equations, e)
	}
	return m, nil
}

// MemberMap rebuilds the map of a saved member of a likelihood set.
func MemberMap(source *embed.Source, lags int, units []int, weights [][]float64) (embed.Map, error) {
	s := Saved{Lags: lags}
	for c, w := range weights {
		s.Equations = append(s.Equations, savedEquation{Units: units[c], Weights: w})
	}
	m, err := s.Open(source)
	return m.Nets(), err
}
