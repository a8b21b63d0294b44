package divergence_test

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/check/divergence"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

func orbit(t *testing.T, p system.Process, n int, seed work.Seed) [][]float64 {
	t.Helper()
	path, err := p.Run(t.Context(), seed.Stream(), 500, n)
	if err != nil {
		t.Fatal(err)
	}
	return path.Values
}

func seriesOf(columns ...[]float64) (s data.Series) {
	for _, values := range columns {
		s.State = append(s.State, data.Column{Name: "x", Values: values})
	}
	return s
}

func run(t *testing.T, series data.Series, s divergence.Settings) *divergence.Result {
	t.Helper()
	r, err := divergence.Run(t.Context(), series, analysis.Settings{}, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func noisy(x []float64, share float64, seed work.Seed) []float64 {
	x, sd, rng := slices.Clone(x), share*stat.StdDev(x, nil), seed.Stream()
	for t := range x {
		x[t] += sd * rng.NormFloat64()
	}
	return x
}

func given(n int) divergence.Count { return divergence.Count{Value: n, Given: true} }

func TestKnownExponents(t *testing.T) {
	lorenz := orbit(t, system.Lorenz(10, 28, 8.0/3, 0.04), 5000, 1)
	gappy := slices.Clone(lorenz[0])
	for i, rng := 0, work.Seed(2).Stream(); i < 250; i++ {
		gappy[rng.IntN(len(gappy))] = math.NaN()
	}
	var replicates data.Series
	var joined []float64
	for i := range 20 {
		replicates.Replicates = append(replicates.Replicates, data.Replicate{Row: len(joined)})
		joined = append(joined, orbit(t, system.Henon(1.4, 0.3), 40, work.Seed(i))[0]...)
	}
	replicates.State = seriesOf(joined).State
	for name, c := range map[string]struct {
		series data.Series
		truth  float64
	}{
		"logistic":            {seriesOf(orbit(t, system.Logistic(4), 1000, 1)[0]), math.Ln2},
		"Hénon in replicates": {replicates, 0.419},
		"Lorenz, noisy":       {seriesOf(noisy(lorenz[0], 0.02, 3)), 0.04 * 0.906},
		"Lorenz with gaps":    {seriesOf(gappy), 0.04 * 0.906},
		"Lorenz, whole":       {seriesOf(lorenz...), 0.04 * 0.906},
	} {
		r := run(t, c.series, divergence.Settings{})
		if e := r.Exponent; !(math.Abs(e.Estimate/c.truth-1) < 0.25 && e.Lower < c.truth && c.truth < e.Upper) {
			t.Errorf("%s: got %v, want %g; %s", name, e, c.truth, r.Reason)
		}
	}
}

func TestNoiseAndCyclesGetNoExponent(t *testing.T) {
	for i, p := range []system.Process{system.AR(0), system.AR(0.5), system.AR(0.9), system.AR(0.99), system.AR(1.6, -0.9), system.Logistic(3.5),
		system.VanDerPol(2, 0, 0).Sampled(0.37), system.VanDerPol(1, 1, math.Phi).Sampled(0.3)} {
		for _, noise := range []float64{0, 0.05} {
			r := run(t, seriesOf(noisy(orbit(t, p, 600, work.Seed(i))[0], noise, 1)), divergence.Settings{})
			if r.Reason == "" || !math.IsNaN(r.Exponent.Estimate) || math.IsNaN(r.Short.Slope) {
				t.Errorf("system %d, noise %g: exponent %v, short-term slope %v", i, noise, r.Exponent, r.Short)
			}
		}
	}
}

func TestJitteredStridesGetNoExponent(t *testing.T) {
	for i, jitter := range []float64{0.01, 0.02, 0.04} {
		x, rng, length, turn := make([]float64, 4000), work.Seed(i).Stream(), 50.0, 0.0
		for row := range x {
			if turn += 1 / length; turn >= 1 {
				turn, length = turn-1, 50*math.Exp(jitter*rng.NormFloat64())
			}
			x[row] = math.Sin(2*math.Pi*turn) + 0.5*math.Sin(4*math.Pi*turn+1)
		}
		if r := run(t, seriesOf(noisy(x, 0.01, 1)), divergence.Settings{}); r.Reason == "" || !(r.Short.Slope > r.Long.Slope && r.Long.Slope > 0) {
			t.Errorf("jitter %g: exponent %v, slopes %v and %v", jitter, r.Exponent, r.Short, r.Long)
		}
	}
}

func TestACycleIsFoundDespiteItsHarmonics(t *testing.T) {
	x := make([]float64, 3000)
	for i := range x {
		phase := 2 * math.Pi * float64(i) / 97.5
		x[i] = 0.6*math.Sin(phase) + math.Sin(2*phase+1)
	}
	r := run(t, seriesOf(noisy(x, 0.1, 1)), divergence.Settings{Short: divergence.Span{To: 1}})
	want := r.Cycle * divergence.Stretch{To: int(math.Round(r.Cycle))}.Slope(r.Rosenstein)
	if math.Abs(r.Cycle-97.5) > 0.5 || r.Short.Slope != want || !(math.Abs(r.Long.Slope) < 0.01) {
		t.Errorf("cycle %g, slopes %v and %v", r.Cycle, r.Short, r.Long)
	}
}

func TestTooLittleGetsAReason(t *testing.T) {
	x := orbit(t, system.Logistic(4), 200, 1)[0]
	for want, r := range map[string]*divergence.Result{
		"needs 20 points":       run(t, seriesOf(x[:19]), divergence.Settings{}),
		"never changes":         run(t, seriesOf(make([]float64, 50)), divergence.Settings{}),
		"Theiler window of 190": run(t, seriesOf(x), divergence.Settings{Theiler: given(190)}),
		"longest run has 200":   run(t, seriesOf(x), divergence.Settings{Lags: given(30), Delay: given(9)}),
		"--radius":              run(t, seriesOf(x), divergence.Settings{Radius: 1e-9}),
	} {
		if !strings.Contains(r.Reason, want) || r.Curves != nil {
			t.Errorf("got %q, want %q", r.Reason, want)
		}
	}
}

func TestOddSeriesNeverPanic(t *testing.T) {
	for seed := range work.Seed(150) {
		rng := seed.Stream()
		x, missing, levels := make([]float64, 20+rng.IntN(60)), rng.Float64()*0.6, float64(1+rng.IntN(6))
		for i := range x {
			if x[i] = math.Round(levels * math.Sin(float64(i*i%7+i)*float64(seed%5)/9)); rng.Float64() < missing {
				x[i] = math.NaN()
			}
		}
		series, s := seriesOf(x), divergence.Settings{}
		if seed%3 == 0 {
			series.Replicates = []data.Replicate{{}, {Row: 1 + rng.IntN(len(x)-1)}}
		}
		if seed%2 == 0 {
			s = divergence.Settings{Lags: given(1 + rng.IntN(4)), Delay: given(1 + rng.IntN(5)), Range: divergence.Span{From: 1, To: float64(2 + rng.IntN(90))}}
		}
		if r := run(t, series, s); r.Reason == "" && !(r.Exponent.Lower > 0) {
			t.Errorf("seed %d: neither a reason nor an exponent", seed)
		}
	}
}

func records(t *testing.T, name string) [][]string {
	t.Helper()
	dir := os.Getenv("LYAPSCOPE_DATA")
	if dir == "" {
		t.Skip("LYAPSCOPE_DATA is not set")
	}
	file, err := os.Open(filepath.Join(dir, "..", "flows", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var text io.Reader = file
	if filepath.Ext(name) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestGilpinsFlows(t *testing.T) {
	number := func(text string) float64 {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		return x
	}
	series := map[string][]float64{}
	for _, row := range records(t, "series.csv.gz") {
		series[row[0]] = append(series[row[0]], number(row[1]))
	}
	for _, noise := range []float64{0, 0.02} {
		chaotic, near := 0.0, 0.0
		for _, row := range records(t, "truth.csv") {
			if truth := number(row[2]) * number(row[3]); truth > 0 {
				r := run(t, seriesOf(noisy(series[row[0]], noise, work.Seed(0).Named(row[0]))), divergence.Settings{})
				if chaotic++; math.Abs(r.Exponent.Estimate/truth-1) <= 0.25 {
					near++
				}
			}
		}
		if t.Logf("noise %g: %g of %g within a quarter", noise, near, chaotic); near < 0.6*chaotic {
			t.Error("want 60%")
		}
	}
}

func TestAShapeAtRandomTimesGetsNoExponent(t *testing.T) {
	for seed := range work.Seed(6) {
		rng, x := seed.Stream(), make([]float64, 1500)
		for at := 0.0; at < 1500; at += 7 + 3*rng.ExpFloat64() {
			for t := int(at); t < min(len(x), int(at)+10); t++ {
				age := float64(t) - at
				x[t] += math.Exp(-(age-2)*(age-2)) - 0.4*math.Exp(-(age-5)*(age-5)/3)
			}
		}
		if r := run(t, seriesOf(noisy(x, 0.02, seed)), divergence.Settings{}); r.Reason == "" {
			t.Errorf("seed %d: %+v", seed, r.Exponent)
		}
	}
}
