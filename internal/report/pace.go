package report

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats/scalar"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
)

// PerClock gives the exponent in the clock's own unit, if that is not the unit of the rest: "−0.0037 per day".
func PerClock(r *analysis.Result) string {
	if p := r.Pace(); p.Unit != r.Data.Unit && !math.IsNaN(p.Exponent.Estimate) {
		return Lambda(p.Exponent) + " per " + p.Unit
	}
	return ""
}

// Pace says what the exponent means in the user's time. It is empty without an exponent.
func Pace(r *analysis.Result) string {
	p := r.Pace()
	times := func(i interval.Interval) string {
		number := withLimits(i, supported(i, func(x float64) string { return strings.Replace(rough(x), "+Inf", "never", 1) }))
		if number == "1" {
			number = "1.0" // The unit is in the plural.
		}
		return number + " " + Plural(p.Unit)
	}
	var meaning string
	switch e := p.Exponent; {
	case e.Estimate > 0:
		meaning = "an error doubles in " + times(p.Doubling) + "; forecasts fail after about " + times(p.Horizon)
	case e.Upper > 0:
		meaning = "an error takes at least " + times(interval.Point(p.Doubling.Lower)) + " to double, if it ever does"
	case e.Estimate < 0 && !math.IsInf(e.Estimate, -1):
		meaning = "an error halves in about " + times(interval.Point(-math.Ln2/e.Estimate))
	}
	return Phrases("; ", PerClock(r), meaning)
}

// rough formats a time that has no interval, to two significant digits.
func rough(x float64) string {
	if x > 0 && !math.IsInf(x, 1) {
		x = scalar.Round(x, 1-int(math.Floor(math.Log10(x))))
	}
	return amount(x)
}

func paceJSON(r *analysis.Result) Object {
	if r.Best == nil {
		return nil
	}
	p := r.Pace()
	horizons := List(r.Settings.Horizons, func(steps int) float64 { return HorizonTime(r.Data, steps) * p.Length })
	return Object{{"unit", p.Unit}, {"exponent", p.Exponent}, {"doubling_time", p.Doubling}, {"forecast_horizon", p.Horizon}, {"local_horizons", Floats(horizons)}}
}
