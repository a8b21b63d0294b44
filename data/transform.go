package data

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// Transform is a change of scale made before fitting.
type Transform int

// Auto is only a request: the analysis resolves it to one of the others.
const (
	Auto Transform = iota
	Identity
	Log
	Sqrt
)

var transformNames = []string{Auto: "auto", Identity: "none", Log: "log", Sqrt: "sqrt"}

// String returns the name that --transform takes.
func (t Transform) String() string {
	if t < 0 || int(t) >= len(transformNames) {
		return fmt.Sprintf("Transform(%d)", int(t))
	}
	return transformNames[t]
}

// MarshalText implements encoding.TextMarshaler.
func (t Transform) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a transform's name, in either case.
func (t *Transform) UnmarshalText(text []byte) error {
	return ParseName(t, transformNames, bytes.ToLower(text))
}

// Scale is a transform made concrete for one column. The zero Scale changes nothing.
type Scale struct {
	Transform Transform
	// Shift is added before the logarithm or the root is taken.
	Shift float64
	// Mirrored takes them of −x, and negates the result, for values that have a ceiling and not a floor.
	Mirrored bool
}

// Sign is −1 for a mirrored scale, and otherwise 1.
func (s Scale) Sign() float64 {
	if s.Mirrored {
		return -1
	}
	return 1
}

// mirror returns the same scale for −x.
func (s Scale) mirror() Scale { return Scale{s.Transform, s.Shift, !s.Mirrored} }

// For makes the transform concrete for a column. With zeros, and c the smallest
// positive value, Log is ln(x + c) and Sqrt is √(x + 3c/8) (for counts, Anscombe
// 1948). Both have a finite slope at zero, and neither depends on the unit of x.
func (t Transform) For(c Column) (Scale, error) {
	if t == Identity {
		return Scale{Transform: t}, nil
	}
	if t != Log && t != Sqrt {
		return Scale{}, errors.New("the transform must be resolved to none, log or sqrt before use")
	}
	smallest, hasZero := math.Inf(1), false
	for _, x := range c.Values {
		switch {
		case x < 0:
			return Scale{}, TransformFlag.Errorf("cannot take the %s of column %q, which has the negative value %g: use --transform none", t, c.Name, x)
		case x == 0:
			hasZero = true
		case x < smallest:
			smallest = x
		}
	}
	if !hasZero {
		return Scale{Transform: t}, nil
	}
	if math.IsInf(smallest, 1) {
		smallest = 1 // a column of zeros has no unit
	}
	if t == Sqrt {
		smallest *= 3.0 / 8
	}
	return Scale{Transform: t, Shift: smallest}, nil
}

// Forward takes a value to the transformed scale.
func (s Scale) Forward(x float64) float64 {
	if s.Mirrored {
		return -s.mirror().Forward(-x)
	}
	switch s.Transform {
	case Log:
		return math.Log(x + s.Shift)
	case Sqrt:
		return math.Sqrt(x + s.Shift)
	default:
		return x
	}
}

// Inverse undoes Forward. A negative root counts as zero, so order is kept.
func (s Scale) Inverse(y float64) float64 {
	if s.Mirrored {
		return -s.mirror().Inverse(-y)
	}
	switch s.Transform {
	case Log:
		return math.Exp(y) - s.Shift
	case Sqrt:
		y = max(y, 0)
		return y*y - s.Shift
	default:
		return y
	}
}

// LogSlope returns ln|dy/dx| at x, the term that makes likelihoods on
// different scales comparable.
func (s Scale) LogSlope(x float64) float64 {
	switch x *= s.Sign(); s.Transform {
	case Log:
		return -math.Log(x + s.Shift)
	case Sqrt:
		return -math.Ln2 - math.Log(x+s.Shift)/2
	default:
		return 0
	}
}

// Apply returns the transformed values in a new slice. Missing values stay missing.
func (s Scale) Apply(values []float64) []float64 { return Map(values, s.Forward) }

// String returns the formula: "x", "log(x)", "log(x + 1)", "-log(2 - x)".
func (s Scale) String() string { return s.Of("x") }

// Of returns the formula for a variable of that name.
func (s Scale) Of(name string) string {
	switch {
	case s.Transform != Log && s.Transform != Sqrt:
		return name
	case s.Mirrored && s.Shift == 0:
		return fmt.Sprintf("-%s(-%s)", s.Transform, name)
	case s.Mirrored:
		return fmt.Sprintf("-%s(%.6g - %s)", s.Transform, s.Shift, name)
	case s.Shift == 0:
		return fmt.Sprintf("%s(%s)", s.Transform, name)
	case s.Shift < 0:
		return fmt.Sprintf("%s(%s - %.6g)", s.Transform, name, -s.Shift)
	}
	return fmt.Sprintf("%s(%s + %.6g)", s.Transform, name, s.Shift)
}
