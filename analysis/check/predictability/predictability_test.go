package predictability

import (
	"math"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/data/system"
)

func TestLargeExponentsPrecedeLargeErrorsInNoisyChaos(t *testing.T) {
	for _, name := range []string{"ikeda", "henon"} {
		series := fixture.Simulate(t, name, system.Options{N: 300, Seed: 1, Noise: new(0.01)}).Series
		e := ForecastErrors(analyse(t, series, analysis.Settings{Interval: analysis.NoInterval, Lags: analysis.Range{Min: 1, Max: 2, Given: true}, Units: analysis.Range{Min: 0, Max: 6, Given: true}}), 0)
		if e.Answer != Linked {
			t.Errorf("%s: %v, ratio %g, correlation %v", name, e.Answer, e.Ratio, e.Correlation)
		}
	}
}

func TestLinearSeriesHasEvenExponentsAndKnownErrors(t *testing.T) {
	const slope = 0.7
	x := fixture.Autoregression(600, 1, 3, func(_ int, past []float64) float64 { return slope * past[0] })
	x[300] = math.NaN()
	for _, method := range []analysis.Method{analysis.Calibrated, analysis.Likelihood} {
		r := analyse(t, fixture.Scalar(x), analysis.Settings{Interval: method, Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 0, Max: 0, Given: true}})
		e, l := ForecastErrors(r, 0), r.Best.Local[0]
		if e.Answer != EvenExponents {
			t.Errorf("answer %v", e.Answer)
		}
		band, _ := r.Band(0)
		squares := 0.0
		for row, v := range l.Values {
			if unforecast := math.IsNaN(v) || row == 0 || row == 301; unforecast != math.IsNaN(e.Errors[row]) || math.IsNaN(v) != math.IsNaN(band.Lower[row]) {
				t.Fatalf("row %d: exponent %g, error %g, limit %g", row, v, e.Errors[row], band.Lower[row])
			}
			if !math.IsNaN(e.Errors[row]) {
				squares += e.Errors[row] * e.Errors[row]
			}
		}
		fixture.Near(t, "mean square error", squares/float64(l.Count-2), 1-math.Pow(slope, 10), 0.08)
		if lower, upper := band.Lower[50], band.Upper[50]; !(lower < math.Log(slope) && math.Log(slope) < upper && upper-lower < 0.4) {
			t.Errorf("%v band [%g, %g], want a narrow one about %g", method, lower, upper, math.Log(slope))
		}
	}
}

func TestSpareLagsLeaveLocalQuantitiesAlone(t *testing.T) {
	x := fixture.Autoregression(3000, 1, 3, func(_ int, past []float64) float64 { return 0.5 * past[0] })
	r := analyse(t, fixture.Scalar(x), analysis.Settings{Interval: analysis.NoInterval, Lags: analysis.Range{Min: 6, Max: 6, Given: true}, Units: analysis.Range{Given: true}})
	l := r.Best.Local[0]
	if r.Best.Lags != 6 || l.PositiveFraction != 0 {
		t.Errorf("%d lags, and a share of %g positive", r.Best.Lags, l.PositiveFraction)
	}
	fixture.Near(t, "amplification", l.Amplification[100], 1+0.25+0.25*0.25+0.25*0.25*0.25, 0.05)
}

func TestSeasonsFollowTheCalendar(t *testing.T) {
	values := make([]float64, 40)
	for row := range values {
		values[row] = float64((row+2)%4 + 1)
	}
	series := fixture.Scalar(values)
	series.Clock = data.Clock{Start: 1950.5, Step: 0.25, Calendar: data.Quarters}
	r := &analysis.Result{Data: &prepare.Data{Series: series}, Best: &analysis.Fit{Local: []analysis.Local{{Values: values}}}}
	phases := BySeason(r, 0)
	if len(phases) != 4 {
		t.Fatalf("%d parts, want 4", len(phases))
	}
	for i, p := range phases {
		if p.Name != "Q"+string(rune('1'+i)) || p.Q10 != float64(i+1) || p.Q90 != p.Q10 {
			t.Errorf("part %d is %+v", i, p)
		}
	}
}

func analyse(t *testing.T, series data.Series, s analysis.Settings) *analysis.Result {
	return fixture.Must(analysis.Run(t.Context(), series, s, nil))
}
