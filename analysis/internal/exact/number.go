// Package exact writes floats to JSON so that they read back bit for bit, NaN included.
package exact

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Number is written with the fewest digits that give it back exactly, or as
// the string "NaN", "+Inf" or "-Inf".
type Number float64

// Numbers is an array of Number.
type Numbers []float64

func appendNumber(text []byte, x float64) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return strconv.AppendQuote(text, strconv.FormatFloat(x, 'g', -1, 64))
	}
	return strconv.AppendFloat(text, x, 'g', -1, 64)
}

func parseNumber(text []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(bytes.Trim(text, "\" \t\r\n")), 64)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not a number", text)
	}
	return x, nil
}

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) { return appendNumber(nil, float64(n)), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(text []byte) error {
	x, err := parseNumber(text)
	*n = Number(x)
	return err
}

// MarshalJSON implements json.Marshaler.
func (n Numbers) MarshalJSON() ([]byte, error) {
	if n == nil {
		return []byte("null"), nil
	}
	text := append(make([]byte, 0, 2+21*len(n)), '[')
	for i, x := range n {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendNumber(text, x)
	}
	return append(text, ']'), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Numbers) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	if text[0] != '[' {
		return fmt.Errorf("%.20q is not an array", text)
	}
	*n = Numbers{}
	if text = bytes.TrimSpace(text[1 : len(text)-1]); len(text) == 0 {
		return nil
	}
	for item := range bytes.SplitSeq(text, []byte{','}) {
		x, err := parseNumber(item)
		if err != nil {
			return err
		}
		*n = append(*n, x)
	}
	return nil
}
