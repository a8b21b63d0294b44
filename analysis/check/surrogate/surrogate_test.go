package surrogate

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis/work"
	"lyapscope/data"
)

func autoregression(n int, phi float64, seed work.Seed) []float64 {
	rng, values := seed.Named("data").Stream(), make([]float64, n)
	x := rng.NormFloat64() / math.Sqrt(1-phi*phi)
	for t := range values {
		x = phi*x + rng.NormFloat64()
		values[t] = x
	}
	return values
}

func test(t *testing.T, series Series, s Settings) Result {
	t.Helper()
	r, err := Test(t.Context(), series, s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The skew tent map with its peak at 0.75 has the autocorrelations 0.5^k.
func TestTellsTheTentMapFromItsAutoregression(t *testing.T) {
	const runs = 200
	tents, noises := 0, 0
	for seed := range work.Seed(runs) {
		tent := []float64{seed.Stream().Float64()}
		for t := range 99 {
			tent = append(tent, min(tent[t]/0.75, (1-tent[t])/0.25))
		}
		s := Settings{Count: 19, Seed: seed}
		if test(t, Series{Values: tent}, s).P <= 0.05 {
			tents++
		}
		if test(t, Series{Values: autoregression(100, 0.5, seed)}, s).P <= 0.05 {
			noises++
		}
	}
	// 3 to 20 holds 99.6% of Binomial(200, 0.05).
	if tents < runs-2 || noises < 3 || noises > 20 {
		t.Errorf("rejected %d tent maps and %d autoregressions of %d", tents, noises, runs)
	}
}

func TestTiesDoNotWeakenTheNull(t *testing.T) {
	// One estimate has an SD near 0.03, so it is their mean that shows a bias.
	const runs = 16
	mean := 0.0
	for seed := range work.Seed(runs) {
		values := autoregression(2000, 0.8, seed)
		for i, x := range values {
			values[i] = max(0, math.Floor(x))
		}
		p, _, err := fitNull(t.Context(), newFrame(Series{Values: values}), seed.Stream())
		if err != nil {
			t.Fatal(err)
		}
		mean += p.weights[1][0] / runs
	}
	if math.Abs(mean-0.8) > 0.02 {
		t.Errorf("autocorrelation %g, want 0.8", mean)
	}
}

func TestSurrogatesKeepValuesAndGapsWhateverTheJobs(t *testing.T) {
	series := Series{Values: autoregression(120, 0.7, 2), Period: 12, Runs: []data.Span{{End: 50}, {Start: 50, End: 120}}}
	series.Values[30] = math.NaN()
	one, many := test(t, series, Settings{Count: 50, Jobs: 1}), test(t, series, Settings{Count: 50, Jobs: 4})
	if !reflect.DeepEqual(one.Scores, many.Scores) {
		t.Error("the jobs changed the scores")
	}
	sorted := func(x []float64) []float64 { return slices.Sorted(slices.Values(x))[1:] }
	if !math.IsNaN(one.Example[30]) || !slices.Equal(sorted(one.Example), sorted(series.Values)) {
		t.Error("the surrogate has other values or gaps")
	}
	if lags := max(one.Order, mostLags); one.Forecasts != 119-3*lags {
		t.Errorf("%d forecasts from %d lags: some cross a gap or a replicate", one.Forecasts, lags)
	}
}

func TestRefusals(t *testing.T) {
	for want, values := range map[string][]float64{
		"there are 0": nil,
		"there are 9": autoregression(10, 0, 1),
		"commonest":   make([]float64, 50),
		"exactly":     slices.Repeat([]float64{1, 5, 2}, 30),
	} {
		if r := test(t, Series{Values: values}, Settings{}); !strings.Contains(r.Reason, want) || !math.IsNaN(r.P) {
			t.Errorf("reason %q and p = %g, want %q", r.Reason, r.P, want)
		}
	}
}
