package lyapunov

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// matrices is a path given by its Jacobians, broken before the steps in gaps.
type matrices struct {
	steps []*mat.Dense
	gaps  map[int]bool
}

func (p matrices) Dim() int           { return p.steps[0].RawMatrix().Rows }
func (p matrices) Len() int           { return len(p.steps) }
func (p matrices) Follows(t int) bool { return t > 0 && !p.gaps[t] }
func (p matrices) Apply(t int, dst, v []float64) {
	mat.NewVecDense(len(dst), dst).MulVec(p.steps[t], mat.NewVecDense(len(v), v))
}

func generate(n, d int, entries func() []float64) matrices {
	p := matrices{gaps: map[int]bool{}}
	for range n {
		p.steps = append(p.steps, mat.NewDense(d, d, entries()))
	}
	return p
}

func random(n, d int) matrices {
	rng := rand.New(rand.NewPCG(1, 2))
	return generate(n, d, func() []float64 {
		entries := make([]float64, d*d)
		for i := range entries {
			entries[i] = rng.NormFloat64()
		}
		return entries
	})
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func TestLogisticMapHasExponentLn2(t *testing.T) {
	x := 0.3
	path := generate(5000, 1, func() []float64 {
		slope := 4 - 8*x
		x = 4 * x * (1 - x)
		return []float64{slope}
	})
	near(t, "exponent", Global(path), math.Ln2, 2e-3)
}

func TestSpectrumOfConstantMatrixIsItsEigenvalues(t *testing.T) {
	// The roots of z² − z + 0.16 are 0.8 and 0.2.
	path := generate(2000, 2, func() []float64 { return []float64{1, -0.16, 1, 0} })
	spectrum := Spectrum(path)
	near(t, "first", spectrum[0], math.Log(0.8), 1e-4)
	near(t, "second", spectrum[1], math.Log(0.2), 1e-4)
	near(t, "global", Global(path), spectrum[0], 1e-12)
}

func TestSpectrumSumsToMeanLogDeterminant(t *testing.T) {
	path := random(300, 4)
	want, counted := 0.0, path.steps[warmUp(4, 300):]
	for _, j := range counted {
		want += math.Log(math.Abs(mat.Det(j))) / float64(len(counted))
	}
	sum := 0.0
	for _, exponent := range Spectrum(path) {
		sum += exponent
	}
	near(t, "sum", sum, want, 1e-10)
}

func TestLocalIsTheNormOfTheProductAndStopsAtGaps(t *testing.T) {
	const m = 5
	path := random(40, 3)
	path.gaps[20] = true
	for start, got := range Local(path, m) {
		if crosses := start < 20 && start+m > 20 || start+m > 40; crosses {
			if !math.IsNaN(got) {
				t.Errorf("window at %d crosses a gap or the end, yet is %v", start, got)
			}
			continue
		}
		v := mat.NewVecDense(3, []float64{1, 0, 0})
		for _, j := range path.steps[start : start+m] {
			v.MulVec(j, mat.VecDenseCopyOf(v))
		}
		near(t, "local exponent", got, math.Log(v.Norm(2))/m, 1e-12)
	}
}

func TestLongHorizonsDoNotOverflow(t *testing.T) {
	for _, slope := range []float64{1e3, 1e-3} {
		path := generate(500, 1, func() []float64 { return []float64{slope} })
		near(t, "local exponent", Local(path, 500)[0], math.Log(slope), 1e-10)
	}
}

func TestGapsAddLittleTransient(t *testing.T) {
	path := generate(1200, 2, func() []float64 { return []float64{1, -0.16, 1, 0} })
	for at := 0; at < 1200; at += 12 {
		path.gaps[at] = true
	}
	near(t, "exponent", Global(path), math.Log(0.8), 0.01)
}

func TestAmplificationIsEquation23(t *testing.T) {
	const m = 4
	path := random(12, 2)
	for start, got := range Amplification(path, m)[:12-m+1] {
		want := 1.0
		for j := 1; j < m; j++ {
			want += math.Exp(2 * float64(m-j) * Local(path, m-j)[start+j])
		}
		near(t, "amplification", got/want, 1, 1e-12)
	}
}

func TestSpreadOfIndependentSlopesFallsAsRootM(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	spread := SpreadByHorizon(generate(20_000, 1, func() []float64 { return []float64{math.Exp(rng.NormFloat64())} }), 1)
	near(t, "interquartile range of a standard normal", spread.IQR[0], 1.349, 0.04)
	near(t, "slope", spread.Slope, -0.5, 0.06)
}

func TestSummaryHandlesMissingAndAnnihilatedValues(t *testing.T) {
	s := Summarise([]float64{math.NaN(), math.Inf(-1), math.Inf(-1), 0, 1, 2})
	if s.Count != 5 || !math.IsInf(s.Q10, -1) {
		t.Errorf("got %+v, want 5 values with a 10th percentile of minus infinity", s)
	}
	near(t, "median", s.Median, 0, 1e-12)
	near(t, "positive fraction", s.PositiveFraction, 0.4, 0)
}

func TestKaplanYorke(t *testing.T) {
	for _, c := range []struct {
		spectrum []float64
		want     float64
		bound    bool
	}{{[]float64{1, 0, -4}, 2.25, false}, {[]float64{-1}, 0, false}, {[]float64{0.7}, 1, true}, {[]float64{1, math.Inf(-1)}, 1, false}} {
		if got, bound := KaplanYorke(c.spectrum); got != c.want || bound != c.bound {
			t.Errorf("%v: %g, %t", c.spectrum, got, bound)
		}
	}
}

func TestAFractionThatThePercentilesRuleOutIsThatOfTheirLogisticLaw(t *testing.T) {
	for _, c := range []struct{ q10, q90, given, want float64 }{{-1, 1, 0.3, 0.3}, {-1, 1, 0, 0.5}, {-3, -1, 0.5, 1.0 / 82}, {1, 3, 0.5, 81.0 / 82}, {-1, -1, 0.5, 0}} {
		s := Summary{Q10: c.q10, Q90: c.q90, PositiveFraction: c.given}
		if s.Reconcile(); math.Abs(s.PositiveFraction-c.want) > 1e-12 {
			t.Errorf("%+v gave %g", c, s.PositiveFraction)
		}
	}
}
