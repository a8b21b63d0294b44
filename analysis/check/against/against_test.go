package against

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
)

func measured(value string, x, sd float64) Series {
	return Series{Name: fmt.Sprint(value, x), Value: value, N: 100, Floor: -3, Support: 0.5, Verdict: verdict.Inconclusive,
		Exponent: interval.Interval{Estimate: x, Lower: x - 1.96*sd, Upper: x + 1.96*sd}}
}

func compared(t *testing.T, all ...Series) *Outcome {
	t.Helper()
	o, err := Compare(all, 0.95)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Each level has a variance of 1 in 3 series, so t = 3/√(2/3) on 4 degrees of freedom, whose 97.5% point is 2.776.
func TestExactSeriesGiveWelchsTest(t *testing.T) {
	var all []Series
	for i := range 6 {
		all = append(all, measured("ab"[i/3:][:1], float64(i), 1e-6))
	}
	o := compared(t, all...)
	if c := o.Contrasts[0]; math.Abs(c.Difference.Upper-3-2.776*math.Sqrt(2.0/3)) > 1e-3 || math.Abs(c.P-0.02131) > 1e-4 || math.Abs(o.Levels[0].Spread-1) > 1e-6 {
		t.Errorf("%+v", o)
	}
}

func TestContrastsAndSlopesCover(t *testing.T) {
	const trials = 1000
	rng, hits := rand.New(rand.NewPCG(1, 1)), map[string]float64{}
	for range trials {
		var apart, paired, sweep []Series
		for i := range 8 {
			own := 0.3 * rng.NormFloat64()
			for k, value := range []string{"before", "after"} {
				n := 40 + 200*(i%2)
				sd := 1 / math.Sqrt(float64(n))
				s := measured(value, 0.2*float64(k)+0.1*rng.NormFloat64()+sd*rng.NormFloat64(), sd)
				s.N = n
				apart = append(apart, s)
				s.Value = fmt.Sprint(k)
				sweep = append(sweep, s)
				s = measured(value, s.Exponent.Estimate+own, sd)
				s.Subject = fmt.Sprint(i)
				paired = append(paired, s)
			}
		}
		for name, i := range map[string]interval.Interval{"apart": compared(t, apart...).Contrasts[0].Difference, "paired": compared(t, paired...).Contrasts[0].Difference, "slope": compared(t, sweep...).Slope} {
			if i.Lower <= 0.2 && 0.2 <= i.Upper && i.Upper-i.Lower < 0.8 {
				hits[name] += 1.0 / trials
			}
		}
	}
	for _, name := range []string{"apart", "paired", "slope"} {
		if hits[name] < 0.93 || hits[name] > 0.99 {
			t.Errorf("%s covers %.3f", name, hits[name])
		}
	}
}

func TestAnUpperBoundCountsAndIsNamed(t *testing.T) {
	white := measured("a", 0, 0)
	white.Name, white.Exponent = "white", interval.Interval{Estimate: math.Inf(-1), Lower: math.Inf(-1), Upper: -1}
	lost := measured("b", math.NaN(), 0)
	o := compared(t, white, measured("a", -1, 0.1), measured("b", 1, 0.1), measured("b", 2, 0.1), lost)
	if notes := strings.Join(o.Notes, ""); math.Abs(o.Levels[0].Mean.Estimate+1.5) > 1e-9 || !strings.Contains(notes, "white") || !strings.Contains(notes, lost.Name) {
		t.Errorf("%+v", o)
	}
}

func TestOnsetsLieBetweenFirmVerdicts(t *testing.T) {
	var all []Series
	for i, v := range []verdict.Verdict{verdict.NotChaotic, verdict.Chaotic, verdict.Inconclusive, verdict.NotChaotic, verdict.NotChaotic} {
		all = append(all, measured(fmt.Sprint(4-i), 0, 1))
		all[i].Verdict = v
	}
	if got := fmt.Sprint(compared(t, all...).Onsets); got != fmt.Sprint([]Onset{{1, 3, verdict.Chaotic}, {3, 4, verdict.NotChaotic}}) {
		t.Errorf("got %s", got)
	}
}

func TestAValueUnlikeTheOtherNumbersIsNamed(t *testing.T) {
	for _, odd := range []string{"NA", "-999"} {
		if err := Check([]Series{measured("1", 0, 1), measured("2", 0, 1), measured(odd, 0, 1), measured("3", 0, 1)}); err == nil || !strings.Contains(err.Error(), odd) {
			t.Errorf("%s: %v", odd, err)
		}
	}
}

func TestManyUpperBoundsGiveNoTighterOne(t *testing.T) {
	all := []Series{measured("b", 1, 0.1), measured("b", 1.1, 0.1)}
	for range 20 {
		white := measured("a", 0, 0)
		white.Exponent = interval.Interval{Estimate: math.Inf(-1), Lower: math.Inf(-1), Upper: 0.25}
		all = append(all, white)
	}
	if o := compared(t, all...); math.Abs(o.Levels[1].Mean.Upper-0.25) > 1e-9 || o.Contrasts[0].Difference.Upper > 0 {
		t.Errorf("%+v", o)
	}
}
