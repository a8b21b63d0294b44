package susceptible

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// epidemic has biennial outbreaks, rising births, and a reporting rate that
// drifts from 10% to 20%.
func epidemic(n int) (cases, births, level, rate []float64) {
	before := 0.0
	for t := range n {
		s, b, r := 900*math.Sin(float64(t)*math.Pi/4)+200*math.Sin(float64(t)), 1000+2*float64(t), 0.1+0.1*float64(t)/float64(n)
		cases, births, level, rate = append(cases, r*(before+b-s)), append(births, b), append(level, s), append(rate, r)
		before = s
	}
	return cases, births, level, rate
}

func TestRecoversSusceptiblesAndADriftingReportingRate(t *testing.T) {
	cases, births, level, rate := epidemic(160)
	r, err := Reconstruct(cases, births, []data.Span{{End: 160}}, 40)
	if err != nil {
		t.Fatal(err)
	}
	if c := stat.Correlation(r.Level, level, nil); c < 0.99 {
		t.Errorf("correlation with the true level is %.3f", c)
	}
	for row := 1; row < 160; row++ {
		if balance := r.Level[row-1] + births[row] - r.Infections[row]*cases[row]; math.Abs(balance-r.Level[row]) > 1e-6 {
			t.Fatalf("row %d: level %v, but the balance gives %v", row, r.Level[row], balance)
		}
		if got := r.Infections[row] * rate[row]; math.Abs(got-1) > 0.05 {
			t.Fatalf("row %d: ρ is %.2f times the truth", row, got)
		}
	}
}

func TestShortGapsAreBridgedAndLongOnesSplit(t *testing.T) {
	cases, births, _, _ := epidemic(160)
	for _, row := range []int{30, 80, 81, 82, 83} {
		cases[row] = math.NaN()
	}
	r, err := Reconstruct(cases, births, []data.Span{{End: 160}}, 40)
	if err != nil {
		t.Fatal(err)
	}
	for row, s := range r.Level {
		if math.IsNaN(s) != (row >= 80 && row <= 83) {
			t.Errorf("row %d has level %v", row, s)
		}
	}
}

func TestNoCasesOrNoBirthsIsAnError(t *testing.T) {
	none, some := make([]float64, 40), slices.Repeat([]float64{3}, 40)
	for _, pair := range [][2][]float64{{none, some}, {some, none}} {
		if _, err := Reconstruct(pair[0], pair[1], []data.Span{{End: 40}}, 40); !errors.Is(err, ErrNoBalance) {
			t.Errorf("got %v", err)
		}
	}
}
