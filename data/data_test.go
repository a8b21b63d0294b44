package data

import (
	"math"
	"strings"
	"testing"
)

func TestScalesInvertAndGiveTheirSlope(t *testing.T) {
	c := Column{Name: "n", Values: []float64{0, 2, math.NaN(), 50}}
	for transform, formula := range map[Transform]string{Identity: "x", Log: "log(x + 2)", Sqrt: "sqrt(x + 0.75)"} {
		s, err := transform.For(c)
		if err != nil || s.String() != formula {
			t.Fatalf("%s gave %s, %v; want %s", transform, s, err, formula)
		}
		for i, y := range s.Apply(c.Values) {
			x := c.Values[i]
			if math.IsNaN(x) != math.IsNaN(y) {
				t.Errorf("%s took %g to %g", s, x, y)
			}
			slope := (s.Forward(x+1e-6) - s.Forward(x-1e-6)) / 2e-6
			if math.Abs(s.Inverse(y)-x) > 1e-12 || math.Abs(s.LogSlope(x)-math.Log(slope)) > 1e-6 {
				t.Errorf("%s at %g: inverse %g, log slope %g", s, x, s.Inverse(y), s.LogSlope(x))
			}
		}
	}
}

func TestTransformRefusals(t *testing.T) {
	c := Column{Name: "n", Values: []float64{1, -2.5}}
	if _, err := Log.For(c); err == nil || !strings.Contains(err.Error(), `"n", which has the negative value -2.5`) {
		t.Errorf("error %v", err)
	}
	if _, err := Auto.For(c); err == nil {
		t.Error("Auto was made concrete")
	}
}

func TestTransformText(t *testing.T) {
	var got Transform
	for _, want := range []Transform{Auto, Identity, Log, Sqrt} {
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s came back as %s, %v", want, got, err)
		}
	}
	if got.UnmarshalText([]byte("cube")) == nil {
		t.Error("an unknown transform was taken")
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("é 数'\x1b[2J\n\u202e\u009b\xff"), `é 数'\x1b[2J\n\u202e\u009b\xff`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAMirroredScaleRisesToItsCeiling(t *testing.T) {
	s := Scale{Transform: Log, Shift: 2, Mirrored: true}
	// −ln(2 − x) has the slope 1/(2 − x).
	if y := s.Forward(1.5); math.Abs(y-math.Ln2) > 1e-12 || math.Abs(s.Inverse(y)-1.5) > 1e-12 || math.Abs(s.LogSlope(1.5)-math.Ln2) > 1e-12 || s.String() != "-log(2 - x)" {
		t.Errorf("%s takes 1.5 to %g, with the log slope %g", s, y, s.LogSlope(1.5))
	}
}
