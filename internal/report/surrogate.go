package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"lyapscope/analysis"
	"lyapscope/data"
)

// SurrogateAnswer returns the test's headline, and paragraphs that say what it means.
func SurrogateAnswer(r *analysis.Result, t *analysis.SurrogateTest) (headline string, meaning []string) {
	c, noise := t.Columns[t.Telling], "coloured noise"
	if math.IsNaN(t.P) {
		return "CANNOT ASSESS", []string{Sentence(c.Reason)}
	}
	others := "a trend, a changing variance or a season that was not declared"
	if r.Settings.Season > 0 {
		noise, others = "seasonal coloured noise", "a trend or a changing variance"
	}
	p := fmt.Sprintf("  p = %.3g", t.P)
	if t.Rejected {
		return "NONLINEAR" + p, []string{
			fmt.Sprintf("Would %s look the same? No: similar pasts forecast this series better than they forecast noise with the same values and autocorrelations.", noise),
			fmt.Sprintf("That shows nonlinearity, not chaos. A noisy cycle can give the same result, as can %s.", others),
		}
	}
	return "COULD BE COLOURED NOISE" + p, []string{
		fmt.Sprintf("Would %s look the same? It could: similar pasts do not forecast this series clearly better than they forecast noise with the same values and autocorrelations.", noise),
		"That does not prove the series linear. A short or noisy record can hide nonlinearity, and even chaos.",
	}
}

// SurrogateTable sets each column's gain beside its surrogates'.
func SurrogateTable(t *analysis.SurrogateTest) string {
	rows := []string{"Column\tp\tGain\tNoise's\tLags"}
	for _, c := range t.Columns {
		if c.Reason == "" {
			rows = append(rows, fmt.Sprintf("%s\t%.3g\t%s\t%s\t%d", data.Printable(c.Name), c.P, Percent(c.Gain), Percent(c.Usual), c.Lags))
		}
	}
	return Columns(rows...)
}

// SurrogateNotes returns the test's notes, and why any column was passed over.
func SurrogateNotes(t *analysis.SurrogateTest) []string {
	notes := append([]string{}, t.Notes...)
	for _, c := range t.Columns {
		if c.Reason != "" && !math.IsNaN(t.P) {
			notes = append(notes, fmt.Sprintf("column %s was not tested: %s", c.Name, c.Reason))
		}
	}
	return notes
}

// Surrogate returns the report of a surrogate test.
func Surrogate(r *analysis.Result, t *analysis.SurrogateTest) string {
	// The test uses ranks, so the scale of a fit is no part of its subject.
	subject := *r.Data
	subject.Transform = data.Identity
	headline, meaning := SurrogateAnswer(r, t)
	answer := Wrap(Subject(&subject)) + "\n" + headline + "\n" + join(meaning, "\n", Wrap) + "\n"
	if math.IsNaN(t.P) {
		return answer
	}
	key := fmt.Sprintf("The gain is the share of a linear forecast's squared error that similar pasts remove; noise's is the mean of %d surrogates.", len(t.Columns[t.Telling].Scores))
	return Sections(answer, SurrogateTable(t), Wrap(key)+"\n", Notes(SurrogateNotes(t)))
}

type surrogateJSON struct {
	Group    string                `json:"group,omitempty"`
	N        int                   `json:"n"`
	P        Float                 `json:"p_value"`
	Rejected *bool                 `json:"rejected"`
	Reason   string                `json:"reason"`
	Size     float64               `json:"size"`
	Seasonal bool                  `json:"seasonal"`
	Columns  []surrogateColumnJSON `json:"columns"`
	Notes    []string              `json:"notes"`
}

type surrogateColumnJSON struct {
	Name       string `json:"name"`
	Reason     string `json:"reason,omitempty"`
	P          Float  `json:"p_value"`
	Score      Float  `json:"score"`
	Gain       Float  `json:"gain"`
	Usual      Float  `json:"surrogate_gain"`
	Lags       int    `json:"lags"`
	Order      int    `json:"order"`
	Forecasts  int    `json:"forecasts"`
	Surrogates int    `json:"surrogates"`
}

// SurrogateJSON writes a surrogate test as one line.
func SurrogateJSON(w io.Writer, r *analysis.Result, t *analysis.SurrogateTest) error {
	_, meaning := SurrogateAnswer(r, t)
	out := surrogateJSON{Group: r.Data.Series.Group, N: r.Data.N, P: Float(t.P), Reason: join(meaning, " ", Sentence),
		Size: t.Size, Seasonal: r.Settings.Season > 0, Notes: SurrogateNotes(t)}
	if !math.IsNaN(t.P) {
		out.Rejected = &t.Rejected
	}
	for _, c := range t.Columns {
		out.Columns = append(out.Columns, surrogateColumnJSON{c.Name, c.Reason, Float(c.P), Float(c.Score), Float(c.Gain), Float(c.Usual), c.Lags, c.Order, c.Forecasts, len(c.Scores)})
	}
	return json.NewEncoder(w).Encode(out)
}
