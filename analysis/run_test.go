package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/system"
)

func analyse(t *testing.T, series data.Series, s Settings) *Result {
	return fixture.Must(Run(t.Context(), series, s, nil))
}

func TestExponentsMatchTheTangentEquations(t *testing.T) {
	for _, name := range []string{"logistic", "henon", "ikeda"} {
		orbit := fixture.Simulate(t, name, system.Options{N: 400, Seed: 3})
		r := analyse(t, orbit.Series, Settings{Interval: Likelihood, Horizons: []int{5}})
		truth := lyapunov.Summarise(lyapunov.Local(orbit, 5))
		fixture.Near(t, name+" exponent", r.Best.Exponent, lyapunov.Global(orbit), 0.05)
		if name == "ikeda" {
			fixture.Near(t, name+" median local exponent", r.Best.Local[0].Median, truth.Median, 0.05)
		}
		if r.Finding.Verdict != verdict.Chaotic || !r.Set.Filled() {
			t.Errorf("%s: %v, with %d members", name, r.Finding.Verdict, len(r.Set.Members))
		}
	}
}

func TestHenonSpectrumSumsToLnB(t *testing.T) {
	r := analyse(t, fixture.Simulate(t, "henon", system.Options{N: 300}).Series, Settings{Lags: Range{2, 2, true}, Interval: NoInterval})
	fixture.Near(t, "sum", r.Best.Spectrum[0]+r.Best.Spectrum[1], math.Log(0.3), 0.02)
}

func TestSeasonAndCovariateAreNotState(t *testing.T) {
	driver := fixture.Autoregression(700, 1, 2, func(_ int, past []float64) float64 { return 0.95 * past[0] })
	series := fixture.Scalar(fixture.Autoregression(700, 0.3, 1, func(t int, past []float64) float64 {
		return 0.5*past[0] + 2*math.Sin(2*math.Pi*float64(t)/12) + driver[max(0, t-1)]
	}))
	series.Covariates = []data.Column{{Name: "driver", Values: driver}}
	fixture.Near(t, "exponent", analyse(t, series, Settings{Season: 12, Lags: Range{1, 1, true}}).Best.Exponent, math.Log(0.5), 0.05)
}

func TestGapsLeaveTheExponent(t *testing.T) {
	orbit := fixture.Simulate(t, "henon", system.Options{N: 600})
	for t := 7; t < 600; t += 23 {
		orbit.Series.State[0].Values[t] = math.NaN()
	}
	r := analyse(t, orbit.Series, Settings{Interval: NoInterval})
	fixture.Near(t, "exponent", r.Best.Exponent, lyapunov.Global(orbit), 0.05)
}

func TestExponentIsPerRowOrTimeUnitWhateverTheDelay(t *testing.T) {
	series := fixture.Simulate(t, "logistic", system.Options{N: 500, Params: map[string]float64{"r": 4}}).Series
	fixture.Near(t, "exponent", analyse(t, series, Settings{Delay: 2, DT: 0.25, Interval: NoInterval}).Best.Exponent, 4*math.Ln2, 0.15)
}

func TestSearchWidensToFindALongLag(t *testing.T) {
	x := fixture.Autoregression(1000, 1, 4, func(_ int, past []float64) float64 {
		return 0.4*past[regression.FirstLags-1] - 0.4*past[regression.FirstLags]
	})
	if r := analyse(t, fixture.Scalar(x), Settings{Interval: NoInterval}); r.Best.Lags <= regression.FirstLags || r.Best.Lags >= r.Grid.Lags.Max {
		t.Errorf("chose %d lags of %v", r.Best.Lags, r.Grid.Lags)
	}
}

// fingerprint prints everything a user can see of a result. NaN defeats ==.
func fingerprint(r *Result) string {
	best, finding := *r.Best, *r.Finding
	best.Model, finding.Calibration, finding.bands, finding.fits = nil, nil, nil, nil
	finding.Spectrum.KaplanYorke = nil
	text := fmt.Sprint(best, finding, r.Finding.Spectrum.KaplanYorke)
	if s := r.Set; s != nil {
		text += fmt.Sprint(s.Members, s.NearCutoff, s.Intervals)
	}
	if c := r.Finding.Calibration; c != nil {
		for _, rival := range c.Rivals {
			text += fmt.Sprint(rival.Summary, rival.Transform, rival.Weight, rival.Exponent)
		}
		text += fmt.Sprint(c.Exponents, c.Draws)
	}
	return text
}

