package report

import (
	"encoding/json"
	"io"
	"math"
	"strconv"

	"lyapscope/analysis/interval"
)

// Object is a JSON object whose members keep their order; nil is null. A float64
// is written as a Float, an interval as its estimate and limits, and a []string
// never as null. Any other value is left to encoding/json.
type Object []struct {
	Name  string
	Value any
}

// Write prints the object as one line.
func (o Object) Write(w io.Writer) error { return json.NewEncoder(w).Encode(o) }

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) {
	if o == nil {
		return []byte("null"), nil
	}
	text := []byte{'{'}
	for _, member := range o {
		value := member.Value
		switch v := value.(type) {
		case omitted:
			continue
		case float64:
			value = Float(v)
		case interval.Interval:
			value = IntervalJSON(v)
		case []string:
			value = append([]string{}, v...)
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		if len(text) > 1 {
			text = append(text, ',')
		}
		text = append(append(strconv.AppendQuote(text, member.Name), ':'), encoded...)
	}
	return append(text, '}'), nil
}

type omitted struct{}

// Optional leaves a member out of its Object if the value is zero.
func Optional[T comparable](value T) any {
	if value == *new(T) {
		return omitted{}
	}
	return value
}

// List converts each item. The result is never nil, so JSON has [] for none.
func List[T, J any](items []T, convert func(T) J) []J {
	list := make([]J, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

// Float is a number in JSON output: null unless it is finite.
type Float float64

// MarshalJSON implements json.Marshaler.
func (f Float) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// Floats converts numbers for JSON output.
func Floats(values []float64) []Float { return List(values, func(x float64) Float { return Float(x) }) }

// IntervalJSON is an estimate with its limits.
func IntervalJSON(i interval.Interval) Object {
	return Object{{"estimate", i.Estimate}, {"lower", i.Lower}, {"upper", i.Upper}}
}
