package coverage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

func TestBootstrapOfAnAR1HasItsExponentAndGaps(t *testing.T) {
	const n, phi = 1000, 0.7
	for _, delay := range []int{1, 2} {
		values := fixture.Autoregression(n, 1, 1, func(int, []float64) float64 { return 0 })
		for i := 1; i < n; i++ {
			values[i] += phi * values[i-1]
		}
		for i := range values {
			if values[i] = math.Exp(values[i]); i%50 == 20 {
				values[i] = math.NaN()
			}
		}
		bootstrap := BootstrapOf(analyse(t, fixture.Scalar(values), analysis.Settings{Transform: data.Log, Delay: delay, Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 0, Max: 0, Given: true}}))
		fixture.Near(t, "true exponent", bootstrap.Truth().Exponent, math.Log(phi), 0.1)
		series := bootstrap.Draw(1, 2)
		if series.Len() != 2*n {
			t.Fatalf("%d rows, want %d", series.Len(), 2*n)
		}
		for i, x := range series.State[0].Values {
			if math.IsNaN(x) != math.IsNaN(values[i%n]) || x <= 0 {
				t.Fatalf("row %d is %g where the data have %g", i, x, values[i%n])
			}
		}
		fixture.Near(t, "refitted exponent", analyse(t, series, bootstrap.Settings()).Best.Exponent, bootstrap.Truth().Exponent, 0.1)
	}
}

func TestBootstrapKeepsSeasonCovariateAndReplicates(t *testing.T) {
	const n, phi = 300, 0.6
	nothing := func(int, []float64) float64 { return 0 }
	values, rain := fixture.Autoregression(n, 0.01, 1, nothing), fixture.Autoregression(n, 1, 2, nothing)
	series := fixture.Scalar(values)
	series.Covariates = []data.Column{{Name: "rain", Values: rain}}
	series.Replicates = []data.Replicate{{Name: "a"}, {Name: "b", Row: n / 2, Tick: 5}}
	for i := 1; i < n; i++ {
		values[i] += phi*values[i-1] + rain[i-1] + math.Sin(2*math.Pi*float64(series.Tick(i-1))/12)
	}
	bootstrap := BootstrapOf(analyse(t, series, analysis.Settings{Season: 12, Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 0, Max: 0, Given: true}}))
	fixture.Near(t, "true exponent", bootstrap.Truth().Exponent, math.Log(phi), 0.01)
	// With so little noise, the same forcing from the same starts retraces the data.
	for i, x := range bootstrap.Draw(1, 1).State[0].Values {
		fixture.Near(t, "simulated value", x, values[i], 0.1)
	}
	if longer := bootstrap.Draw(1, 2); longer.Replicates[1].Row != n || prepare.Observed(longer.State) != 2*n {
		t.Errorf("replicates %v, with %d points", longer.Replicates, prepare.Observed(longer.State))
	}
}

func TestBootstrapOfAThinnedFlowKeepsItsRowsAndUnit(t *testing.T) {
	const n, phi = 2000, 0.97
	values := fixture.Autoregression(n, 1, 1, func(int, []float64) float64 { return 0 })
	for range 3 {
		for i := 1; i < n; i++ {
			values[i] += phi * values[i-1]
		}
	}
	r := analyse(t, fixture.Scalar(values), analysis.Settings{Lags: analysis.Range{Min: 3, Max: 3, Given: true}, Units: analysis.Range{Min: 0, Max: 0, Given: true}})
	if r.Data.Thinning == 1 {
		t.Fatal("the series was not thinned")
	}
	bootstrap := BootstrapOf(r)
	again := analyse(t, bootstrap.Draw(1, 1), bootstrap.Settings())
	if got, want := again.Data, r.Data; got.Delay != got.Thinning || got.StepTime != want.StepTime || again.Grid.Rows != r.Grid.Rows {
		t.Errorf("%d rows, %g apart, in %d strands; want %d, %g and 1", again.Grid.Rows, got.StepTime, got.Delay/got.Thinning, r.Grid.Rows, want.StepTime)
	}
}

func TestCountsOfAChaoticMapAreFittedAndDrawnAsCounts(t *testing.T) {
	// Hassell's map, N′ = 60 N / (1 + N)⁸, with its exponent from the tangent equation.
	const n, long = 400, 50_000
	rng, values, x, truth := rand.New(rand.NewPCG(1, 1)), make([]float64, n), 0.5, 0.0
	for i := range long {
		truth += math.Log(math.Abs(1-8*x/(1+x))) / long
		x *= 60 / math.Pow(1+x, 8) * math.Exp(0.1*rng.NormFloat64())
		values[i%n] = distuv.Poisson{Lambda: 30 * x, Src: rng}.Rand()
	}
	r := analyse(t, fixture.Scalar(values), analysis.Settings{Lags: analysis.Range{Min: 1, Max: 1, Given: true}})
	if e := r.Finding.Exponent; !r.Best.Counts || e.Lower > truth || e.Upper < truth || e.Upper-e.Lower > 0.35 {
		t.Errorf("counts %v, exponent %+v; want %.3f", r.Best.Counts, e, truth)
	}
	bootstrap := BootstrapOf(r)
	fixture.Near(t, "the model's exponent", bootstrap.Truth().Exponent, truth, 0.15)
	zeros := func(counts []float64) float64 {
		return float64(floats.Count(func(y float64) bool { return y == 0 }, counts)) / float64(len(counts))
	}
	drawn := bootstrap.Draw(1, 4).State[0].Values
	if i := slices.IndexFunc(drawn, func(y float64) bool { return y < 0 || y > math.Floor(y) }); i >= 0 {
		t.Errorf("drew %g, which is no count", drawn[i])
	}
	fixture.Near(t, "share of zeros", zeros(drawn), zeros(values), 0.05)
}

func analyse(t *testing.T, series data.Series, s analysis.Settings) *analysis.Result {
	return fixture.Must(analysis.Run(t.Context(), series, s, nil))
}
