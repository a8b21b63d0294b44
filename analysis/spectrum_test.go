package analysis

import (
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

func TestTheSecondExponentAndTheDimensionAreCoveredFromOneColumn(t *testing.T) {
	for name, process := range map[string]system.Process{"Hénon": system.Henon(1.4, 0.3), "hyperchaos": system.BaierKlein(1.76, 0.1),
		"Lorenz": fixture.Must(system.Find("lorenz")).Process(map[string]float64{"dt": 0.05})} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := work.Seed(1).Named(name).Stream()
			path := fixture.Must(process.Run(t.Context(), rng, 500, 100_000))
			truth, x := lyapunov.Spectrum(path), path.Values[0][:1500]
			dimension, _ := lyapunov.KaplanYorke(truth)
			sd := stat.StdDev(x, nil)
			for i := range x {
				x[i] += 0.002 * sd * rng.NormFloat64()
			}
			f := analyse(t, fixture.Scalar(x), Settings{}).Finding
			holds := func(i interval.Interval, truth float64) bool { return i.Lower <= truth && truth <= i.Upper }
			got, d := f.Exponents(), f.Spectrum.KaplanYorke
			if len(got) < 2 || !holds(got[0], truth[0]) || !holds(got[1], truth[1]) {
				t.Errorf("the exponents are %+v, for %.3f", got, truth)
			}
			if d == nil || !holds(*d, dimension) || d.Upper-d.Lower > 0.6 {
				t.Errorf("the dimension is %+v, for %.3f: %s", d, dimension, f.Spectrum.Reason)
			}
		})
	}
}

func TestAMapOfOneVariableAndNoiseHaveOneExponentAndNoDimension(t *testing.T) {
	for name, x := range map[string][]float64{"logistic": fixture.Simulate(t, "logistic", system.Options{N: 300}).Series.State[0].Values, "noise": linear(300, 0.5)(1)} {
		if f := analyse(t, fixture.Scalar(x), Settings{}).Finding; len(f.Exponents()) != 1 || f.Spectrum.KaplanYorke != nil || f.Spectrum.Reason == "" {
			t.Errorf("%s: %+v", name, f.Spectrum)
		}
	}
}
