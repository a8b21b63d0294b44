package report

import (
	"encoding/json"
	"io"

	"lyapscope/analysis"
	"lyapscope/analysis/forecast"
)

type forecastJSON struct {
	Group        string                         `json:"group,omitempty"`
	Reason       string                         `json:"reason"`
	TrainingRows int                            `json:"training_rows"`
	Scale        string                         `json:"scale"`
	Delay        int                            `json:"delay"`
	Level        float64                        `json:"level"`
	Ranking      []forecast.Method              `json:"ranking"`
	Settings     map[forecast.Method]choiceJSON `json:"settings"`
	Curve        []choiceJSON                   `json:"curve"`
	Skill        []forecastScoreJSON            `json:"skill"`
	Forecast     []predictionJSON               `json:"forecast"`
	Test         []predictionJSON               `json:"test"`
	Notes        []string                       `json:"notes"`
}

type choiceJSON struct {
	Lags       int   `json:"lags"`
	Neighbours int   `json:"neighbours,omitempty"`
	Error      Float `json:"error"`
}

type forecastScoreJSON struct {
	Horizon int                       `json:"horizon"`
	Count   int                       `json:"count"`
	Skill   map[forecast.Method]Float `json:"skill"`
	Error   map[forecast.Method]Float `json:"error"`
}

type predictionJSON struct {
	Replicate string          `json:"replicate,omitempty"`
	Column    string          `json:"column"`
	Time      string          `json:"time"`
	Horizon   int             `json:"horizon"`
	Method    forecast.Method `json:"method"`
	IntervalJSON
	Methods map[forecast.Method]IntervalJSON `json:"methods"`
}

// ForecastJSON writes a forecast as one line.
func ForecastJSON(w io.Writer, f *analysis.Forecast) error {
	out := forecastJSON{Group: f.Series.Group, Reason: f.Reason, TrainingRows: f.Split, Scale: f.Scale, Delay: f.Delay, Level: f.Level,
		Forecast: predictionsJSON(f, f.Future), Test: predictionsJSON(f, f.Test), Notes: append([]string{}, f.Notes...)}
	if f.Plan != nil {
		choice := func(c forecast.Choice) choiceJSON { return choiceJSON{c.Lags, c.Neighbours, Float(c.Error)} }
		out.Ranking, out.Settings = f.Plan.Ranking, byMethod(f.Plan.Choices, choice)
		for _, c := range f.Plan.Curve {
			out.Curve = append(out.Curve, choice(c))
		}
	}
	float := func(x float64) Float { return Float(x) }
	for _, s := range f.Scores {
		out.Skill = append(out.Skill, forecastScoreJSON{s.Horizon, s.Count, byMethod(s.Skill, float), byMethod(s.Error, float)})
	}
	return json.NewEncoder(w).Encode(out)
}

func predictionsJSON(f *analysis.Forecast, predictions []analysis.Prediction) []predictionJSON {
	out := make([]predictionJSON, len(predictions))
	for i, p := range predictions {
		methods := byMethod(p.By, func(v analysis.Predicted) IntervalJSON {
			return IntervalJSON{Float(v.Estimate), Float(v.Lower), Float(v.Upper)}
		})
		out[i] = predictionJSON{Column: f.Series.State[p.Column].Name, Time: f.Series.Clock.Label(p.Tick), Horizon: p.Horizon,
			Method: p.Method, IntervalJSON: methods[p.Method], Methods: methods}
		if len(f.Series.Replicates) > 0 {
			out[i].Replicate = f.Series.Replicates[f.Replicate(p.Origin)].Name
		}
	}
	return out
}

func byMethod[T, J any](values [forecast.Methods]T, convert func(T) J) map[forecast.Method]J {
	out := map[forecast.Method]J{}
	for m := range forecast.Methods {
		out[m] = convert(values[m])
	}
	return out
}
