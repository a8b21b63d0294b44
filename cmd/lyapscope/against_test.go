package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// jars writes six logistic series: three at a rate of 3.2, whose exponent is ln(0.16)/2, and three at 4, with ln 2.
func jars(t *testing.T) (path string) {
	rng, text := rand.New(rand.NewPCG(5, 6)), "jar,food,rate,line,x\n"
	for jar := range 6 {
		food, rate, x := []string{"low", "high"}[jar/3], []float64{3.2, 3.99}[jar/3], 0.2+0.5*rng.Float64()
		for range 300 {
			x = math.Abs(rate*x*(1-x) + []float64{0.02, 1e-4}[jar/3]*rng.NormFloat64())
			text += fmt.Sprintf("j%d,%s,%g,%d,%.5f\n", jar, food, rate, jar%3, x)
		}
	}
	path = filepath.Join(t.TempDir(), "jars.csv")
	put(t, path, text)
	return path
}

type compared struct {
	Against struct {
		Contrasts []struct {
			A, B       any
			Difference struct{ Lower, Upper float64 }
			P          float64
		}
		Slope  *struct{ Lower float64 }
		Onsets []struct{ From, To float64 }
	}
}

func TestSeriesAreComparedByATreatmentOrADose(t *testing.T) {
	path, dir := jars(t), t.TempDir()
	flags := []string{path, "--column", "x", "--by", "jar"}
	fresh := succeed(t, "", with(with([]string{"compare"}, flags...), "--against", "food", "--json", "--out", filepath.Join(dir, "out"))...)
	// Noise slows the contraction of the cycle, so the difference is under that of the exact maps.
	if a := decode[compared](t, fresh).Against; len(a.Contrasts) != 1 || a.Slope != nil || a.Contrasts[0].B != "high" || a.Contrasts[0].P > 0.05 || a.Contrasts[0].Difference.Lower > math.Ln2-math.Log(0.16)/2 {
		t.Errorf("got %s", fresh)
	}
	for _, name := range []string{"figures/against.pdf", "tables/contrasts.csv", "against-methods.txt"} {
		contentOf(t, dir, "out", name)
	}
	batch, key := filepath.Join(dir, "batch"), filepath.Join(dir, "key.csv")
	succeed(t, "", with(with([]string{"fit"}, flags...), "--out", batch)...)
	put(t, key, "jar,food\nj5,high\nj4,high\nj3,high\nj0,low\nj1,low\nj2,low\n")
	for _, column := range []string{"food", key + ":food"} {
		if saved := succeed(t, "", "compare", batch, "--against", column, "--json"); saved != fresh {
			t.Errorf("from the batch by %s: got %s, want %s", column, saved, fresh)
		}
	}
	sweep := succeed(t, "", "compare", batch, "--against", "rate", "--paired", "line", "--json")
	if a := decode[compared](t, sweep).Against; a.Slope.Lower <= 0 || fmt.Sprint(a.Onsets) != "[{3.2 3.99}]" {
		t.Errorf("got %s", sweep)
	}
}

func TestExactCyclesCountInASweep(t *testing.T) {
	text := "rate,x\n"
	for _, rate := range []float64{3.2, 3.5, 3.9, 3.99} {
		for row, x := 0, 0.3; row < 400; row++ {
			if x = rate * x * (1 - x); row >= 300 {
				text += fmt.Sprintf("%g,%.9f\n", rate, x)
			}
		}
	}
	sweep := succeed(t, text, "compare", "-", "--by", "rate", "--against", "rate", "--json")
	if onsets := fmt.Sprint(decode[compared](t, sweep).Against.Onsets); onsets != "[{3.5 3.9}]" || !strings.Contains(sweep, "the flag exact_cycle") {
		t.Errorf("got %s", sweep)
	}
}

func TestAnUnsoundDesignIsNamed(t *testing.T) {
	path := jars(t)
	args := []string{"compare", path, "--column", "x", "--against"}
	refused(t, with(args, "food", "--by", "line"), `changes from "low" to "high" within series "0"`)
	refused(t, with(args, "jar", "--by", "jar"), `level "j0" has only one series`)
	refused(t, with(args, "fod", "--by", "jar"), `"fod"`)
	refused(t, with(args, "food", "--by", "jar", "--paired", "rate"), `subject "3.2" has two series`)
}

func TestDriversNamesTheOneThatPredicts(t *testing.T) {
	rng, text, y := rand.New(rand.NewPCG(7, 8)), "y,heat,moon\n", 0.0
	for range 200 {
		heat := rng.NormFloat64()
		text += fmt.Sprintf("%.4f,%.4f,%.4f\n", y, heat, rng.NormFloat64())
		y = 0.4*y - 0.5*heat*heat + 0.5*rng.NormFloat64()
	}
	if got := succeed(t, text, "drivers", "-", "--column", "y", "--covariate", "heat,moon"); !strings.Contains(got, "PREDICTED BY heat") || !strings.Contains(got, "no proof of cause") {
		t.Errorf("got %s", got)
	}
}
