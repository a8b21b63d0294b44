package population

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

func TestEveryFamilyGivesAFiniteSeriesWhoseExponentBearsOutItsLabel(t *testing.T) {
	var names []string
	for kind := range Kinds {
		for _, f := range kind.Families() {
			names = append(names, f.Name)
			stratum := Mixed
			if slices.Contains(plainFamilies, f.Name) && len(names)%2 == 0 {
				stratum = Plain
			}
			m := kind.draw(f, stratum, work.Seed(5).Named(f.Name))
			if m.Chaotic != (m.Exponent > 0) || m.Series.Len() < 25 || m.Series.Len() > 10_000 || m.Settings.Check() != nil {
				t.Errorf("%s: %+v, %d rows", f.Name, m.Truth, m.Series.Len())
			}
			for _, c := range m.Series.State {
				if slices.ContainsFunc(c.Values, func(x float64) bool { return math.IsInf(x, 0) }) || 5*len(data.Present(c.Values)) < 3*len(c.Values) {
					t.Errorf("%s has infinite values, or too many missing", f.Name)
				}
			}
		}
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))); distinct < 60 || distinct < len(names) {
		t.Errorf("%d distinct names for %d families", distinct, len(names))
	}
}

func TestAHundredMembersHaveTheKindsInProportion(t *testing.T) {
	var counts, shares [Kinds]int
	for i := range 100 {
		kind, _ := placeOf(i)
		counts[kind]++
	}
	for kind := range Kinds {
		shares[kind] = kinds[kind].share
	}
	if counts != shares {
		t.Errorf("got %v, want %v", counts, shares)
	}
	for i, name := range plainFamilies {
		if m := Draw(1, 200+i); m.Family != name || m.Stratum != Plain || len(m.Series.State) > 1 {
			t.Errorf("plain member %d is %+v", i, m.Truth)
		}
	}
	for i, name := range traceFamilies {
		_, f, stratum, _ := familyOf(i/28*300 + 272 + i%28)
		if f.Name != name || stratum != Trace || !f.calm && !f.draw(newDice(1)).continuous() {
			t.Errorf("trace %d is of %s", i, f.Name)
		}
	}
	if a, b := Draw(1, 0), Draw(1, 0); a.Truth != b.Truth || !reflect.DeepEqual(a.Settings, b.Settings) {
		t.Errorf("one seed gave %+v and %+v", a.Truth, b.Truth)
	}
}

// clean runs a system without noise.
func clean(t *testing.T, e equations) orbit {
	t.Helper()
	d := newDice(3)
	g, ok := e.glimpse(d.Rand)
	g.sd = 0
	o, steady := e.run(d, g, 500)
	if !ok || !steady {
		t.Fatal("the orbit was refused")
	}
	return o
}

func TestTruthIsTheKnownExponent(t *testing.T) {
	lorenz := clean(t, equations{Process: system.Lorenz(10, 28, 8.0/3, 0.1)})
	// x′ = −x + b x(t − τ) decays at the real root of s = −1 + b exp(−sτ). Here τ = 2.
	const b = 0.5
	decay := -0.2
	for range 100 {
		decay = (decay - 1 + b*math.Exp(-2*decay) + 3*decay) / 5
	}
	delayed := delayEquation(2, func(now, past, _ number) number { return b*past - now })
	trace, _ := follow(delayed.Process, work.Seed(1).Stream(), 2000, 1)
	for name, c := range map[string]struct{ got, want float64 }{
		"logistic": {clean(t, equations{Process: system.Logistic(4)}).exponent, math.Ln2},
		"Hénon":    {clean(t, equations{Process: system.Henon(1.4, 0.3)}).exponent, 0.419},
		"Lorenz":   {lorenz.exponent / lorenz.DT, 0.906},
		"AR(2)":    {clean(t, equations{Process: system.AR(1.1, -0.6)}).exponent, math.Log(0.6) / 2},
		"delayed":  {trace.Growth[1999] / delayed.step, decay},
	} {
		if math.Abs(c.got/c.want-1) > 0.03 {
			t.Errorf("%s: got %.4f, want %.4f", name, c.got, c.want)
		}
	}
}

func TestLocalTruthFollowsTheScaleOfTheFit(t *testing.T) {
	// The logarithms are an AR(1), so on that scale, and on no other, every local exponent is ln φ.
	m := Member{orbit: clean(t, equations{Process: system.AR(0.5), lagged: true}), reading: grow}
	logs, _ := m.Local(t.Context(), []data.Scale{{Transform: data.Log}}, 4)
	raw, _ := m.Local(t.Context(), []data.Scale{{Transform: data.Identity}}, 4)
	// On the raw scale each gains (x[t+4] − x[t])/4, which is normal with the variance 2(1 − φ⁴)/(1 − φ²)/16.
	want := -math.Ln2 + 1.2816*math.Sqrt(2*(1-1.0/16)/0.75)/4
	if math.Abs(logs.Q10+math.Ln2) > 1e-9 || math.Abs(logs.Q90+math.Ln2) > 1e-9 || math.Abs(raw.Q90-want) > 0.03 {
		t.Errorf("got %+v on the log scale, and %+v on the raw, whose 90th percentile is %.3f", logs, raw, want)
	}
}

// The mean of a scalar map's one-step exponents is its global one, which came from another run by another method.
func TestLocalExponentsAverageToTheGlobalOne(t *testing.T) {
	seen := 0
	for i := 200; i < 300; i++ {
		m := Draw(3, i)
		if m.orbit.Dim != 1 || !m.Chaotic || m.reading == nil {
			continue
		}
		path, err := m.orbit.Run(t.Context(), work.Seed(1).Stream(), 0, 20_000)
		if seen++; err == nil && math.Abs(stat.Mean(lyapunov.Local(path, 1), nil)-m.Exponent) > 0.05 {
			t.Errorf("%s: %g, and the global exponent is %g", m.Family, stat.Mean(lyapunov.Local(path, 1), nil), m.Exponent)
		}
	}
	if seen < 5 {
		t.Errorf("only %d maps", seen)
	}
}
