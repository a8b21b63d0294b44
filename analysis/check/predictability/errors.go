package predictability

import (
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
)

// Errors asks whether large local exponents precede large forecast errors.
type Errors struct {
	Answer Answer
	// Errors has, for each row, the error at the end of its window, in standard
	// deviations of the series, or NaN. The forecast is iterated from one step
	// earlier, so that it makes at that row the error whose growth the exponent gives.
	Errors []float64
	// Ratio is the root mean square error after the top fifth of the local
	// exponents, over that after the rest.
	Ratio float64
	// Correlation is of ranks. Its limits count the overlapping windows as only
	// Independent ones.
	Correlation interval.Interval
	Independent float64
}

// Answer says whether large local exponents precede large forecast errors.
type Answer int

// The answers.
const (
	TooFewWindows Answer = iota
	EvenExponents
	LinkUnclear
	NoLink
	Linked
)

func (a Answer) String() string {
	return [...]string{"too_few_windows", "no_variation", "unclear", "no", "yes"}[a]
}

// MarshalText writes the answer's name.
func (a Answer) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// ForecastErrors sets the best model's forecast errors at the h-th horizon
// against its local exponents. Both come from the rows that it was fitted to.
func ForecastErrors(r *analysis.Result, h int) Errors {
	const fewestWindows, fewestIndependent, negligible = 20, 8, 0.1
	l, d := r.Best.Local[h], r.Best.Model.Design()
	out := Errors{Errors: d.ByTime(d.ForecastErrors(r.Best.Model.Map(), l.Horizon+1), d.Delay),
		Ratio: math.NaN(), Correlation: interval.Point(math.NaN()), Independent: math.NaN()}
	l.Values = slices.Clone(l.Values)
	for row, e := range out.Errors {
		if math.IsNaN(e) {
			l.Values[row] = e
		}
	}
	if l.Summary = lyapunov.Summarise(l.Values); l.Count < fewestWindows {
		return out
	}
	top := l.TopFifth()
	if len(top) == 0 {
		out.Answer = EvenExponents
		return out
	}
	var exponents, errors []float64
	var topSquares, allSquares float64
	for row, v := range l.Values {
		if e := out.Errors[row]; !math.IsNaN(v) {
			exponents, errors, allSquares = append(exponents, v), append(errors, e), allSquares+e*e
		}
	}
	for _, row := range top {
		topSquares += out.Errors[row] * out.Errors[row]
	}
	out.Ratio = math.Sqrt(topSquares / float64(len(top)) / ((allSquares - topSquares) / float64(len(errors)-len(top))))
	reach := (2*l.Horizon + r.Best.Lags + 8) * r.Data.Delay / r.Data.Thinning / d.OriginStride(l.Horizon+1)
	out.Correlation, out.Independent = interval.RankCorrelation(exponents, errors, reach, r.Settings.Level)
	switch {
	case !(out.Independent >= fewestIndependent):
		out.Correlation = interval.Point(out.Correlation.Estimate)
	case out.Correlation.Lower > 0 && out.Ratio > 1:
		out.Answer = Linked
	case out.Correlation.Upper < negligible:
		out.Answer = NoLink
	default:
		out.Answer = LinkUnclear
	}
	return out
}
