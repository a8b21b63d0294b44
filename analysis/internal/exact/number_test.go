package exact

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"testing"
)

func TestNumbersSurviveExactly(t *testing.T) {
	want := Numbers{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), math.SmallestNonzeroFloat64, math.MaxFloat64, math.Pi}
	var got Numbers
	text, err := json.MarshalIndent(want, "", " ")
	if err := cmp.Or(err, json.Unmarshal(text, &got)); err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
