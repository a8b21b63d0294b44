package report

import (
	"io"

	"lyapscope/analysis/coverage"
	"lyapscope/analysis/verdict"
)

// CoverageJSON writes a study of a known system as one line.
func CoverageJSON(w io.Writer, o *coverage.Outcome) error {
	return studyJSON(o, o.Example.Len()).Write(w)
}

// PowerJSON writes the studies of a fitted model as one line.
func PowerJSON(w io.Writer, p *coverage.Power) error {
	f, studies := p.Data.Finding, []Object{}
	for i, o := range p.Outcomes {
		studies = append(studies, studyJSON(o, p.Data.Data.N*coverage.Stretches()[i]))
	}
	return Object{{"verdict", f.Verdict}, {"reason", f.Reason}, {"exponent", f.Exponent}, {"answer", powerAnswer(p)}, {"studies", studies}}.Write(w)
}

func studyJSON(o *coverage.Outcome, n int) Object {
	var right, wrong Object
	if o.Truth.Verdict() != verdict.CannotAssess {
		right, wrong = IntervalJSON(o.Right()), IntervalJSON(o.Wrong())
	}
	verdicts := map[verdict.Verdict]Object{}
	for _, v := range Verdicts {
		verdicts[v] = IntervalJSON(o.Share(v))
	}
	local := []Object{}
	for _, l := range o.Local {
		local = append(local, horizonJSON(l.Horizon, tallyJSON(l.Q10), tallyJSON(l.Q90), tallyJSON(l.PositiveFraction)))
	}
	var runs []Object
	for i, r := range o.Runs {
		local := []Object{}
		for _, l := range r.Local {
			local = append(local, horizonJSON(l.Horizon, l.Q10, l.Q90, l.PositiveFraction))
		}
		runs = append(runs, Object{{"run", i + 1}, {"verdict", r.Verdict}, {"reason", r.Reason}, {"support", r.Support},
			{"transform", Optional(r.Frame.Transform)}, {"lags", r.Frame.Lags}, {"delay", Optional(r.Frame.Delay)},
			{"exponent", r.Exponent}, {"standard_error", r.StandardError}, {"local", local}})
	}
	return Object{{"n", n}, {"interval", o.Settings.Interval}, {"level", o.Settings.Level}, {"exponent", tallyJSON(o.Exponent)},
		{"standard_error", tallyJSON(o.StandardError)}, {"local", local}, {"verdicts", verdicts}, {"right", right}, {"wrong", wrong}, {"runs", runs}}
}

func tallyJSON(t coverage.Tally) Object {
	return Object{{"truth", t.Truth}, {"mean_estimate", t.MeanEstimate}, {"coverage", t.Coverage()}, {"scored", len(t.Intervals)},
		{"too_low", t.TooLow}, {"too_high", t.TooHigh}, {"no_interval", t.Missing}, {"median_width", t.MedianWidth}}
}
