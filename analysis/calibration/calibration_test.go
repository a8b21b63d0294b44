package calibration

import (
	"math"
	"math/rand/v2"
	"testing"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/fixture"
)

func TestTheFittedFileIsForTheseInputs(t *testing.T) {
	f := Fitted
	if len(f.Ranges) != len(Inputs) {
		t.Fatalf("the file has %d inputs, and the code %d: go run ./study calibrate", len(f.Ranges), len(Inputs))
	}
	for i, input := range Inputs {
		if f.Ranges[i].Name != input.Name {
			t.Errorf("input %d is %s in the file, and %s in the code", i, f.Ranges[i].Name, input.Name)
		}
	}
	if f.Series < 8000 || f.Families < 60 {
		t.Errorf("it was fitted to %d series of %d families", f.Series, f.Families)
	}
}

func randomLaw(rng *rand.Rand) Law {
	side := func() Side {
		out := make([]float64, SideOutputs)
		for i := range out {
			out[i] = rng.NormFloat64() / 2
		}
		return Anchor{-2 + rng.NormFloat64(), 0.01 + rng.Float64()/2, rng.NormFloat64()}.Side(out)
	}
	return Law{Chaos: Logistic(4 * rng.NormFloat64()), Neutral: rng.Float64(), Rising: side(), Falling: side()}
}

// mass is the share of a law below y.
func mass(s Side, y float64) float64 {
	return (1-s.Chance)*partMass(s.Caught, y) + s.Chance*partMass(s.Missed, y)
}

func partMass(s Split, y float64) float64 {
	if y < s.Centre {
		return 2 * s.Under * Logistic((y-s.Centre)/s.Below)
	}
	return 1 - 2*(1-s.Under)*Logistic((s.Centre-y)/s.Above)
}

func TestQuantilesInvertTheLaw(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		l, p := randomLaw(rng), 0.001+0.998*rng.Float64()
		negative := (1 - l.Chaos) * (1 - l.Neutral)
		switch x := l.Quantile(p); {
		case x == Fastest:
		case x > 0:
			fixture.Near(t, "above zero", 1-l.Chaos+l.Chaos*mass(l.Rising, math.Log(x)), p, 1e-6)
		case x < 0:
			fixture.Near(t, "below zero", negative*(1-mass(l.Falling, math.Log(-x))), p, 1e-6)
		case p < negative || p > 1-l.Chaos:
			t.Fatalf("the %g quantile of %+v is 0", p, l)
		}
	}
}

func TestIntervalSupportAndVerdictAgreeAtEveryLevel(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	for i := range 3000 {
		a, level := Assessment{Law: randomLaw(rng)}, []float64{0.5, 0.8, 0.95, 0.999}[i%4]
		cuts := []Cuts{Fitted.Cuts, {0.01, 0.99}, {0.2, 0.8}}[i%3].At(level)
		got := a.Interval(cuts, level)
		if (got.Lower > 0) != (a.Chaos >= cuts.Chaotic) || (got.Upper <= 0) != (a.Chaos <= cuts.Calm) || (got.Estimate > 0) != (a.Chaos >= 0.5) ||
			!(got.Lower <= got.Estimate && got.Estimate <= got.Upper) {
			t.Fatalf("support %g, cuts %v, level %g: %+v", a.Chaos, cuts, level, got)
		}
	}
}

func TestOutsideThePopulationTheAnswerWidens(t *testing.T) {
	f := Fitted
	e := Evidence{Rising: Anchor{-1, 0.1, 0}, Falling: Anchor{-1, 0.1, 0}}
	for _, r := range f.Ranges {
		e.Inputs = append(e.Inputs, r.Mean)
	}
	e.Inputs[0] = f.Ranges[0].Greatest
	edge := f.Assess(e)
	e.Inputs[0] += f.Ranges[0].SD
	outside := f.Assess(e)
	logit := func(p float64) float64 { return math.Log(p / (1 - p)) }
	if edge.Doubt != 1 || outside.Unlike != 0 {
		t.Errorf("a doubt of %g at the edge, and input %d is named", edge.Doubt, outside.Unlike)
	}
	fixture.Near(t, "the width", outside.Rising.Caught.Above/edge.Rising.Caught.Above, math.Sqrt2, 1e-9)
	fixture.Near(t, "the logit", logit(edge.Chaos)/logit(outside.Chaos), math.Sqrt2, 1e-6)
}

func profileOf(x []float64) Profile {
	return ProfileOf(&embed.Source{State: []embed.Variable{embed.Standardise(x)}, Delay: 1, Thinning: 1})
}

func TestNeighboursShareTheErrorsOfAMapButNotOfNoise(t *testing.T) {
	noise := fixture.Autoregression(1500, 1, 1, func(_ int, past []float64) float64 { return 0.8 * past[0] })
	for i, x := range noise {
		noise[i] = math.Exp(x)
	}
	chaos := fixture.Autoregression(1500, 1e-6, 1, func(_ int, past []float64) float64 { return 3.9 * past[0] * (1 - past[0]) })
	// The correlation of 400 independent pairs has an SD of 0.05.
	fixture.Near(t, "noise", profileOf(noise).short.shared[0], 0, 0.15)
	fixture.Near(t, "chaos", profileOf(chaos).short.shared[0], 1, 0.05)
	// An AR(1) leaves 1 − φ² of its variance.
	fixture.Near(t, "the linear error", profileOf(noise).long.linear, math.Log(1-0.64), 0.15)
}

func TestNeighboursPartAtTheExponentInChaosAndNotOnTones(t *testing.T) {
	chaos := fixture.Autoregression(4000, 0, 1, func(t int, past []float64) float64 {
		if t < 20 {
			return 0.123
		}
		return 4 * past[0] * (1 - past[0])
	})
	fixture.Near(t, "the logistic map", profileOf(chaos).parting.rate(), math.Ln2, 0.1)
	tones := fixture.Autoregression(4000, 0.01, 1, func(t int, _ []float64) float64 { return math.Sin(float64(t)/3) + math.Sin(float64(t)/3/math.Phi) })
	level := profileOf(tones).parting
	fixture.Near(t, "two tones", level.after(200)-level.after(0), 0, 0.2)
}

func TestTheShortestIntervalIsCentralForASymmetricLawAndLowForASkewedOne(t *testing.T) {
	law := newSplit(0, 1, 1)
	if got, want := shortest(law.Quantile, 0.9), math.Log(19); math.Abs(got.Upper-want) > 1e-9 || math.Abs(got.Lower+want) > 1e-9 {
		t.Errorf("%+v, for ±%.3f", got, want)
	}
	// An exponential law's density falls, so the least share lies below.
	if got := shortest(func(p float64) float64 { return -math.Log1p(-p) }, 0.9); math.Abs(got.Upper+math.Log(0.09)) > 1e-9 {
		t.Errorf("%+v, for the exponential law", got)
	}
}
