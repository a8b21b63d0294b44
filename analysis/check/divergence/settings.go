package divergence

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"lyapscope/data"
)

// Limits on what may be asked for, which bound time and memory.
const (
	MaxLags       = 30
	MaxNeighbours = 100
	MaxRows       = 250_000
)

// Settings override what is chosen from the data. The zero value chooses everything.
type Settings struct {
	Lags, Delay, Theiler, Neighbours, Steps Count
	// Radius, in SDs, bounds Kantz's neighbourhoods unless it is 0.
	Radius float64
	// Cycle is the length of a cycle in rows, or 0.
	Cycle float64
	// Range, in rows, is the stretch to fit. Short and Long are in cycles.
	Range, Short, Long Span
}

// Check reports the first setting that is out of range, by its flag.
func (s Settings) Check() error {
	for _, c := range []struct {
		flag        data.Flag
		count       Count
		least, most int
	}{{"lags", s.Lags, 1, MaxLags}, {"delay", s.Delay, 1, MaxRows}, {"theiler", s.Theiler, 0, MaxRows}, {"neighbours", s.Neighbours, 1, MaxNeighbours}, {"steps", s.Steps, 2, MaxRows}} {
		if c.count.Given && (c.count.Value < c.least || c.count.Value > c.most) {
			return c.flag.Usagef("--%s must lie between %d and %d", c.flag, c.least, c.most)
		}
	}
	switch {
	case !(s.Radius >= 0):
		return data.Flag("radius").Usagef("--radius must be a positive number of SDs")
	case s.Cycle != 0 && !(s.Cycle >= 1 && s.Cycle <= MaxRows):
		return data.Flag("cycle").Usagef("--cycle must lie between 1 and %d rows", MaxRows)
	case s.Range.From != math.Trunc(s.Range.From) || s.Range.To != math.Trunc(s.Range.To):
		return data.Flag("range").Usagef("--range counts whole rows")
	case s.Steps.Given && s.Range.To > float64(s.Steps.Value):
		return data.Flag("range").Usagef("--range must end within --steps")
	}
	return nil
}

// Count is a whole number that is chosen from the data unless it is Given.
type Count struct {
	Value int
	Given bool
}

func (c Count) or(chosen int) int {
	if c.Given {
		return c.Value
	}
	return chosen
}

func (c Count) String() string {
	if !c.Given {
		return "auto"
	}
	return strconv.Itoa(c.Value)
}

// UnmarshalText reads "3" or "auto".
func (c *Count) UnmarshalText(text []byte) error {
	value, err := strconv.Atoi(string(text))
	if err != nil && string(text) != "auto" {
		return errors.New("want a whole number, or auto")
	}
	*c = Count{value, err == nil}
	return nil
}

// Span is a range of times since the neighbours were found. The zero Span asks for the default.
type Span struct{ From, To float64 }

func (s Span) String() string {
	if s == (Span{}) {
		return "auto"
	}
	return fmt.Sprintf("%g-%g", s.From, s.To)
}

// UnmarshalText reads "0-0.5" or "auto".
func (s *Span) UnmarshalText(text []byte) error {
	first, last, _ := strings.Cut(string(text), "-")
	from, errFrom := strconv.ParseFloat(first, 64)
	to, errTo := strconv.ParseFloat(last, 64)
	if string(text) != "auto" && (errFrom != nil || errTo != nil || !(from < to && to <= MaxRows)) {
		return errors.New("want a rising range such as 4-10, or auto")
	}
	*s = Span{from, to}
	return nil
}

// stretch rounds a span to rows, of which there are so many in its unit. It keeps at least one step.
func (s Span) stretch(rows float64) Stretch {
	from := int(math.Round(s.From * rows))
	return Stretch{from, max(from+1, int(math.Round(s.To*rows)))}
}
