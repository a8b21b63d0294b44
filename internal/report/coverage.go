package report

import (
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/coverage"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Coverage returns the report of a study of a known system, with its figure in colour.
func Coverage(o *coverage.Outcome) string {
	title := fmt.Sprintf("%s · %s · n=%d · %s", o.Example.Source, columnNames(o.Example.State), o.Example.Len(), data.Count(len(o.Runs), "run"))
	return Sections(Wrap(title)+"\n", tallySection(o), verdictSection(o), coverageFigure(o), Notes(coverageNotes(o)))
}

// Power returns the answer to "could these data have told?".
func Power(p *coverage.Power) string {
	if len(p.Outcomes) == 0 {
		return Sections(Summary(p.Data), Wrap(powerAnswer(p))+"\n")
	}
	own := p.Outcomes[0]
	rows := []string{"points\truns\tright verdict\tundecided\twrong\tλ covered"}
	for i, o := range p.Outcomes {
		rows = append(rows, fmt.Sprintf("%d\t%d\t%s\t%s\t%s\t%s", p.Data.Data.N*coverage.Stretches()[i], len(o.Runs),
			PercentInterval(o.Right()), Percent(o.Undecided()), Percent(o.Wrong().Estimate), Percent(o.Exponent.Coverage().Estimate)))
	}
	notes := append(coverageNotes(own), "this takes the fitted model as the truth, so it is no further evidence for the verdict; real dynamics are seldom as easy to fit")
	if e, truth := p.Data.Finding.Exponent, own.Truth.Exponent; truth < e.Lower || truth > e.Upper {
		notes = append(notes, "left to run, the model has an exponent outside the data's interval, so it imitates them poorly: trust these figures little")
	}
	return Sections(Summary(p.Data), Wrap(powerAnswer(p))+"\n", Columns(rows...), tallySection(own), Notes(notes))
}

func powerAnswer(p *coverage.Power) string {
	r := p.Data
	if len(p.Outcomes) == 0 {
		why := "These data cannot be assessed"
		if r.Finding.Condition == verdict.Trend {
			why = "These data have a trend"
		} else if r.Best != nil && r.Best.Lags == 0 {
			why = "These data show no dependence"
		}
		return why + ", so there is no model of their dynamics to simulate from."
	}
	own, kind, answer := p.Outcomes[0], "not chaotic", "Seldom."
	if own.Truth.Verdict() == verdict.Chaotic {
		kind = "chaotic"
	}
	switch power := own.Right().Estimate; {
	case r.Settings.Interval == analysis.NoInterval:
		answer = "Not without an interval."
	case power >= coverage.GoodPower:
		answer = "Yes."
	case power >= 0.3:
		answer = "Only sometimes."
	}
	text := fmt.Sprintf("Could these data have told? %s Suppose the fitted model (%s) were the truth: it is %s, with λ = %s per %s. "+
		"Series like yours would then get the right verdict %s of the time, no firm verdict %s, and the wrong one %s.",
		answer, Model(r.Best.Lags, r.Best.Units), kind, Number(own.Truth.Exponent), r.Data.Unit,
		Percent(own.Right().Estimate), Percent(own.Undecided()), Percent(own.Wrong().Estimate))
	enough := slices.IndexFunc(p.Outcomes, func(o *coverage.Outcome) bool { return o.Right().Estimate >= coverage.GoodPower })
	if enough > 0 {
		text += fmt.Sprintf(" About %d points would usually tell.", r.Data.N*coverage.Stretches()[enough])
	} else if last := len(p.Outcomes) - 1; enough < 0 && last > 0 {
		text += fmt.Sprintf(" Even %d points would often fail to tell.", r.Data.N*coverage.Stretches()[last])
	}
	return text
}

func tallySection(o *coverage.Outcome) string {
	rows := []string{"\ttruth\tmean\tcovered\tlow\thigh\tnone\twidth"}
	add := func(name string, t coverage.Tally, format func(float64) string) {
		if len(t.Intervals) > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%d\t%d\t%d\t%s", name, format(t.Truth), format(t.MeanEstimate),
				PercentInterval(t.Coverage()), t.TooLow, t.TooHigh, t.Missing, format(t.MedianWidth)))
		}
	}
	add("global λ", o.Exponent, Number)
	add("  by its SE alone", o.StandardError, Number)
	for _, l := range o.Local {
		add(fmt.Sprintf("%d-step q10", l.Horizon), l.Q10, Number)
		add(fmt.Sprintf("%d-step q90", l.Horizon), l.Q90, Number)
		add(fmt.Sprintf("%d-step positive", l.Horizon), l.PositiveFraction, Percent)
	}
	return fmt.Sprintf("Coverage of %s intervals (%s)\n", Level(o.Settings.Level), o.Settings.Interval) + Columns(rows...)
}

func verdictSection(o *coverage.Outcome) string {
	var rows []string
	for _, v := range Verdicts {
		row := VerdictLabel(v) + "\t" + PercentInterval(o.Share(v))
		switch truth := o.Truth.Verdict(); {
		case truth == verdict.CannotAssess:
		case v == truth:
			row += "  right: the power"
		case v == verdict.Chaotic:
			row += "  wrong: false alarms"
		case v == verdict.NotChaotic:
			row += "  wrong: chaos denied"
		}
		rows = append(rows, row)
	}
	return "Verdicts\n" + Columns(rows...)
}

func coverageNotes(o *coverage.Outcome) []string {
	notes := []string{"low and high count intervals wholly below or above the truth; none counts runs without an interval, which are misses too; width is the median; SE is Shintani and Linton's standard error"}
	switch {
	case math.IsNaN(o.Truth.Exponent):
		notes = append(notes, "this system has no known exponent, so nothing can be scored")
	case len(o.Local) == 0:
		notes = append(notes, "local exponents are not scored: they depend on the coordinates, and these columns are not the system's whole state in order")
	case len(o.Local[0].Q10.Intervals) < len(o.Runs):
		f := o.Truth.Frame
		flags := fmt.Sprintf("--transform %s --lags %d", f.Transform, f.Lags)
		if slices.ContainsFunc(o.Runs, func(r coverage.Run) bool { return r.Frame.Delay > f.Delay }) {
			flags += fmt.Sprintf(" --delay %d", f.Delay)
		}
		notes = append(notes, fmt.Sprintf("local exponents depend on the scale, lags and delay, so they are scored on only %d of %d runs: the rest chose others than the truth's; to score all, add %s",
			len(o.Local[0].Q10.Intervals), len(o.Runs), flags))
	}
	if i := slices.IndexFunc(o.Runs, func(r coverage.Run) bool { return r.Verdict == verdict.CannotAssess }); i >= 0 {
		notes = append(notes, fmt.Sprintf("run %d is the first that could not be assessed: %s", i+1, o.Runs[i].Reason))
	}
	return notes
}
