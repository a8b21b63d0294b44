package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/system"
)

type generator func(seed uint64) []float64

func linear(n int, phi float64) generator {
	return driven(n, 1, func(_ int, x float64) float64 { return phi * x })
}

func driven(n int, noise float64, f func(t int, x float64) float64) generator {
	return func(seed uint64) []float64 {
		return fixture.Autoregression(n, noise, seed, func(t int, past []float64) float64 { return f(t, past[0]) })
	}
}

// through passes each value of g, with its row, through f.
func (g generator) through(f func(t, x float64, rng *rand.Rand) float64) generator {
	return func(seed uint64) []float64 {
		x, rng := g(seed), rand.New(rand.NewPCG(seed, 1))
		for t := range x {
			x[t] = f(float64(t), x[t], rng)
		}
		return x
	}
}

func (g generator) overwritten(from, to int, value float64) generator {
	return func(seed uint64) []float64 {
		return slices.Replace(g(seed), from, to, slices.Repeat([]float64{value}, to-from)...)
	}
}

// interpolated joins every few values by lines, and keeps three decimals.
func (g generator) interpolated(every int) generator {
	return func(seed uint64) []float64 {
		knots := g(seed)
		x := make([]float64, len(knots))
		for t := range x {
			w := float64(t%every) / float64(every)
			x[t] = math.Round(1000*((1-w)*knots[t/every]+w*knots[t/every+1])) / 1000
		}
		return x
	}
}

func chaos(n int) generator {
	return driven(n, 1e-4, func(_ int, x float64) float64 { return 3.9 * x * (1 - x) })
}

func poisson(_, mean float64, rng *rand.Rand) float64 {
	return distuv.Poisson{Lambda: mean, Src: rng}.Rand()
}

func counts(mean float64) generator {
	return linear(400, 0.8).through(func(t, x float64, rng *rand.Rand) float64 { return poisson(t, mean*math.Exp(0.7*x), rng) })
}

func monthly(t int) float64 { return math.Sin(float64(t) * math.Pi / 6) }

// eachSeed checks the analyses of three series, and that their reasons are short.
func eachSeed(t *testing.T, name string, g generator, s Settings, right func(*Result) bool) {
	t.Helper()
	for seed := range uint64(3) {
		r := analyse(t, fixture.Scalar(g(seed)), s)
		if f := r.Finding; !right(r) || len(f.Reason) > 160 {
			t.Errorf("%s, seed %d: %v, %v, %+v, scale %s, thinning %d: %s", name, seed, f.Verdict, f.Condition, f.Exponent, r.Data.Scale, r.Data.Thinning, f.Reason)
		}
	}
}

func TestConditionsAreNamedAndNeverCalledChaos(t *testing.T) {
	for name, c := range map[string]struct {
		want   verdict.Condition
		series generator
	}{
		"constant":     {verdict.NoVariation, linear(50, 0).overwritten(0, 50, 3)},
		"short":        {verdict.TooFewPoints, chaos(12)},
		"mostly stuck": {verdict.StuckStretch, chaos(100).overwritten(20, 90, 0.5)},
		"4-cycle":      {verdict.ExactCycle, driven(100, 0, func(_ int, x float64) float64 { return 3.5 * x * (1 - x) })},
		"trend":        {verdict.Trend, linear(100, 0.3).through(func(t, x float64, _ *rand.Rand) float64 { return x + 0.1*t })},
		"growth":       {verdict.Trend, linear(100, 0).through(func(t, x float64, _ *rand.Rand) float64 { return math.Exp(0.05*t + 0.02*x) })},
		"growing wave": {verdict.Trend, linear(100, 0).through(func(t, x float64, _ *rand.Rand) float64 { return math.Exp(0.03*t)*math.Sin(0.9*t) + 0.05*x })},
		"seasonal AR":  {verdict.Season, driven(180, 0.4, func(t int, x float64) float64 { return 0.5*x + monthly(t) })},
		"midpoints":    {verdict.Interpolated, linear(150, 0).interpolated(2)},
		"interpolated": {verdict.Interpolated, linear(150, 0.5).interpolated(7)},
		"carried":      {verdict.Interpolated, linear(120, 0).through(func(t, _ float64, _ *rand.Rand) float64 { return linear(40, 0.5)(1)[int(t)/3] })},
	} {
		eachSeed(t, name, c.series, Settings{}, func(r *Result) bool { return r.Finding.Condition == c.want && r.Finding.Verdict != verdict.Chaotic })
	}
}

