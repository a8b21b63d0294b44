package drivers

import (
	"math"
	"math/rand/v2"
	"testing"

	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

// step gives the next y and x from their pasts, the latest first.
type step func(y, x []float64, t float64, e func() float64) (float64, float64)

func tested(t *testing.T, n int, seed uint64, f step) Driver {
	rng, y, x := rand.New(rand.NewPCG(seed, 9)), []float64{0.4, 0.3, 0.2}, []float64{0.2, 0.3, 0.4}
	s := data.Series{State: []data.Column{{Name: "y"}}, Covariates: []data.Column{{Name: "x"}}}
	for i := range n + 100 {
		a, b := f(y, x, float64(i), rng.NormFloat64)
		if y, x = []float64{a, y[0], y[1]}, []float64{b, x[0], x[1]}; i >= 100 {
			s.State[0].Values, s.Covariates[0].Values = append(s.State[0].Values, a), append(s.Covariates[0].Values, b)
		}
	}
	all, _, err := Of(t.Context(), fixture.Must(prepare.Scales(s, prepare.Options{Transform: data.Identity, Delay: 1}))[0], 0, 0.95, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	return all[0]
}

// With 100 series, a true rate of 5% gives over 12 alarms once in 700 times.
func TestBystandersRaiseFewAlarms(t *testing.T) {
	for name, f := range map[string]step{
		"two random walks": func(y, x []float64, _ float64, e func() float64) (_, _ float64) { return y[0] + e(), x[0] + e() },
		"a shared trend": func(y, x []float64, t float64, e func() float64) (_, _ float64) {
			return 0.4*y[0] + t*t/9000 + e(), 0.5*x[0] + t/50 + e()
		},
		"a shared, sharp season": func(y, _ []float64, t float64, e func() float64) (_, _ float64) {
			season := math.Exp(math.Sin(t / 2.17))
			return 0.3*y[0] + 2*season + e(), 3*season + 0.3*e()
		},
		"a follower of chaos": func(y, x []float64, _ float64, e func() float64) (_, _ float64) {
			return 2.6*math.Sin(y[0]) + 0.4*math.Cos(2*y[0]) + 0.1*e(), 0.3*x[0] + y[0]*y[0] + 0.1*e()
		},
		"a shared volatility": func(_, _ []float64, t float64, e func() float64) (_, _ float64) {
			return math.Exp(math.Sin(t/25)) * e(), math.Exp(math.Sin(t/25)) * e()
		},
	} {
		alarms := 0
		for seed := range uint64(100) {
			if tested(t, 120, seed, f).P <= 0.05 {
				alarms++
			}
		}
		if t.Logf("%s: %d%%", name, alarms); alarms > 12 {
			t.Errorf("%s: %d alarms in 100", name, alarms)
		}
	}
}

// The driver adds a variance of 2 × 0.5² to noise of variance 1, so it removes a third of the error.
func TestAnOptimumIsFoundAtItsLag(t *testing.T) {
	d := tested(t, 2000, 1, func(y, x []float64, _ float64, e func() float64) (_, _ float64) {
		return 0.5*y[0] - 0.5*x[2]*x[2] + e(), e()
	})
	top := len(d.Values) / 2
	if d.P > 1e-6 || d.Lag != 3 || d.Gain.Lower > 1.0/3 || d.Gain.Upper < 1.0/3 || math.Abs(d.Response[top]-d.Response[0]-0.5*d.Values[0]*d.Values[0]) > 0.25 {
		t.Errorf("%+v", d)
	}
}

// In Sugihara's coupled logistic maps, the driven species recovers its driver, ever better as the library grows.
func TestCrossMappingConvergesForTheDriverAlone(t *testing.T) {
	coupled := func(y, x []float64, _ float64, _ func() float64) (_, _ float64) {
		return y[0] * (3.7 - 3.7*y[0] - 0.32*x[0]), x[0] * (3.7 - 3.7*x[0])
	}
	m := tested(t, 1000, 1, coupled).CrossMap
	back := tested(t, 1000, 1, func(y, x []float64, t float64, e func() float64) (_, _ float64) {
		a, b := coupled(x, y, t, e)
		return b, a
	}).CrossMap
	if last := len(m.Rho) - 1; m.Rho[last] < 0.9 || m.Rho[0] > m.Rho[last]-0.2 || m.P > 0.01 || back.Rho[last] > m.Rho[last]-0.2 {
		t.Errorf("forward %+v, back %+v", m, back)
	}
}
