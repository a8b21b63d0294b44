package table

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func value(i int) int { return 20 + i*i%173 }

// file writes n rows, each of a time and a value.
func file(header string, n int, at func(i int) string) []string {
	lines := []string{header + ",x"}
	for i := range n {
		lines = append(lines, fmt.Sprintf("%s,%d", at(i), value(i)))
	}
	return lines
}

func values(n int) string {
	all := make([]int, n)
	for i := range all {
		all[i] = value(i)
	}
	return fmt.Sprint(all)
}

func reversed(lines []string) []string {
	lines = slices.Clone(lines)
	slices.Reverse(lines[1:])
	return lines
}

func every(step time.Duration, layout string) func(int) string {
	return func(i int) string {
		return time.Date(1999, 11, 1, 22, 0, 0, 0, time.UTC).Add(time.Duration(i) * step).Format(layout)
	}
}

const day = 24 * time.Hour

func weekday(i int) string { return every(day, time.DateOnly)(i/5*7 + i%5) }

func TestTheOrderOfDatedRowsChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		header, row string
		at          func(int) string
	}{
		{"date", "day", every(day, time.DateOnly)},
		{"when", "week", every(7*day, "2 Jan 2006")},
		{"date", "weekday", weekday},
		{"year,month,day,hour", "hour", every(time.Hour, "2006,01,02,15")},
		{"date,hour", "hour", every(time.Hour, "2006-01-02,15")},
		{"year,month", "month", func(i int) string { return fmt.Sprint(1990+(i+9)/12, ",", 1+(i+9)%12) }},
		{"year,quarter", "quarter", func(i int) string { return fmt.Sprint(1990+i/4, ",", 1+i%4) }},
		{"year,biweek", "2 weeks", func(i int) string { return fmt.Sprint(1990+i/26, ",", 1+i%26) }},
		{"time", "month", func(i int) string { return fmt.Sprintf("%.3f", 1990+float64(i)/12) }},
		{"year", "year", func(i int) string { return fmt.Sprint(1900 + i) }},
		{"date", "week", func(i int) string {
			return time.Date(1951+i/52, 1, 7+i%52*7+i%52/51, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		}},
	} {
		for range 4 {
			n := 60 + rng.IntN(100)
			lines := file(c.header, n, c.at)
			shuffled := slices.Clone(lines)
			rng.Shuffle(n, func(i, j int) { shuffled[i+1], shuffled[j+1] = shuffled[j+1], shuffled[i+1] })
			for _, sel := range []Selection{{}, {Time: "none"}} {
				want := outcome(strings.Join(lines, "\n"), sel)
				if !strings.HasSuffix(want, values(n)) || sel.Time == "" && !strings.Contains(want, " "+c.row+" [") {
					t.Fatalf("%s by %s: read %.120s", c.header, c.row, want)
				}
				for _, moved := range [][]string{reversed(lines), shuffled} {
					if got := outcome(strings.Join(moved, "\n"), sel); got != want {
						t.Fatalf("%s by %s, --time %q: got %.200s, want %.60s", c.header, c.row, sel.Time, got, want)
					}
				}
			}
		}
	}
}

func TestRowsAreNeverReorderedOnAGuess(t *testing.T) {
	const n = 48
	falling := func(i int) string { return fmt.Sprint(10 * (n - i)) }
	autumn := func(parts, first int) func(int) string {
		return func(i int) string { return fmt.Sprint(1990+i/parts, ",", 1+(i+first-1)%parts) }
	}
	labels := file("when", n, func(i int) string { return fmt.Sprintf("FY%d part %d", 1990+i/5, i%5) })
	oldest, newest, untimed := Selection{Order: "oldest-first"}, Selection{Order: "newest-first"}, Selection{Time: "none"}
	for _, c := range []struct {
		lines   []string
		refusal string
		wayOut  Selection
	}{
		{file("Years (BP)", n, falling), "", Selection{}},
		{reversed(file("age_calBP", n, falling)), "", untimed},
		{reversed(file("Age (ka)", n, falling)), "--order", newest},
		{reversed(file("Year (B.P.)", n, falling)), "", untimed},
		{reversed(file("CalAge", n, falling)), "--order", newest},
		{file("depth", n, falling), "--order", oldest},
		{file("", n, falling), "--order", oldest},
		{file("rank", n, func(i int) string { return fmt.Sprint(i * 7 % n) }), "--time none", untimed},
		{file("year,month", n, autumn(12, 10)), "January", untimed},
		{file("year,quarter", n, autumn(4, 4)), "January", untimed},
		{file("year,quarter", n, autumn(4, 3)), "January", untimed},
		{file("year,week", n, autumn(52, 40)), "January", untimed},
		{reversed(file("year,month", n, autumn(12, 7))), "January", Selection{Time: "none", Order: "newest-first"}},
		{file("time", n, every(10*time.Minute, "15:04")), "midnight", untimed},
		{file("doy", n, every(day*2, "002")), "--time none", untimed},
		{file("elapsed", n, func(i int) string { return fmt.Sprintf("%d:00:00", 3*i) }), "", Selection{}},
		{reversed(labels), "--time none", Selection{Time: "none", Order: "newest-first"}},
	} {
		text := strings.Join(c.lines, "\n")
		if got := outcome(text, Selection{}); c.refusal != "" && !strings.Contains(got, c.refusal) || c.refusal == "" && !strings.HasSuffix(got, values(n)) {
			t.Errorf("%.40q: got %.200s, want %q", text, got, c.refusal)
		}
		if got := outcome(text, c.wayOut); !strings.HasSuffix(got, values(n)) {
			t.Errorf("%.40q with %+v: got %.200s", text, c.wayOut, got)
		}
	}
	blank := file("date", n, every(day, time.DateOnly))
	blank[9] = fmt.Sprint(",", value(8))
	for _, lines := range [][]string{labels, blank, file("date", n, every(day, "Monday 2 January 2006"))} {
		if got := outcome(strings.Join(reversed(lines), "\n"), untimed); !strings.Contains(got, "--order") {
			t.Errorf("%s, falling, with --time none: %.120s", lines[1], got)
		}
	}
	if got := outcome(strings.Join(blank, "\n"), untimed); !strings.HasSuffix(got, values(n)) {
		t.Errorf("rising dates with a blank: %.120s", got)
	}
}

func TestSpansAreOnTheCalendar(t *testing.T) {
	// 1 November 1999 was a Monday, and nine weeks end with the year.
	text := strings.Join(reversed(file("date", 55, weekday)), "\n")
	from2000 := fmt.Sprint("[", value(45), " ")
	for _, c := range []struct {
		sel  Selection
		want string
	}{
		{Selection{From: "2000"}, "2000-01-03 weekday " + from2000},
		{Selection{From: "2000", Time: "none"}, from2000},
		{Selection{From: "46", Time: "none"}, from2000},
		{Selection{From: "row46", Time: "none"}, from2000},
		{Selection{To: "1999-11-07"}, values(5)},
		{Selection{To: "1999-11-08", Time: "none"}, values(6)},
		{Selection{To: "1999-11-08", Bin: "day"}, fmt.Sprint(value(4), " NaN NaN ", value(5), "]")},
		{Selection{From: "1999-11-05", To: "1999-11-19", Aggregate: "5"}, "1999-11-08 5 weekdays [355 657]"},
	} {
		if got := outcome(text, c.sel); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %.120s, want %s", c.sel, got, c.want)
		}
	}
}