func TestArtefactsAreNotChaos(t *testing.T) {
	for name, g := range map[string]generator{
		"sawtooth":    linear(120, 0).through(func(t, x float64, _ *rand.Rand) float64 { return math.Mod(t/7.37, 1) + 0.01*x }),
		"resets":      driven(150, 0.02, func(_ int, x float64) float64 { return math.Mod(x+0.13, 1) }),
		"level shift": linear(120, 0.3).through(func(t, x float64, _ *rand.Rand) float64 { return x + 8*math.Floor(t/60) }),
		"spikes":      linear(120, 0.5).through(func(_, x float64, rng *rand.Rand) float64 { return x + 12*math.Floor(0.06+rng.Float64()) }),
		"shocks": func(seed uint64) []float64 {
			rng := rand.New(rand.NewPCG(seed, 2))
			return driven(100, 0.3, func(_ int, x float64) float64 { return 0.7*x + 10*rng.ExpFloat64()*math.Floor(0.08+rng.Float64()) })(seed)
		},
		"rounded": linear(120, 0.9).through(func(_, x float64, _ *rand.Rand) float64 { return math.Round(x / 1.5) }),
	} {
		for _, method := range []Method{Calibrated, Likelihood} {
			eachSeed(t, name, g, Settings{Interval: method}, func(r *Result) bool { return r.Finding.Verdict != verdict.Chaotic })
		}
	}
}

// beats returns one shape over and over, with a length drawn afresh for each turn.
func beats(n int, period, jitter float64, shape func(phase float64) float64) generator {
	return func(seed uint64) []float64 {
		phase, length := 0.0, period
		return linear(n, 0).through(func(_, x float64, rng *rand.Rand) float64 {
			if phase += 1 / length; phase >= 1 {
				phase, length = phase-1, period*(1+jitter*rng.NormFloat64())
			}
			return shape(phase) + 0.01*x
		})(seed)
	}
}

func bump(x, centre, width float64) float64 {
	return math.Exp(-(x - centre) * (x - centre) / (2 * width * width))
}

func heartbeat(phase float64) float64 { return bump(phase, 0.4, 0.025) + 0.3*bump(phase, 0.7, 0.06) }

// spikes returns one spike and wave, of one height, at independent times.
func spikes(n int) generator {
	return func(seed uint64) []float64 {
		x, rng := linear(n, 0)(seed), rand.New(rand.NewPCG(seed, 3))
		floats.Scale(0.02, x)
		for time := 5.0; time < float64(n); time += 12 + 15*rng.ExpFloat64() {
			for t := range x {
				x[t] += bump(float64(t), time, 1.2) - 0.4*bump(float64(t), time+5, 2.5)
			}
		}
		return x
	}
}

// The map is that of Grebogi, Ott, Pelikan & Yorke (1984), whose attractor is strange, and whose exponent is negative.
func TestAToneThatNobodyDeclaredIsTriedAsAnInput(t *testing.T) {
	period := 2 / (3 - math.Sqrt(5))
	forced := driven(1000, 1e-3, func(t int, x float64) float64 { return 3 * math.Tanh(x) * math.Cos(2*math.Pi*float64(t)/period) })
	driver := driven(600, 0.01, func(t int, x float64) float64 { return 0.9*math.Sin(2*x) + 1.5*math.Cos(2*math.Pi*float64(t)/7.31) })
	eachSeed(t, "strange", forced, Settings{}, func(r *Result) bool { return r.Finding.Verdict != verdict.Chaotic })
	eachSeed(t, "added", driver, Settings{}, func(r *Result) bool {
		return math.Abs(r.Settings.Season-7.31) < 0.02 && r.HasLocal()
	})
	scaled := driven(300, 0.01, func(t int, x float64) float64 {
		return (0.3 + 1.4*math.Sin(2*math.Pi*float64(t)/9.77)) * math.Sin(2*x+1)
	})
	eachSeed(t, "scaled", scaled, Settings{}, func(r *Result) bool { return math.Abs(r.Settings.Season-9.77) < 0.002 })
	seasonal := driven(180, 0.1, func(t int, x float64) float64 { return x + 1.2*(1-math.Exp(x)) + 0.8*monthly(t) })
	eachSeed(t, "seasonal", seasonal, Settings{}, func(r *Result) bool { return math.Abs(r.Settings.Season-12) < 0.1 && r.Finding.Support < 0.5 })
	eachSeed(t, "refused", driver, Settings{SeasonSettled: true}, func(r *Result) bool { return r.Settings.Season == 0 })
	eachSeed(t, "none", chaos(200), Settings{}, func(r *Result) bool { return r.Settings.Season == 0 })
}

