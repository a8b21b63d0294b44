package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/system"
)

// A flow's truth is the exponent of its own tangent equations along the same orbit.
func TestFlowsGetTheirExponentFromAnyView(t *testing.T) {
	for _, c := range []struct {
		system             string
		dt, noise, missing float64
		columns            int
	}{{"lorenz", 0.05, 0, 0, 1}, {"lorenz", 0.07, 0.1, 0, 1}, {"lorenz", 0.05, 0.01, 0.2, 1}, {"rossler", 0.3, 0.1, 0, 1}, {"rossler", 0.3, 0.01, 0, 2}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			orbit, rng := fixture.Simulate(t, c.system, system.Options{N: 2000, Seed: 5, Params: map[string]float64{"dt": c.dt}}), rand.New(rand.NewPCG(1, 2))
			series := data.Series{State: orbit.Series.State[:c.columns]}
			for _, column := range series.State {
				sd := stat.StdDev(column.Values, nil)
				for i := range column.Values {
					column.Values[i] += c.noise * sd * rng.NormFloat64()
					if c.missing > 0 && rng.Float64() < c.missing {
						column.Values[i] = math.NaN()
					}
				}
			}
			f, truth := analyse(t, series, Settings{}).Finding, lyapunov.Global(orbit)
			if e := f.Exponent; f.Verdict != verdict.Chaotic || e.Lower > truth || e.Upper < truth || math.Abs(e.Estimate/truth-1) > 0.25 {
				t.Errorf("%v, %+v, for %.4f: %s", f.Verdict, e, truth, f.Reason)
			}
		})
	}
}

// One step ahead, a net may gain by luck from one of the lines in a flow's own spectrum.
func TestAFlowThatNothingForcesGetsNoSeason(t *testing.T) {
	for seed := range uint64(3) {
		orbit := fixture.Simulate(t, "rossler", system.Options{N: 4000, Seed: seed, Params: map[string]float64{"dt": 0.2}})
		for _, s := range []Settings{{}, {SeasonSettled: true}} {
			r := analyse(t, data.Series{State: orbit.Series.State[:2]}, s)
			if e, truth := r.Finding.Exponent, lyapunov.Global(orbit); r.Settings.Season != 0 || math.Abs(e.Estimate/truth-1) > 0.25 {
				t.Errorf("seed %d: a season of %g, and %+v for %.4f", seed, r.Settings.Season, e, truth)
			}
		}
	}
}

func TestALimitCycleIsClearedWithItsPeriod(t *testing.T) {
	series := fixture.Simulate(t, "rossler", system.Options{N: 1500, Params: map[string]float64{"c": 2.5, "dt": 0.3}}).Series
	series.State = series.State[:1]
	if f := analyse(t, series, Settings{}).Finding; f.Verdict != verdict.NotChaotic || f.Exponent.Upper < 0 || !strings.Contains(f.Reason, "period 5.7") {
		t.Errorf("%v, %+v: %s", f.Verdict, f.Exponent, f.Reason)
	}
}

func TestManySpeciesDoNotPushTheEstimateOntoItsLimit(t *testing.T) {
	// Ten independent populations, each with the exponent ln 0.7.
	exponent := func(rows int) interval.Interval {
		var series data.Series
		for seed := range uint64(10) {
			series.State = append(series.State, data.Column{Name: "x", Values: linear(rows, 0.7)(seed)})
		}
		return analyse(t, series, Settings{}).Finding.Exponent
	}
	// The law is of ln |λ|, so the limits are set against the estimate by their ratios.
	truth := math.Log(0.7)
	if e := exponent(200); e.Lower > 1.5*e.Estimate || e.Upper < e.Estimate/1.5 || e.Lower > truth || e.Upper < truth {
		t.Errorf("%+v, for %.3f", e, truth)
	}
	// The errors of the slopes spread ten equal eigenvalues by √(10 (1 − 0.7²) / rows), so only a long series can come near.
	if e := exponent(2000); math.Abs(math.Log(e.Estimate/truth)) > math.Log(1.5) {
		t.Errorf("%+v, for %.3f", e, truth)
	}
}

func TestValuesThatWereFilledInAreNoErrorsOfTheFit(t *testing.T) {
	series := fixture.Simulate(t, "lorenz", system.Options{N: 1500, Params: map[string]float64{"dt": 0.1}}).Series
	series.State = series.State[:1]
	for row := 7; row < series.Len(); row += 23 {
		series.State[0].Values[row] = math.NaN()
	}
	r := analyse(t, series, Settings{})
	residuals := data.Present(r.Best.Residuals(r.Data, 0))
	if want := floats.Dot(residuals, residuals); r.Best.Family != model.Basis || math.Abs(r.Best.RSS[0]/want-1) > 1e-6 || r.Finding.Verdict != verdict.Chaotic {
		t.Errorf("%v: a %v has the RSS %g, and its residuals %g", r.Finding.Verdict, r.Best.Family, r.Best.RSS[0], want)
	}
}

func TestARandomWalkWithWeekendsIsNotThinned(t *testing.T) {
	for seed := range uint64(20) {
		var x []float64
		for week := range slices.Chunk(linear(1300, 1)(seed), 5) {
			x = append(append(x, week...), math.NaN(), math.NaN())
		}
		if p := fixture.Must(prepare.Scales(fixture.Scalar(x), prepare.Options{}))[0]; p.Thinning > 1 {
			t.Errorf("seed %d: thinned to 1 in %d", seed, p.Thinning)
		}
	}
}

// A fast swing about a slow one looks like observation noise on a finely sampled flow, until it is predicted.
func TestAFastSwingIsNotThinnedAway(t *testing.T) {
	slow := func(t float64) float64 { return math.Sin(t/7) + math.Sin(t/7/math.Phi) }
	for name, c := range map[string]struct {
		fast    func(t, noise float64) float64
		thinned bool
	}{"swing": {func(t, _ float64) float64 { return 0.6 * math.Sin(1.3*t) }, false}, "noise": {func(_, noise float64) float64 { return 0.42 * noise }, true}} {
		x := linear(1000, 0).through(func(t, noise float64, _ *rand.Rand) float64 { return slow(t) + c.fast(t, noise) + 0.01*noise })(1)
		if aliased(t.Context(), fixture.Must(prepare.Scales(fixture.Scalar(x), prepare.Options{Delay: 2}))[0], 1) == c.thinned {
			t.Errorf("%s: a delay of 2 is not judged right", name)
		}
	}
}
