package chart

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"lyapscope/internal/layout"
)

func plain(p Plot, w, h int) []string { return layout.Lines(ansi.Strip(p.Render(w, h))) }

func TestTicksAreRoundTrueAndOnCellCentres(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		size := math.Pow(10, 24*rng.Float64()-12)
		lo := size * rng.NormFloat64() * math.Pow(10, 3*rng.Float64())
		hi := lo + size
		d, cells := upward, 5+rng.IntN(40)
		if rng.IntN(2) == 0 {
			d, cells = across, 40+rng.IntN(160)
		}
		s := Axis{}.scale(extent{lo: lo, hi: hi}, cells, d)
		_, hasLo := s.part(lo, 1)
		_, hasHi := s.part(hi, 1)
		if !hasLo || !hasHi || len(s.ticks) < 2 {
			t.Fatalf("%g to %g in %d cells: %+v", lo, hi, cells, s)
		}
		step := s.ticks[1].Value - s.ticks[0].Value
		if digit := strconv.FormatFloat(step, 'e', 3, 64)[:5]; !slices.Contains([]string{"1.000", "2.000", "5.000"}, digit) {
			t.Fatalf("step %g is not round", step)
		}
		for _, tick := range s.ticks {
			read, err := strconv.ParseFloat(tick.Label, 64)
			if _, part := math.Modf(s.at(read)); err != nil || math.Abs(read-tick.Value) > 1e-6*step || math.Abs(part-0.5) > 1e-4 {
				t.Fatalf("label %q for %g lies at %g", tick.Label, tick.Value, s.at(read))
			}
		}
	}
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		v      float64
		power  int
		widest float64
		want   string
	}{
		{100, 2, 100, "100"}, {-0.04, -2, 0.1, "-0.04"}, {math.Copysign(0, -1), -1, 1, "0"}, {0.1 * 3, -1, 1, "0.3"},
		{1950, 1, 2000, "1950"}, {2.5e6, 5, 3e6, "2.5e6"}, {1000001, 0, 1000005, "1000001"}, {3 * 1e-7, -7, 1e-6, "3e-7"},
	} {
		if got := label(c.v, c.power, c.widest); got != c.want {
			t.Errorf("label(%g) = %q, want %q", c.v, got, c.want)
		}
	}
}

func TestLogTicksEncloseTheData(t *testing.T) {
	for _, c := range []struct {
		lo, hi float64
		want   string
	}{{0.13, 1.7, "0.1 0.2 0.5 1 2"}, {3, 4000, "1 10 100 1000 10000"}, {2, 5, "2 5"}} {
		var got []string
		for _, tick := range logTicks(math.Log10(c.lo), math.Log10(c.hi), 10) {
			got = append(got, tick.Label)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%g to %g: got %v, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestAPointLiesAtItsLabels(t *testing.T) {
	lines := plain(Plot{
		X: Axis{Include: []float64{0, 100}}, Y: Axis{Include: []float64{-1, 1}},
		Layers: []Layer{Points{X: []float64{100}, Y: []float64{-1}, Glyph: '*'}},
	}, 60, 13)
	row := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "*") })
	name, _, _ := strings.Cut(lines[row], "┤")
	column := slices.Index([]rune(lines[row]), '*')
	if y, _ := strconv.ParseFloat(strings.TrimSpace(name), 64); y != -1 || []rune(lines[11])[column] != '┬' || !strings.HasSuffix(strings.TrimSpace(lines[12]), "100") {
		t.Errorf("the point is not at (100, -1):\n%s", strings.Join(lines, "\n"))
	}
}

func TestALongLineKeepsItsSpikeAndItsGap(t *testing.T) {
	const n = 100_000
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		if x[i] = float64(i); i > n/2 && i < 3*n/4 {
			y[i] = math.NaN()
		}
	}
	y[12_345] = 1
	lines := plain(Plot{Layers: []Layer{Line{X: x, Y: y}}, Stacked: true}, 44, 6)
	isDot := func(r rune) bool { return r > 0x2800 && r <= 0x28ff }
	if !strings.ContainsFunc(lines[0], isDot) || len(strings.FieldsFunc(lines[5], func(r rune) bool { return !isDot(r) })) != 2 {
		t.Errorf("want a spike and one gap:\n%s", strings.Join(lines, "\n"))
	}
}

func TestHistogramShowsRareBinsAndSplitsAtZero(t *testing.T) {
	g := Histogram{Values: append(slices.Repeat([]float64{1e-6}, 50_000), -1e-6, 1, -1)}
	xs := Axis{}.extent()
	xs.add(g.Values...)
	x := Axis{}.scale(xs, 41, across)
	zero, _ := x.part(0, 1)
	if counts := g.counts(x); counts[zero] != 50_000 || counts[zero-1] != 1 {
		t.Errorf("counts about zero are %v", counts[zero-1:zero+1])
	}
	if bottom := plain(Plot{Layers: []Layer{g}}, 50, 10)[7]; strings.Count(bottom, "▁") != 3 {
		t.Errorf("want three rare bins in %q", bottom)
	}
}

func TestAnyDataAtAnySizeFillsItsBlock(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	awkward := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 1, -1, math.MaxFloat64, 1e300, -1e300, 1e-300, 5e-324, 1e15, 1e15 + 1}
	value := func() float64 {
		if rng.IntN(3) == 0 {
			return rng.NormFloat64()
		}
		return awkward[rng.IntN(len(awkward))]
	}
	for range 4000 {
		n := rng.IntN(4)
		x, y := make([]float64, n), make([]float64, n)
		for i := range x {
			x[i], y[i] = value(), value()
		}
		layers := []Layer{Line{X: x, Y: y}, Points{X: x, Y: y}, Points{X: x, Y: y, Glyph: '•'}, HorizontalRule{Y: value(), Label: "rule"},
			VerticalRule{X: value(), Label: "λ"}, Whisker{Y: value(), Estimate: value(), Lower: value(), Upper: value()}}
		p := Plot{X: Axis{Label: "時間", Log: rng.IntN(3) == 0}, Y: Axis{Log: rng.IntN(3) == 0}, Rug: Rug{X: x}, Tag: "名前", Stacked: rng.IntN(4) == 0}
		if p.Layers = layers[:rng.IntN(len(layers)+1)]; rng.IntN(3) == 0 {
			p = Plot{Y: Axis{Label: "count", Whole: true}, Layers: []Layer{Histogram{Values: x}}}
		}
		w, h := rng.IntN(50), rng.IntN(12)
		for _, block := range []string{p.Render(w, h), Stack([]Plot{p}, w, []int{h})} {
			if lines := layout.Lines(block); w*h > 0 && (len(lines) != h || slices.ContainsFunc(lines, func(l string) bool { return layout.Width(l) != w })) {
				t.Fatalf("%+v is not %d×%d:\n%s", p, w, h, block)
			}
		}
	}
}

func BenchmarkLineOfAMillionPoints(b *testing.B) {
	line := Line{X: make([]float64, 1e6), Y: make([]float64, 1e6)}
	for i := range line.X {
		line.X[i], line.Y[i] = float64(i), math.Sin(float64(i))
	}
	for b.Loop() {
		Plot{Layers: []Layer{line}}.Render(160, 40)
	}
}
