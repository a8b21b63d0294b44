package coverage

import (
	"math"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/verdict"
)

func between(lower, upper float64) interval.Interval {
	return interval.Interval{Estimate: (lower + upper) / 2, Lower: lower, Upper: upper}
}

func TestScoreCountsEachIntervalOnce(t *testing.T) {
	got := Score(1, []interval.Interval{between(0, 2), between(math.Inf(-1), 1), between(-1, 0), between(2, 5), interval.Point(2)})
	if got.Covered != 2 || got.TooLow != 1 || got.TooHigh != 1 || got.Missing != 1 ||
		got.Coverage().Estimate != 0.4 || got.MeanEstimate != 1.5 || got.MedianWidth != 2.5 {
		t.Errorf("%+v", got)
	}
	if unknown := Score(math.NaN(), got.Intervals); unknown.Covered != 0 || !math.IsNaN(unknown.Coverage().Estimate) {
		t.Errorf("without a truth: %+v", unknown)
	}
}

// The figures are from Newcombe (1998), Statistics in Medicine 17, table II.
func TestProportionIsWilsons(t *testing.T) {
	if p := proportion(81, 263); math.Abs(p.Lower-0.2553) > 1e-4 || math.Abs(p.Upper-0.3662) > 1e-4 {
		t.Errorf("%+v", p)
	}
}

func TestLocalExponentsAreComparedWithinOneFrame(t *testing.T) {
	frame := Frame{Lags: 1, Delay: 1}
	truth := Truth{interval.Functionals{Exponent: -1, Local: []lyapunov.Summary{{Q10: 1}}}, frame}
	fitted := interval.Intervals{Exponent: between(-2, 0), Local: []interval.LocalIntervals{{Q10: between(0, 2)}}}
	o := Summarise(truth, analysis.Settings{}, []Run{
		{Verdict: verdict.NotChaotic, Intervals: fitted, Frame: frame},
		{Verdict: verdict.NotChaotic, Intervals: fitted, Frame: Frame{Lags: 2, Delay: 1}},
		{Verdict: verdict.Chaotic, Intervals: fitted, Frame: frame},
		{Intervals: interval.Intervals{Exponent: interval.Point(math.NaN())}},
	})
	if q := o.Local[0].Q10; o.Exponent.Covered != 3 || q.Covered != 2 || q.Missing != 1 || len(q.Intervals) != 3 {
		t.Errorf("global %+v, local %+v", o.Exponent, q)
	}
	if o.Right().Estimate != 0.5 || o.Wrong().Estimate != 0.25 || o.Undecided() != 0.25 {
		t.Errorf("right %v, wrong %v, undecided %v", o.Right(), o.Wrong(), o.Undecided())
	}
}