func TestALosingModelsLocalExponentsAreWithheld(t *testing.T) {
	eachSeed(t, "spikes", spikes(800), Settings{}, func(r *Result) bool {
		_, banded := r.Band(0)
		return r.Finding.Outweighed && !r.HasLocal() && !banded && math.IsNaN(r.Finding.Local[0].Q90.Estimate)
	})
}

// Each of these is irregular, and its exponent is at most zero.
func TestEachNullFamilyExplainsItsOwnKind(t *testing.T) {
	for name, c := range map[string]struct {
		want   model.NullKind
		series generator
	}{
		"sine": {model.FixedCycle, linear(150, 0).through(func(t, x float64, _ *rand.Rand) float64 { return math.Sin(t/1.53) + 0.1*x })},
		"sharp cycle": {model.FixedCycle, linear(900, 0).through(func(t, x float64, _ *rand.Rand) float64 {
			return heartbeat(math.Mod(t/61.37, 1)) + 0.003*x
		})},
		"tones": {model.Tones, linear(200, 0).through(func(t, x float64, _ *rand.Rand) float64 {
			return math.Exp(0.5*(math.Sin(t)+math.Sin(t/math.Phi)+math.Sin(t/math.E))) + 0.02*x
		})},
		// A dozen beats would be too few to tell from a chaotic neuron's.
		"heartbeats":       {model.JitteredCycle, beats(1000, 22, 0.05, heartbeat)},
		"breaths":          {model.JitteredCycle, beats(200, 12, 0.12, func(phase float64) float64 { return bump(phase, 0.45, 0.17) })},
		"spikes and waves": {model.Events, spikes(800)},
		"cubed":            {model.TransformedNoise, linear(400, 0.7).through(func(_, x float64, _ *rand.Rand) float64 { return x * x * x })},
		"heavy tails": {model.UnevenNoise, func(seed uint64) []float64 {
			errors := distuv.StudentsT{Sigma: 1, Nu: 3, Src: rand.NewPCG(seed, 2)}
			return driven(300, 0, func(_ int, x float64) float64 { return 0.7*x + errors.Rand() })(seed)
		}},
	} {
		eachSeed(t, name, c.series, Settings{}, func(r *Result) bool {
			f := r.Finding
			return f.Support < 0.25 && !(f.Exponent.Lower > 0) && slices.ContainsFunc(f.Nulls, func(n model.Null) bool { return n.Kind == c.want && n.Weight > 0.25 })
		})
	}
}

