package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/calibration"
)

func TestLossesGiveTheirOwnSlopes(t *testing.T) {
	rng, anchor := rand.New(rand.NewPCG(1, 1)), calibration.Anchor{Centre: -1, Scale: 0.3, Pace: 0.2}
	percentiles := calibration.Pair{Centre: [2]float64{-0.2, 0.5}, Scale: [2]float64{0.1, 0.2}}
	for name, loss := range map[string]func(out, slopes []float64) float64{
		"side":     func(out, slopes []float64) float64 { return sideLoss(anchor, logRate(0.5), out, slopes) },
		"censored": func(out, slopes []float64) float64 { return sideLoss(anchor, logRate(math.Inf(1)), out, slopes) },
		"censored below the centre": func(out, slopes []float64) float64 {
			return sideLoss(calibration.Anchor{Centre: 2, Scale: 0.3, Pace: 3}, logRate(math.Inf(1)), out, slopes)
		},
		"tails": func(out, slopes []float64) float64 {
			return tailsLoss(percentiles, 0.2, []float64{-0.5, 0.6}, out, slopes)
		},
	} {
		for range 20 {
			out, slopes := make([]float64, calibration.SideOutputs), make([]float64, calibration.SideOutputs)
			for i := range out {
				out[i] = rng.NormFloat64() / 2
			}
			loss(out, slopes)
			want := fd.Gradient(nil, func(x []float64) float64 { return loss(x, make([]float64, len(x))) }, out, &fd.Settings{Formula: fd.Central})
			if !floats.EqualApprox(slopes, want, 1e-5) {
				t.Fatalf("%s: got %v, want %v", name, slopes, want)
			}
		}
	}
}

// invented has one input that bears on chaos, with the logit 3x, and draws that are a third too low.
func invented(count int, rng *rand.Rand) (all []Example) {
	logistic := func() float64 { p := rng.Float64(); return math.Log(p / (1 - p)) }
	for i := range count {
		anchor := calibration.Anchor{Centre: math.Log(0.2), Scale: 0.1}
		e := Example{Family: fmt.Sprint(i % 20), Percentiles: []float64{0.2 * logistic(), 1 + 0.2*logistic()}, Evidence: calibration.Evidence{Rising: anchor, Falling: anchor,
			Inputs: make([]float64, len(calibration.Inputs)), Local: []calibration.Pair{{Horizon: 4, Centre: [2]float64{0, 1}, Scale: [2]float64{0.1, 0.1}}}}}
		e.Further, e.Spectrum = &calibration.Pair{Centre: [2]float64{0, -1}, Scale: [2]float64{0.01, 0.1}}, []float64{0.01 * logistic(), -1 + 0.1*logistic()}
		e.Inputs[0], e.Inputs[1] = 1.5*rng.NormFloat64(), rng.NormFloat64()
		if e.Chaotic, e.Exponent = logistic() < 3*e.Inputs[0], 0.3*math.Exp(0.1*logistic()); !e.Chaotic {
			e.Exponent *= -1
		}
		all = append(all, e)
	}
	return all
}

func TestAFitRecoversAKnownLawAndItsCutsHoldOnFreshSeries(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	f, err := Fit(t.Context(), invented(4000, rng), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	var calm, chaotic, alarms, denials, misses float64
	fresh := invented(6000, rng)
	for _, e := range fresh {
		a := f.Assess(e.Evidence)
		if misses += math.Abs(a.Chaos-calibration.Logistic(3*e.Inputs[0])) / float64(len(fresh)); e.Chaotic {
			if chaotic++; a.Chaos <= f.Cuts.Calm {
				denials++
			}
		} else if calm++; a.Chaos >= f.Cuts.Chaotic {
			alarms++
		}
	}
	if misses > 0.02 || alarms/calm > 1.5*calibration.FalseAlarms || denials/chaotic > 1.5*calibration.Denials || alarms == 0 {
		t.Errorf("support errs by %.3f; %g of %g false alarms, and %g of %g denied", misses, alarms, calm, denials, chaotic)
	}
	a := f.Assess(fresh[slices.IndexFunc(fresh, func(e Example) bool { return e.Inputs[0] > 1.5 && e.Inputs[0] < 2 })].Evidence)
	if got := a.Interval(f.Cuts, 0.95); math.Abs(got.Estimate-0.3) > 0.015 || math.Abs(a.Local[0][1].Above-0.2) > 0.03 {
		t.Errorf("the exponent is %+v, and the 90th percentile %+v", got, a.Local[0][1])
	}
	for family, nets := range f.unseen {
		if len(nets) != 1 || len(f.Without(family).Chaos.Nets) != 1 {
			t.Errorf("family %s is held out of the nets %v", family, nets)
		}
	}
}
