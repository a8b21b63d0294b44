package report

import (
	"encoding/json"
	"io"

	"lyapscope/analysis"
	"lyapscope/analysis/coverage"
	"lyapscope/data"
)

type studyJSON struct {
	N             int                               `json:"n"`
	Interval      analysis.Method                   `json:"interval"`
	Level         float64                           `json:"level"`
	Exponent      tallyJSON                         `json:"exponent"`
	StandardError tallyJSON                         `json:"standard_error"`
	Local         []horizonJSON[tallyJSON]          `json:"local"`
	Verdicts      map[analysis.Verdict]IntervalJSON `json:"verdicts"`
	Right         *IntervalJSON                     `json:"right"`
	Wrong         *IntervalJSON                     `json:"wrong"`
	Runs          []studyRunJSON                    `json:"runs"`
}

type horizonJSON[T tallyJSON | IntervalJSON] struct {
	Horizon          int `json:"horizon"`
	Q10              T   `json:"q10"`
	Q90              T   `json:"q90"`
	PositiveFraction T   `json:"positive_fraction"`
}

type tallyJSON struct {
	Truth        Float        `json:"truth"`
	MeanEstimate Float        `json:"mean_estimate"`
	Coverage     IntervalJSON `json:"coverage"`
	Scored       int          `json:"scored"`
	TooLow       int          `json:"too_low"`
	TooHigh      int          `json:"too_high"`
	NoInterval   int          `json:"no_interval"`
	MedianWidth  Float        `json:"median_width"`
}

type studyRunJSON struct {
	Run           int                         `json:"run"`
	Verdict       analysis.Verdict            `json:"verdict"`
	Reason        string                      `json:"reason"`
	Support       Float                       `json:"support"`
	Transform     data.Transform              `json:"transform,omitempty"`
	Lags          int                         `json:"lags"`
	Delay         int                         `json:"delay,omitempty"`
	Exponent      IntervalJSON                `json:"exponent"`
	StandardError Float                       `json:"standard_error"`
	Local         []horizonJSON[IntervalJSON] `json:"local"`
}

// CoverageJSON writes a study of a known system as one line.
func CoverageJSON(w io.Writer, o *coverage.Outcome) error {
	return json.NewEncoder(w).Encode(newStudyJSON(o, o.Example.Len()))
}

// PowerJSON writes the studies of a fitted model as one line.
func PowerJSON(w io.Writer, p *coverage.Power) error {
	f, studies := p.Data.Finding, []studyJSON{}
	for i, o := range p.Outcomes {
		studies = append(studies, newStudyJSON(o, p.Data.Data.N*coverage.Stretches()[i]))
	}
	return json.NewEncoder(w).Encode(struct {
		Verdict  analysis.Verdict `json:"verdict"`
		Reason   string           `json:"reason"`
		Exponent IntervalJSON     `json:"exponent"`
		Answer   string           `json:"answer"`
		Studies  []studyJSON      `json:"studies"`
	}{f.Verdict, f.Reason, NewIntervalJSON(f.Exponent), powerAnswer(p), studies})
}

func newStudyJSON(o *coverage.Outcome, n int) studyJSON {
	tally := func(t coverage.Tally) tallyJSON {
		return tallyJSON{Float(t.Truth), Float(t.MeanEstimate), NewIntervalJSON(t.Coverage()), len(t.Intervals), t.TooLow, t.TooHigh, t.Missing, Float(t.MedianWidth)}
	}
	out := studyJSON{N: n, Interval: o.Settings.Interval, Level: o.Settings.Level, Exponent: tally(o.Exponent), StandardError: tally(o.StandardError),
		Local: []horizonJSON[tallyJSON]{}, Verdicts: map[analysis.Verdict]IntervalJSON{}}
	for v := analysis.CannotAssess; v <= analysis.Chaotic; v++ {
		out.Verdicts[v] = NewIntervalJSON(o.Share(v))
	}
	if o.Truth.Verdict() != analysis.CannotAssess {
		right, wrong := NewIntervalJSON(o.Right()), NewIntervalJSON(o.Wrong())
		out.Right, out.Wrong = &right, &wrong
	}
	for _, l := range o.Local {
		out.Local = append(out.Local, horizonJSON[tallyJSON]{l.Horizon, tally(l.Q10), tally(l.Q90), tally(l.PositiveFraction)})
	}
	for i, r := range o.Runs {
		local := []horizonJSON[IntervalJSON]{}
		for _, l := range r.Local {
			local = append(local, horizonJSON[IntervalJSON]{l.Horizon, NewIntervalJSON(l.Q10), NewIntervalJSON(l.Q90), NewIntervalJSON(l.PositiveFraction)})
		}
		out.Runs = append(out.Runs, studyRunJSON{i + 1, r.Verdict, r.Reason, Float(r.Support), r.Frame.Transform, r.Frame.Lags, r.Frame.Delay,
			NewIntervalJSON(r.Exponent), Float(r.StandardError), local})
	}
	return out
}