func TestEachRuleFlagsItsOwnKind(t *testing.T) {
	// A few of these fool the nets of a likelihood set.
	nets := Settings{Lags: Range{1, 3, true}, Units: Range{1, 4, true}, Transform: data.Identity, Interval: Likelihood}
	cases := map[verdict.Condition]struct {
		settings Settings
		series   generator
	}{
		verdict.Trend:     {Settings{}, linear(100, 0.3).through(func(t, x float64, _ *rand.Rand) float64 { return x + 0.06*t })},
		verdict.Transient: {Settings{}, chaos(100).through(func(t, x float64, _ *rand.Rand) float64 { return x - 4*math.Exp(-t/2) })},
		verdict.Outlier:   {Settings{}, chaos(200).overwritten(40, 43, -99)},
		verdict.LoneEvent: {nets, linear(60, 0).through(func(t, x float64, _ *rand.Rand) float64 { return 0.01*x + bump(t, 25, 1.5) })},
		verdict.Jumps: {nets, driven(200, 0.005, func(_ int, x float64) float64 {
			return x + 0.606 - 0.8/(2*math.Pi)*math.Sin(2*math.Pi*x)
		}).through(func(_, x float64, _ *rand.Rand) float64 { return x - math.Floor(x) })},
		verdict.TooFewValues: {nets, markov(0.005)},
		verdict.Wandering:    {nets, beats(80, 22, 0.05, heartbeat)},
		verdict.NoiseInduced: {Settings{}, driven(4000, 0.15, func(_ int, x float64) float64 { return x + 2.65*(1-math.Exp(x)) })},
	}
	// Vaccination needs births, and has its own test.
	if len(cases)+1 != len(verdict.Rules) {
		t.Errorf("%d cases for %d rules", len(cases), len(verdict.Rules))
	}
	for want, c := range cases {
		eachSeed(t, want.String(), c.series, c.settings, func(r *Result) bool {
			f := r.Finding
			return slices.ContainsFunc(f.Flags, func(flag verdict.Flag) bool { return flag.Name == want }) &&
				(f.Verdict == verdict.Chaotic) == (want == verdict.NoiseInduced)
		})
	}
}

func TestAFallInCasesIsNamedUnlessBirthsFellToo(t *testing.T) {
	const n, fall, left = 240, 160, 0.1
	for _, fewerBirths := range []bool{false, true} {
		s := fixture.Scalar(linear(n, 0.5).through(func(t, x float64, _ *rand.Rand) float64 { return 500 * math.Exp(0.3*x+math.Sin(t)) })(1))
		s.Births = slices.Repeat([]float64{1000}, n)
		for row := fall; row < n; row++ {
			if s.State[0].Values[row] *= left; fewerBirths {
				s.Births[row] *= left
			}
		}
		f := analyse(t, s, Settings{}).Finding
		if named := slices.ContainsFunc(f.Flags, func(flag verdict.Flag) bool { return flag.Name == verdict.Vaccination }); named == fewerBirths {
			t.Errorf("with fewer births %v, the flags are %v", fewerBirths, f.Flags)
		}
	}
}

func TestTheIntervalTheSupportAndTheDrawsAgree(t *testing.T) {
	for name, g := range map[string]generator{"short chaos": chaos(25), "noise": linear(100, 0.6), "beats": beats(250, 22, 0.05, heartbeat)} {
		eachSeed(t, name, g, Settings{}, func(r *Result) bool {
			f, draws := r.Finding, r.Finding.Calibration.Exponents
			inside := slices.DeleteFunc(slices.Clone(draws), func(x float64) bool { return x < f.Exponent.Lower || x > f.Exponent.Upper })
			return float64(len(inside)) >= 0.94*float64(len(draws)) && (f.Exponent.Estimate > 0) == (f.Support >= 0.5) &&
				(f.Exponent.Lower > 0) == (f.Support >= f.Cuts.Chaotic) && (f.Exponent.Upper <= 0) == (f.Support <= f.Cuts.Calm)
		})
	}
}

func TestWildValuesAreLeftOutAndShocksAreNot(t *testing.T) {
	// The logistic map at 3.9 has the exponent 0.495, by the mean of ln |f′| along a long orbit.
	for name, g := range map[string]generator{"slip": chaos(200).overwritten(90, 91, 9), "early": chaos(200).overwritten(7, 8, 1.6e9), "codes": chaos(200).overwritten(40, 42, -99),
		"first": chaos(200).overwritten(0, 1, 4), "last": chaos(200).overwritten(199, 200, -3)} {
		eachSeed(t, name, g, Settings{}, func(r *Result) bool {
			return r.Data.Omitted != "" && r.Finding.Verdict == verdict.Chaotic && math.Abs(r.Finding.Exponent.Estimate-0.495) < 0.12
		})
	}
	// A logarithm may hide a lesser slip, which then costs width.
	eachSeed(t, "lesser", chaos(200).overwritten(90, 91, 3.5), Settings{}, func(r *Result) bool {
		return r.Finding.Verdict == verdict.Chaotic && r.Finding.Exponent.Lower < 0.495 && r.Finding.Exponent.Upper > 0.495
	})
	eachSeed(t, "kept", chaos(200).overwritten(90, 91, -99), Settings{Wild: Keep}, func(r *Result) bool { return r.Data.Omitted == "" && r.Finding.Condition == verdict.Outlier })
	struck := driven(200, 1, func(t int, x float64) float64 { return 0.7*x + 30*float64(1-min(1, max(t-90, 90-t))) })
	eachSeed(t, "shock", struck, Settings{}, func(r *Result) bool { return r.Data.Omitted == "" })
}