func TestJobsNeverChangeTheResult(t *testing.T) {
	series := fixture.Simulate(t, "ikeda", system.Options{N: 120}).Series
	for method := range Method(len(methodNames)) {
		one := fingerprint(analyse(t, series, Settings{Jobs: 1, Interval: method}))
		if fingerprint(analyse(t, series, Settings{Jobs: 5, Interval: method})) != one {
			t.Errorf("%v: five jobs differ from one", method)
		}
	}
}

func TestEventsRebuildTheResult(t *testing.T) {
	var rebuilt Result
	r, err := Run(t.Context(), fixture.Simulate(t, "henon", system.Options{N: 80}).Series, Settings{}, rebuilt.Apply)
	if err != nil || fingerprint(r) != fingerprint(&rebuilt) {
		t.Errorf("results differ, or %v", err)
	}
}

func TestCancellationAtAnyEventEndsTheRun(t *testing.T) {
	series := fixture.Simulate(t, "henon", system.Options{N: 80}).Series
	for after := range 8 {
		ctx, cancel := context.WithCancel(t.Context())
		seen := 0
		_, err := Run(ctx, series, Settings{Interval: Likelihood}, func(Event) {
			if seen++; seen > after {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled after %d events, got %v", after, err)
		}
	}
}

func TestAwkwardSeriesAndSettingsNeverPanic(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	special := []float64{math.NaN(), 0, 0, 1, 1e300, -1e300, 1e-300}
	// A hundred of the trials are calibrated, and the cut is placed for one false alarm in so many.
	allowed := 1
	for trial := range 300 {
		series, n, odd := data.Series{}, rng.IntN(60), rng.Float64()*rng.Float64()
		for range 1 + rng.IntN(2) {
			values := make([]float64, n)
			for i := range values {
				if values[i] = rng.Float64(); rng.Float64() < odd {
					values[i] = special[(trial+rng.IntN(2))%len(special)]
				}
			}
			series.State = append(series.State, data.Column{Name: "x", Values: values})
		}
		size := 1 + rng.IntN(3)
		s := Settings{
			Delay: rng.IntN(4), Season: float64(2 * rng.IntN(3)), Horizons: []int{1 + rng.IntN(70)},
			Lags: Range{size, size, rng.IntN(2) == 0}, Units: Range{size - 1, size, rng.IntN(2) == 0},
			Interval: Method(trial % len(methodNames)),
		}
		f := analyse(t, series, s).Finding
		if f.Verdict == verdict.Chaotic && f.Calibration != nil {
			allowed--
		}
		if f.Verdict == verdict.Chaotic && (f.Calibration == nil || allowed < 0) || f.Reason == "" {
			t.Errorf("trial %d: noise is %v, because %q", trial, f.Verdict, f.Reason)
		}
	}
}

func TestALongSeriesIsSampledYetDescribedWhole(t *testing.T) {
	const n, phi = 30_000, 0.6
	r := analyse(t, fixture.Scalar(fixture.Autoregression(n, 1, 9, func(_ int, past []float64) float64 { return phi * past[0] })),
		Settings{Lags: Range{1, 1, true}, Units: Range{0, 1, true}})
	if e := r.Finding.Exponent; r.Grid.Rows >= n/4 || r.Best.Local[0].Count < n-10 || e.Lower > math.Log(phi) || e.Upper < math.Log(phi) {
		t.Errorf("searched %d rows, described %d windows, and found %+v", r.Grid.Rows, r.Best.Local[0].Count, e)
	}
}

func TestNoiseThatVariesWithTheStateDoesNotFakeChaos(t *testing.T) {
	for seed := range uint64(4) {
		rng := rand.New(rand.NewPCG(seed, 1))
		// The mean is a stable AR(2); the noise is three times as strong on the way up.
		x := fixture.Autoregression(300, 0, seed, func(_ int, past []float64) float64 {
			return 1.5*past[0] - 0.85*past[1] + (1+0.5*math.Tanh(past[0]-past[1]))*rng.NormFloat64()
		})
		if f := analyse(t, fixture.Scalar(x), Settings{}).Finding; f.Verdict == verdict.Chaotic || f.Exponent.Estimate > 0 {
			t.Errorf("seed %d: %v, %+v", seed, f.Verdict, f.Exponent)
		}
	}
}

func TestABareRunHasTheSameVerdictAndNoChecks(t *testing.T) {
	series := fixture.Simulate(t, "henon", system.Options{N: 120}).Series
	whole, bare := analyse(t, series, Settings{}).Finding, analyse(t, series, Settings{Bare: true}).Finding
	if fmt.Sprint(whole.Decision) != fmt.Sprint(bare.Decision) || whole.Checks == nil || bare.Checks != nil {
		t.Errorf("%+v, against %+v", bare, whole)
	}
}
