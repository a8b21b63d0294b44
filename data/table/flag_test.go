package table

import (
	"testing"

	"lyapscope/data"
)

func TestErrorsCarryTheFlagThatMendsThem(t *testing.T) {
	const plain = "t,x\n1,5\n2,3\n"
	for _, c := range []struct {
		text string
		sel  Selection
		want data.Flag
	}{
		{"t,x,y\n1,5,2\n2,3,7\n", Selection{}, data.ColumnFlag},
		{"t,x\n1,5\n1,3\n2,4\n", Selection{}, data.ByFlag},
		{"t,x\n1,5\n2,3\n3.5,4\n4.5,9\n", Selection{}, data.BinFlag},
		{"t,x\n1,5\n,3\n3,4\n", Selection{}, data.TimeFlag},
		{"t,x\n1,5\n2,-999\n3,4\n", Selection{}, data.MissingFlag},
		{"date,x\n01/02/2000,5\n01/03/2000,3\n", Selection{}, data.DateOrderFlag},
		{plain, Selection{To: "1928Q2"}, data.ToFlag},
		{plain, Selection{Aggregate: "5"}, data.AggregateFlag},
		{plain, Selection{Births: "-1"}, data.BirthsFlag},
		{"t,x\n1,5\n2,many\n3,4\n", Selection{}, ""},
	} {
		if _, err := readSeries(c.text, c.sel); err == nil || data.FlagOf(err) != c.want {
			t.Errorf("%q: error %v has flag %q, want %q", c.text, err, data.FlagOf(err), c.want)
		}
	}
}
