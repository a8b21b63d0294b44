package report

import (
	"bytes"
	"encoding/json"
	"io"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
)

type comparedSeriesJSON struct {
	ID       string           `json:"id"`
	Label    string           `json:"label"`
	Verdict  analysis.Verdict `json:"verdict"`
	Unit     string           `json:"unit"`
	Exponent IntervalJSON     `json:"exponent"`
	Local    []summaryJSON    `json:"local"`
	Fit      json.RawMessage  `json:"fit"`
}

type summaryJSON struct {
	Horizon          int          `json:"horizon"`
	Q10              IntervalJSON `json:"q10"`
	Q90              IntervalJSON `json:"q90"`
	PositiveFraction IntervalJSON `json:"positive_fraction"`
}

func newSummaryJSON(horizon int, all compare.Intervals) summaryJSON {
	return summaryJSON{horizon, NewIntervalJSON(all[compare.Q10]), NewIntervalJSON(all[compare.Q90]), NewIntervalJSON(all[compare.PositiveFraction])}
}

type differenceJSON struct {
	A        string                `json:"a"`
	B        string                `json:"b"`
	Unit     string                `json:"unit,omitempty"`
	Refused  string                `json:"refused,omitempty"`
	Exponent IntervalJSON          `json:"exponent"`
	Local    []localDifferenceJSON `json:"local"`
}

type localDifferenceJSON struct {
	summaryJSON
	Refused      string         `json:"refused,omitempty"`
	StateRefused string         `json:"state_refused,omitempty"`
	State        []stateBinJSON `json:"state"`
	Notes        []string       `json:"notes"`
}

type stateBinJSON struct {
	From       float64       `json:"from"`
	To         float64       `json:"to"`
	A          statePartJSON `json:"a"`
	B          statePartJSON `json:"b"`
	Difference IntervalJSON  `json:"difference"`
	Differs    bool          `json:"differs"`
}

type statePartJSON struct {
	Low  Float `json:"low"`
	High Float `json:"high"`
	Mean Float `json:"mean"`
}

func newLocalDifferenceJSON(p compare.Pair) localDifferenceJSON {
	part := func(p compare.Part) statePartJSON { return statePartJSON{Float(p.Low), Float(p.High), Float(p.Mean)} }
	out := localDifferenceJSON{newSummaryJSON(p.A.Horizon, p.Difference), p.LocalRefusal, p.StateRefusal, []stateBinJSON{}, append([]string{}, p.Notes...)}
	for _, b := range p.Bins {
		out.State = append(out.State, stateBinJSON{b.From, b.To, part(b.A), part(b.B), NewIntervalJSON(b.Difference), compare.Differs(b.Difference)})
	}
	return out
}

// ComparisonJSON writes the comparisons at each horizon as one line.
func ComparisonJSON(w io.Writer, horizons []*compare.Comparison) error {
	out := struct {
		Level       float64              `json:"level"`
		Series      []comparedSeriesJSON `json:"series"`
		Differences []differenceJSON     `json:"differences"`
	}{Level: horizons[0].Level}
	for i, s := range horizons[0].Series {
		var fit bytes.Buffer
		if err := JSON(&fit, s.Result); err != nil {
			return err
		}
		series := comparedSeriesJSON{s.Letter, s.Label, s.Result.Finding.Verdict, s.Unit, NewIntervalJSON(s.Intervals[compare.Exponent]), nil, fit.Bytes()}
		for _, c := range horizons {
			series.Local = append(series.Local, newSummaryJSON(c.Series[i].Horizon, c.Series[i].Intervals))
		}
		out.Series = append(out.Series, series)
	}
	for i, p := range horizons[0].Pairs {
		d := differenceJSON{A: p.A.Letter, B: p.B.Letter, Refused: p.Refusal, Exponent: NewIntervalJSON(p.Difference[compare.Exponent])}
		if p.Refusal == "" {
			d.Unit = p.A.Unit
		}
		for _, c := range horizons {
			d.Local = append(d.Local, newLocalDifferenceJSON(c.Pairs[i]))
		}
		out.Differences = append(out.Differences, d)
	}
	return json.NewEncoder(w).Encode(out)
}
