package effects

import (
	"math"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// drivenPair has x' = 0.5x − 0.03y + 2d + e and y' = −0.4y + 3x² + e, in units that differ.
func drivenPair(t *testing.T, s analysis.Settings) *Matrix {
	t.Helper()
	const n = 400
	x, y, d, rng := make([]float64, n), make([]float64, n), make([]float64, n), work.Seed(1).Stream()
	for i := range n - 1 {
		d[i] = 0.2 * rng.NormFloat64()
		x[i+1], y[i+1] = 0.5*x[i]-0.03*y[i]+2*d[i]+0.1*rng.NormFloat64(), -0.4*y[i]+3*x[i]*x[i]+0.1*rng.NormFloat64()
	}
	s.Lags = analysis.Range{Min: 1, Max: 1, Given: true}
	r, err := analysis.Run(t.Context(), data.Series{State: []data.Column{{Name: "x", Values: x}, {Name: "y", Values: y}}, Covariates: []data.Column{{Name: "d", Values: d}}}, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Of(r)
}

func TestEffectsAreTheDerivativesOfTheEquations(t *testing.T) {
	m := drivenPair(t, analysis.Settings{})
	x, xOnY := m.Data.State[0].Values, Effect{On: 1, Of: 0}
	means := m.Means()
	for i, want := range []float64{0.5, -0.03, 2, 6 * m.Data.Source.State[0].Mean, -0.4, 0} {
		if got := means[i]; got.Lower > want || got.Upper < want || math.Abs(got.Estimate-want) > 0.08 {
			t.Errorf("%v: got %v, want %g", m.All()[i], got, want)
		}
	}
	course, covered := m.Courses([]Effect{xOnY})[0], 0
	for i, row := range course.Rows {
		if course.Lower[i] <= 6*x[row] && 6*x[row] <= course.Upper[i] {
			covered++
		}
		if math.Abs(x[row]) < 0.8 && math.Abs(course.Estimate[i]-6*x[row]) > 0.5 {
			t.Fatalf("row %d: got %g, want %g", row, course.Estimate[i], 6*x[row])
		}
	}
	if 10*covered < 8*len(course.Rows) {
		t.Errorf("the band covers %d of %d", covered, len(course.Rows))
	}
	curve := m.Responses(xOnY.Of)[xOnY.On]
	for i, at := range curve.X {
		if want := 3*at*at - 0.4*m.Data.Source.State[1].Mean; math.Abs(curve.Estimate[i]-want) > 0.15 {
			t.Errorf("the response at %g is %g, want %g", at, curve.Estimate[i], want)
		}
	}
	file, err := saved.Save(m.Result)
	if err != nil {
		t.Fatal(err)
	}
	opened, err := saved.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, again := range Of(opened).Means() {
		if math.Abs(again.Lower-means[i].Lower) > 1e-6 {
			t.Errorf("a saved run has %v for %v", again, means[i])
		}
	}
}

func TestEachMethodGivesItsOwnLimits(t *testing.T) {
	for method, limited := range map[analysis.Method]bool{analysis.Likelihood: true, analysis.NoInterval: false} {
		got := drivenPair(t, analysis.Settings{Interval: method, Units: analysis.Range{Min: 2, Max: 2, Given: true}}).Means()[2]
		if math.Abs(got.Estimate-2) > 0.1 || (got.Lower < 2 && 2 < got.Upper) != limited {
			t.Errorf("%s: got %v", method, got)
		}
	}
}