// markov hops between seven levels, mostly by a rule.
func markov(noise float64) generator {
	levels, state := []float64{0.5, 0, 0.9, 0.3, 0.7, 0.15, 1}, 0
	return linear(200, 0).through(func(_, x float64, rng *rand.Rand) float64 {
		if state = (2*state + 1) % len(levels); rng.Float64() < 0.2 {
			state = rng.IntN(len(levels))
		}
		return levels[state] + noise*x
	})
}

func TestAMarkovChainIsNotChaos(t *testing.T) {
	for name, noise := range map[string]float64{"exact": 0, "measured": 0.005} {
		eachSeed(t, name, markov(noise), Settings{}, func(r *Result) bool {
			count, _ := diagnose.Levels(r.Data.Series.State[0].Values)
			return count == 7 && r.Finding.Verdict != verdict.Chaotic
		})
	}
}

func TestAChaoticFlowIsNoWanderingCycle(t *testing.T) {
	rossler := func(seed uint64) []float64 {
		return fixture.Simulate(t, "rossler", system.Options{N: 600, Seed: seed}).Series.State[0].Values
	}
	eachSeed(t, "Rössler", rossler, Settings{}, func(r *Result) bool { return r.Finding.Verdict == verdict.Chaotic })
}

func TestCountsOfAChaoticPopulationAreChaos(t *testing.T) {
	ricker := driven(120, 0.05, func(_ int, x float64) float64 { return x + 3.6*(1-math.Exp(x)) })
	sampled := ricker.through(func(t, x float64, rng *rand.Rand) float64 { return poisson(t, 200*math.Exp(x), rng) })
	eachSeed(t, "Ricker", sampled, Settings{}, func(r *Result) bool { return r.Finding.Verdict == verdict.Chaotic })
}

func TestPlainChaosIsNotFlagged(t *testing.T) {
	for _, name := range []string{"logistic", "henon"} {
		g := func(seed uint64) []float64 {
			return fixture.Simulate(t, name, system.Options{N: 150, Seed: seed}).Series.State[0].Values
		}
		eachSeed(t, name, g, Settings{}, func(r *Result) bool {
			f := r.Finding
			return f.Verdict == verdict.Chaotic && f.Condition == verdict.Ordinary && r.Data.Thinning == 1 && f.Checks[0].SkillOverLinear > 0.8
		})
	}
}

func TestAStuckStretchIsLeftOut(t *testing.T) {
	eachSeed(t, "stuck", chaos(150).overwritten(60, 80, 0.5), Settings{}, func(r *Result) bool {
		return r.Finding.Verdict == verdict.Chaotic && prepare.Observed(r.Data.State) == 130
	})
}

func TestWhiteNoiseHasOnlyANegativeUpperBound(t *testing.T) {
	eachSeed(t, "white", linear(300, 0), Settings{}, func(r *Result) bool {
		f := r.Finding
		return f.Verdict == verdict.NotChaotic && f.Exponent.Upper < 0 && (f.Condition == verdict.NoDependence) == (r.Best.Lags == 0)
	})
}

func TestScaleIsChosenFromTheData(t *testing.T) {
	quick := Settings{Interval: NoInterval}
	eachSeed(t, "lognormal", linear(200, 0.6).through(func(_, x float64, _ *rand.Rand) float64 { return math.Exp(x) }), quick,
		func(r *Result) bool { return r.Data.Transform == data.Log })
	eachSeed(t, "normal", linear(400, 0.6).through(func(_, x float64, _ *rand.Rand) float64 { return x + 5 }), quick,
		func(r *Result) bool { return r.Data.Transform == data.Identity })
	eachSeed(t, "counts", counts(1), Settings{}, func(r *Result) bool {
		return r.Data.Transform != data.Identity && r.Data.Omitted == "" && r.Finding.Support < 0.5
	})
}

