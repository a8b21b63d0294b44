package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/check/surrogate"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

// surrogateCase is a map, observed through see if that is not nil.
type surrogateCase struct {
	name    string
	process system.Process
	see     func(x float64, t int, rng *rand.Rand) float64
	period  float64
	// run is the length of a replicate, or 0.
	run int
}

func surrogateCases() []surrogateCase {
	ar, tent := system.AR, system.SkewTent(0.75).Noisy(1e-9)
	season := func(t int) float64 { return 3 * math.Sin(2*math.Pi*float64(t)/12) }
	return []surrogateCase{
		{name: "white noise", process: ar(0)},
		{name: "AR(1) 0.5", process: ar(0.5)},
		{name: "AR(1) 0.95", process: ar(0.95)},
		{name: "AR(2) 1.4, −0.8", process: ar(1.4, -0.8)},
		{name: "exp of AR(1) 0.8", process: ar(0.8), see: func(x float64, _ int, _ *rand.Rand) float64 { return math.Exp(x) }},
		{name: "its whole part: half zeros", process: ar(0.8), see: func(x float64, _ int, _ *rand.Rand) float64 { return math.Floor(math.Exp(x)) }},
		{name: "AR(1) 0.6 and a season of 12", process: ar(0.6), period: 12, see: func(x float64, t int, _ *rand.Rand) float64 { return x + season(t) }},
		{name: "AR(1) 0.8, 15% missing", process: ar(0.8), see: func(x float64, _ int, rng *rand.Rand) float64 {
			if rng.Float64() < 0.15 {
				return math.NaN()
			}
			return x
		}},
		{name: "AR(1) 0.8, replicates of 10", process: ar(0.8), run: 10},
		{name: "Poisson counts about an AR(1) (nearly null)", process: ar(0.8), see: func(x float64, _ int, rng *rand.Rand) float64 {
			return distuv.Poisson{Lambda: math.Exp(x / 2), Src: rng}.Rand()
		}},
		{name: "skew tent map (not null)", process: tent},
		{name: "the same, 50% observation noise (not null)", process: tent, see: func(x float64, _ int, rng *rand.Rand) float64 {
			return x + 0.5*rng.NormFloat64()/math.Sqrt(12)
		}},
	}
}

func (c surrogateCase) series(n int, rng *rand.Rand) surrogate.Series {
	s := surrogate.Series{Period: c.period}
	x, shock := make(system.State, c.process.Dim), make(system.State, 1)
	x[0] = complex(rng.Float64(), 0)
	for t := range n {
		steps := 1
		if t == 0 || c.run > 0 && t%c.run == 0 {
			steps, s.Runs = 200, append(s.Runs, data.Span{Start: t})
		}
		for range steps {
			shock[0] = complex(c.process.Noise*rng.NormFloat64(), 0)
			c.process.Step(t, x, shock)
		}
		seen := real(x[0])
		if c.see != nil {
			seen = c.see(seen, t, rng)
		}
		s.Values, s.Runs[len(s.Runs)-1].End = append(s.Values, seen), t+1
	}
	return s
}

// surrogates measures how often the surrogate test rejects at the 5% level.
func (s *study) surrogates(ctx context.Context) error {
	s.table(fmt.Sprintf("Rejections at the 5%% level, of %d series with 39 surrogates each", s.runs), "Series", "n = 50", "100", "200", "400")
	for _, c := range surrogateCases() {
		fmt.Fprintf(&s.text, "| %s |", c.name)
		for _, n := range []int{50, 100, 200, 400} {
			results, err := repeat(ctx, s, func(ctx context.Context, seed work.Seed) (surrogate.Result, error) {
				return surrogate.Test(ctx, c.series(n, seed.Stream()), surrogate.Settings{Count: 39, Seed: seed, Jobs: 1})
			}, c.name, n)
			if err != nil {
				return err
			}
			rejected := slices.DeleteFunc(results, func(r surrogate.Result) bool { return !(r.P <= 0.05) })
			fmt.Fprintf(&s.text, " %.1f%% |", 100*float64(len(rejected))/float64(s.runs))
		}
		s.text.WriteString("\n")
	}
	return nil
}
