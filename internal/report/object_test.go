package report

import (
	"math"
	"strings"
	"testing"

	"lyapscope/analysis/interval"
)

func TestObjectKeepsOrderAndWritesWhatIsNotFiniteAsNull(t *testing.T) {
	var got strings.Builder
	err := Object{{"z", math.NaN()}, {"group", Optional("")}, {"a", interval.Point(0.5)}, {"none", Object(nil)},
		{"notes", []string(nil)}, {"list", Floats([]float64{1, math.Inf(1)})}, {"kept", Optional("\x1b")}}.Write(&got)
	want := `{"z":null,"a":{"estimate":0.5,"lower":null,"upper":null},"none":null,"notes":[],"list":[1,null],"kept":"\u001b"}` + "\n"
	if err != nil || got.String() != want {
		t.Errorf("got %s (%v)", got.String(), err)
	}
}