// The log abundance is an AR(1), so its exponent is ln 0.6 in any units.
func TestOtherUnitsOrTheOtherSignKeepTheLogarithm(t *testing.T) {
	abundance := linear(300, 0.6).through(func(_, x float64, _ *rand.Rand) float64 { return math.Exp(0.7 * x) })
	for name, c := range map[string]struct{ scale, origin float64 }{"centred": {0.5, -1}, "negated": {-1, 0}, "from a ceiling": {-2, 5}} {
		eachSeed(t, name, abundance.through(func(_, x float64, _ *rand.Rand) float64 { return c.scale*x + c.origin }), Settings{}, func(r *Result) bool {
			s := r.Data.Scales[0]
			return s.Transform == data.Log && s.Mirrored == (c.scale < 0) && r.Finding.Verdict == verdict.NotChaotic && math.Abs(r.Finding.Exponent.Estimate-math.Log(0.6)) < 0.3
		})
	}
}

func TestOnlyFlowsAreThinnedAndRoundingIsNoFault(t *testing.T) {
	flow := linear(3000, 0).through(func(t, _ float64, _ *rand.Rand) float64 { return math.Sin(t/20) + math.Sin(t/20/math.Phi) })
	for name, c := range map[string]struct {
		thinned bool
		series  generator
	}{
		"flow":          {true, flow},
		"coarse flow":   {true, flow.through(func(_, x float64, _ *rand.Rand) float64 { return math.Round(8 * x) })},
		"noisy flow":    {true, flow.through(func(_, x float64, rng *rand.Rand) float64 { return x + 0.3*rng.NormFloat64() })},
		"rounded flow":  {true, flow.through(func(_, x float64, _ *rand.Rand) float64 { return math.Round(200 * x) })},
		"AR(1) 0.95":    {false, linear(1000, 0.95)},
		"random walk":   {false, linear(1000, 1)},
		"two bands":     {false, driven(1000, 0.1, func(_ int, x float64) float64 { return 3 * math.Sin(x) })},
		"sparse counts": {false, counts(0.4)},
	} {
		for seed := range uint64(10) {
			scales, err := prepare.Scales(fixture.Scalar(c.series(seed)), prepare.Options{})
			if err != nil {
				t.Fatal(err)
			}
			p := scales[0]
			if f := verdict.Preconditions(p); p.Thinning > 1 != c.thinned || p.Omitted != "" || f != nil && f.Condition == verdict.Interpolated {
				t.Errorf("%s, seed %d: thinning %d, stuck %q, finding %v", name, seed, p.Thinning, p.Omitted, f)
				break
			}
		}
	}
}

func TestReplicatesAreNeverSteppedAcross(t *testing.T) {
	series := fixture.Scalar(nil)
	for seed := range uint64(15) {
		series.Replicates = append(series.Replicates, data.Replicate{Row: series.Len()})
		series.State[0].Values = append(series.State[0].Values, chaos(12)(seed)...)
	}
	r := analyse(t, series, Settings{})
	for _, replicate := range series.Replicates {
		if !math.IsNaN(r.Best.Fitted[0][replicate.Row]) {
			t.Errorf("row %d was predicted from another replicate", replicate.Row)
		}
	}
	fixture.Near(t, "share explained", r.Best.Explained[0], 1, 0.001)
}

func TestChecksMeasureSkillAndWhatTheModelMisses(t *testing.T) {
	fixed := Settings{Lags: Range{1, 1, true}, Units: Range{0, 0, true}, Interval: Likelihood}
	right := analyse(t, fixture.Scalar(linear(3000, 0.7)(1)), fixed).Finding.Checks[0]
	fixture.Near(t, "skill", right.SkillOverMean, 0.7*0.7, 0.08)
	fixture.Near(t, "autocorrelation", right.Autocorrelation[1], 0, 2*right.Bound)
	wrong := analyse(t, fixture.Scalar(fixture.Autoregression(3000, 1, 1, func(_ int, past []float64) float64 { return 0.6 * past[1] })), fixed).Finding.Checks[0]
	fixture.Near(t, "missed autocorrelation", wrong.Autocorrelation[1], 0.6, 0.06)
	if right.LjungBoxP < 0.001 || wrong.LjungBoxP > 0.001 {
		t.Errorf("p-values of %g for the right model and %g for the wrong one", right.LjungBoxP, wrong.LjungBoxP)
	}
}

