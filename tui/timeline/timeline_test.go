package timeline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"lyapscope/data/table"
)

// The span that is written for some rows must give just those rows again, on any clock.
func TestSpanGivesBackItsRows(t *testing.T) {
	day := func(step int) func(int) string {
		return func(i int) string { return time.Date(1990, 1, 1+step*i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) }
	}
	for _, clock := range []struct {
		name       string
		at         func(i int) string
		aggregates []string
	}{
		{"t", func(i int) string { return fmt.Sprint(0.25 * float64(i)) }, []string{"", "3"}},
		{"year", func(i int) string { return fmt.Sprint(1700 + i) }, []string{"", "2"}},
		{"year", func(i int) string { return fmt.Sprint(1900 + 0.125*float64(i)) }, []string{"", "2", "year"}},
		{"month", func(i int) string { return fmt.Sprintf("%d-%02d", 1950+i/12, i%12+1) }, []string{"", "2", "3", "6", "12", "quarter"}},
		{"date", day(1), []string{"", "5", "7"}},
		{"date", day(7), []string{"", "2"}},
	} {
		csv := clock.name + ",x\n"
		for i := range 240 {
			csv += fmt.Sprintf("%s,%d\n", clock.at(i), i*i%97)
		}
		whole, err := table.Read(strings.NewReader(csv), "test.csv")
		if err != nil {
			t.Fatal(err)
		}
		for _, aggregate := range clock.aggregates {
			sel := table.Selection{Columns: []string{"x"}, Time: clock.name, Aggregate: aggregate}
			all, err := whole.Groups(sel)
			if err != nil {
				t.Fatal(err)
			}
			series := all[0].Series
			for last := 8; last < 18; last++ {
				sel.From, sel.To = series.Clock.Label(3), endOf(series.Clock, last, aggregate)
				part, err := whole.Groups(sel)
				if err != nil || !slices.Equal(part[0].Series.State[0].Values, series.State[0].Values[3:last+1]) {
					t.Errorf("%+v does not give rows 3 to %d (%v)", sel, last, err)
				}
			}
		}
	}
}

func TestTimelineKeepsItsCursorInSight(t *testing.T) {
	for _, n := range []int{1, 7, 9, 100, 1001} {
		var line Model
		line.point(n/3, n)
		for step := range 400 {
			switch step * step % 7 {
			case 0:
				line.zoom(step%3 > 0, n)
			case 1:
				line.zoom(step%5 > 1, n)
			case 2:
				line.pan(step%2*2-1, n)
			default:
				line.point(line.Row+(step%2*2-1)*step, n)
			}
			if shown := line.Shown(n); shown.Start < 0 || shown.End > n || line.Row < shown.Start || line.Row >= shown.End {
				t.Fatalf("%+v of %d rows", line, n)
			}
		}
	}
}
