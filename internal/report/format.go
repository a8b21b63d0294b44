// Package report prints analyses as text and JSON.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats/scalar"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/prepare"
)

// Number formats an exponent: two decimals, but three significant digits for a large one and two for a
// small one, so that a limit near zero keeps its sign.
func Number(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "n/a"
	case math.IsInf(x, 0):
		return strings.ToLower(fmt.Sprint(x))
	case size == 0:
		return "0"
	case size >= 1e5 || size < 1e-4:
		return strconv.FormatFloat(x, 'e', 1, 64)
	case size >= 10:
		return amount(x)
	}
	return strconv.FormatFloat(x, 'f', max(2, 1-int(math.Floor(math.Log10(size)))), 64)
}

// Significant formats a size to three significant digits.
func Significant(x float64) string { return strconv.FormatFloat(x, 'g', 3, 64) }

// Percent formats a fraction.
func Percent(x float64) string {
	if math.IsNaN(x) {
		return "n/a"
	}
	return strings.Replace(fmt.Sprintf("%.0f%%", 100*x), "-0%", "0%", 1)
}

// Interval formats an exponent with its limits: "-0.13 [-0.23, -0.02]".
func Interval(i interval.Interval) string { return withLimits(i, supported(i, Number)) }

// supported returns a format with the digits that an interval supports: to the second of its shorter side, but
// with one at least, so that a limit near zero keeps its sign. Without a finite side it returns the usual one.
func supported(i interval.Interval, usual func(float64) string) func(float64) string {
	side := math.Inf(1)
	for _, s := range []float64{i.Estimate - i.Lower, i.Upper - i.Estimate} {
		// An estimate at or next to a limit says nothing of the precision.
		if s > (i.Upper-i.Lower)/20 || s > 0 && math.IsInf(i.Upper-i.Lower, 1) {
			side = min(side, s)
		}
	}
	return func(x float64) string {
		size := math.Abs(x)
		if math.IsInf(side, 1) || !(size >= 1e-4 && size < 1e7) {
			return usual(x)
		}
		decimals := min(max(1-int(math.Floor(math.Log10(side))), -int(math.Floor(math.Log10(size)))), 6)
		return strconv.FormatFloat(scalar.Round(x, decimals), 'f', max(0, decimals), 64)
	}
}

// Lambda states the global exponent: "λ = 0.31 [0.22, 0.40]" or, if the data
// give only an upper bound, "λ < -0.52".
func Lambda(i interval.Interval) string {
	text := Interval(i)
	if strings.HasPrefix(text, "<") {
		return "λ " + text
	}
	return "λ = " + text
}

// Stated reports whether an exponent has a value, or at least an upper bound, to state.
func Stated(i interval.Interval) bool {
	return !math.IsNaN(i.Estimate) && (!math.IsInf(i.Estimate, -1) || !math.IsNaN(i.Upper))
}

// Limits formats an interval without its estimate.
func Limits(i interval.Interval) string {
	return "[" + supported(i, Number)(i.Lower) + ", " + supported(i, Number)(i.Upper) + "]"
}

// Support formats the probability that a series is chaotic, never as a certainty.
func Support(x float64) string {
	switch {
	case x > 0.99:
		return ">0.99"
	case x < 0.01:
		return "<0.01"
	}
	return Probability(x)
}

// Probability formats a p-value.
func Probability(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return Number(p)
}

// Thinned says which rows of an oversampled series were used.
func Thinned(p *prepare.Data) string { return fmt.Sprintf("thinned to 1 row in %d", p.Thinning) }

// PercentInterval formats a fraction with its limits.
func PercentInterval(i interval.Interval) string { return withLimits(i, Percent) }

func withLimits(i interval.Interval, format func(float64) string) string {
	if math.IsInf(i.Estimate, -1) && !math.IsNaN(i.Upper) && !math.IsInf(i.Upper, 0) {
		return "< " + format(i.Upper)
	}
	if math.IsInf(i.Estimate, -1) || math.IsNaN(i.Lower) && math.IsNaN(i.Upper) {
		return format(i.Estimate)
	}
	return fmt.Sprintf("%s [%s, %s]", format(i.Estimate), format(i.Lower), format(i.Upper))
}

// Join formats each item, and puts a separator between them.
func Join[T any](items []T, separator string, format func(T) string) string {
	return strings.Join(List(items, format), separator)
}

// Level formats a confidence level: "95%".
func Level(level float64) string { return fmt.Sprintf("%.4g%%", 100*level) }