func TestNoiseFreeCyclesAndToriAreNotChaos(t *testing.T) {
	series := map[string]data.Series{}
	// Below a coupling of 1 the circle map is invertible, so it cannot be chaotic.
	for name, c := range map[string]struct {
		n               int
		twist, coupling float64
	}{"circle map": {300, 0.606661, 0.8}, "short circle map": {60, 0.37, 0.7}} {
		phase, x := 0.1, make([]float64, c.n)
		for i := range x {
			phase += c.twist - c.coupling/(2*math.Pi)*math.Sin(2*math.Pi*phase)
			x[i] = math.Sin(2 * math.Pi * phase)
		}
		series[name] = fixture.Scalar(x)
	}
	for name, c := range map[string]float64{"Rössler's cycle": 2.5, "its doubled cycle": 3.5} {
		s := fixture.Simulate(t, "rossler", system.Options{N: 400, Params: map[string]float64{"c": c, "dt": 0.5}}).Series
		s.State = s.State[:1]
		series[name] = s
	}
	for name, s := range series {
		if f := analyse(t, s, Settings{}).Finding; f.Verdict == verdict.Chaotic || f.Exponent.Lower > 0 {
			t.Errorf("%s: %v, %+v", name, f.Verdict, f.Exponent)
		}
	}
}

func TestChaosInNarrowBandsStillCounts(t *testing.T) {
	s := fixture.Simulate(t, "logistic", system.Options{N: 300, Params: map[string]float64{"r": 3.58}}).Series
	if f := analyse(t, s, Settings{}).Finding; f.Verdict != verdict.Chaotic {
		t.Errorf("%v: %s", f.Verdict, f.Reason)
	}
}

func TestAPhaseThatWrapsIsNeverCalledChaotic(t *testing.T) {
	turning := driven(200, 0.002, func(_ int, x float64) float64 { return x + 0.618 + 0.05*math.Sin(2*math.Pi*x) })
	for _, s := range []Settings{{}, {Transform: data.Sqrt}} {
		eachSeed(t, "wrapped", turning.through(func(_, x float64, _ *rand.Rand) float64 { return x - math.Floor(x) }), s, func(r *Result) bool {
			return r.Finding.Lean() != verdict.Chaotic && r.Finding.Gravest() == verdict.DoubtsChaos
		})
	}
}

func TestAStrongSeasonDoesNotPullTheExponentToZero(t *testing.T) {
	for _, size := range []float64{0.5, 3, 10} {
		seasonal := linear(300, 0.5).through(func(t, x float64, _ *rand.Rand) float64 { return x + size*monthly(int(t)) })
		eachSeed(t, "seasonal", seasonal, Settings{Season: 12}, func(r *Result) bool { return math.Abs(r.Finding.Exponent.Estimate-math.Log(0.5)) < 0.3 })
	}
}

// Its values fill their range, and it falls steeply from its peak, but smoothly.
func TestARickerMapIsNoPhase(t *testing.T) {
	for _, rate := range []float64{2.75, 2.9, 3.05} {
		ricker := driven(60, 0.02, func(_ int, x float64) float64 { return x + rate*(1-math.Exp(x)) })
		eachSeed(t, "Ricker", ricker.through(func(_, x float64, _ *rand.Rand) float64 { return math.Exp(x) }), Settings{}, func(r *Result) bool { return r.Finding.Condition != verdict.Jumps })
	}
}

func TestOtherUnitsKeepTheLogarithmOfAVastRange(t *testing.T) {
	vast := linear(150, 0.7).through(func(_, x float64, _ *rand.Rand) float64 { return math.Exp(2.5*x) - 40 })
	eachSeed(t, "vast", vast, Settings{}, func(r *Result) bool {
		return r.Data.Transform == data.Log && math.Abs(r.Data.Scales[0].Shift-40) < 0.01
	})
}
