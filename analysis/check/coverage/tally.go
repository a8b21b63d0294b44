package coverage

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Outcome is a finished study.
type Outcome struct {
	Settings analysis.Settings
	Truth    Truth
	Runs     []Run
	// Example is the series of the first run.
	Example data.Series
	// Exponent tallies the settings' interval, and StandardError the normal
	// interval of the same level from Shintani & Linton's standard error.
	Exponent, StandardError Tally
	Local                   []LocalTallies
}

// LocalTallies score one horizon. They leave out runs that were fitted in
// another frame than the truth's, but not runs that found no dynamics at all.
type LocalTallies struct {
	Horizon                    int
	Q10, Q90, PositiveFraction Tally
}

// Tally scores the intervals for one quantity.
type Tally struct {
	Truth     float64
	Intervals []interval.Interval
	// Each interval is counted once: TooLow lies wholly below the truth, and
	// Missing lacks a limit. If the truth is unknown, only Missing is counted.
	Covered, TooLow, TooHigh, Missing int
	// MeanEstimate is over the finite estimates.
	MeanEstimate, MedianWidth float64
}

// Score tallies intervals against a truth.
func Score(truth float64, intervals []interval.Interval) Tally {
	t := Tally{Truth: truth, Intervals: intervals}
	var sum, finite float64
	var widths []float64
	for _, i := range intervals {
		switch {
		case math.IsNaN(i.Lower) || math.IsNaN(i.Upper):
			t.Missing++
		case i.Upper < truth:
			t.TooLow++
		case i.Lower > truth:
			t.TooHigh++
		case !math.IsNaN(truth):
			t.Covered++
		}
		if !math.IsNaN(i.Estimate) && !math.IsInf(i.Estimate, 0) {
			sum, finite = sum+i.Estimate, finite+1
		}
		widths = append(widths, i.Upper-i.Lower)
	}
	t.MeanEstimate, t.MedianWidth = sum/finite, math.NaN()
	if sorted := lyapunov.Sorted(widths); len(sorted) > 0 {
		t.MedianWidth = (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	}
	return t
}

// Coverage returns the share of runs that cover. A missing interval is a miss.
func (t Tally) Coverage() interval.Interval {
	if math.IsNaN(t.Truth) {
		return interval.Point(math.NaN())
	}
	return proportion(t.Covered, len(t.Intervals))
}

// proportion returns k/n with its 95% score interval (Wilson 1927).
func proportion(k, n int) interval.Interval {
	z := distuv.UnitNormal.Quantile(0.975)
	count, total := float64(k), float64(n)
	centre, half := count+z*z/2, z*math.Sqrt(count*(total-count)/total+z*z/4)
	return interval.Interval{Estimate: count / total, Lower: max(0, (centre-half)/(total+z*z)), Upper: min(1, (centre+half)/(total+z*z))}
}

// Share returns the share of runs that gave a verdict.
func (o *Outcome) Share(v verdict.Verdict) interval.Interval {
	k := 0
	for _, r := range o.Runs {
		if r.Verdict == v {
			k++
		}
	}
	return proportion(k, len(o.Runs))
}

// Right returns the share of runs with the right verdict: the power. The truth must be known.
func (o *Outcome) Right() interval.Interval { return o.Share(o.Truth.Verdict()) }

// Wrong returns the share of runs with the opposite verdict. The truth must be known.
func (o *Outcome) Wrong() interval.Interval {
	if o.Truth.Verdict() == verdict.Chaotic {
		return o.Share(verdict.NotChaotic)
	}
	return o.Share(verdict.Chaotic)
}

// Undecided returns the share of runs with no firm verdict.
func (o *Outcome) Undecided() float64 {
	return o.Share(verdict.Inconclusive).Estimate + o.Share(verdict.CannotAssess).Estimate
}

// Summarise scores runs that were made with the settings.
func Summarise(truth Truth, settings analysis.Settings, runs []Run) *Outcome {
	o := &Outcome{Settings: settings.WithDefaults(), Truth: truth, Runs: runs}
	z := distuv.UnitNormal.Quantile((1 + o.Settings.Level) / 2)
	var own, normal []interval.Interval
	for _, r := range runs {
		e, half := r.Exponent.Estimate, z*r.StandardError
		own, normal = append(own, r.Exponent), append(normal, interval.Interval{Estimate: e, Lower: e - half, Upper: e + half})
	}
	o.Exponent, o.StandardError = Score(truth.Exponent, own), Score(truth.Exponent, normal)
	none := interval.Point(math.NaN())
	for h, local := range truth.Local {
		var q10, q90, positive []interval.Interval
		for _, r := range runs {
			l := interval.LocalIntervals{Q10: none, Q90: none, PositiveFraction: none}
			if r.Frame.Lags > 0 {
				if r.Frame != truth.Frame {
					continue
				}
				l = r.Local[h]
			}
			q10, q90, positive = append(q10, l.Q10), append(q90, l.Q90), append(positive, l.PositiveFraction)
		}
		o.Local = append(o.Local, LocalTallies{o.Settings.Horizons[h], Score(local.Q10, q10), Score(local.Q90, q90), Score(local.PositiveFraction, positive)})
	}
	return o
}
