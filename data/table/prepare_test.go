package table

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func generate(header string, n int, row func(i int) string) string {
	lines := []string{header}
	for i := range n {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n")
}

func TestPreparation(t *testing.T) {
	yearly := filepath.Join(t.TempDir(), "births.csv")
	if err := os.WriteFile(yearly, []byte("year,deaths,born\n1999,5,1200\n2000,7,3660\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	// February 2000 to May 2001, with the month's number as the value.
	month := func(i int) string { return fmt.Sprintf("%d,%d,%d", 2000+(i+1)/12, (i+1)%12+1, (i+1)%12+1) }
	months := generate("year,month,x", 16, month)
	fortnights := generate("year,week,x,births", 26, func(i int) string { return fmt.Sprintf("1944,%d,2,10", 2*i+2) })
	days := generate("date,x", 70, func(i int) string {
		return time.Date(2000, 1, 29+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) + ",1"
	})
	jars := generate("year,month,x,jar", 16, func(i int) string { return month(i) + "," + string(rune('a'+i/7)) })
	x := []string{"x"}
	for _, c := range []struct {
		text string
		sel  Selection
		want string
	}{
		{months, Selection{Columns: x, Aggregate: "3", Births: "2"}, "2000 Q2 quarter [15 24 33 6] [6 6 6 6]"},
		{months, Selection{Columns: x, Aggregate: "quarter", Births: yearly + ":born"}, "2000 Q2 quarter [15 24 33 6] [915 915 915 NaN]"},
		{strings.Replace(months, "2000,8,8\n", "", 1), Selection{Columns: x, Aggregate: "3", To: "2000"}, "2000 Q2 quarter [15 NaN 33] []"},
		{months, Selection{Columns: x, From: "2000Q4", To: "2001-01"}, "2000-10 month [10 11 12 1] []"},
		{fortnights, Selection{Aggregate: "quarter", Births: "births"}, "1944 Q1 quarter [13 13 13 13] [65 65 65 65]"},
		{fortnights, Selection{Aggregate: "26", Births: "births"}, "1944 year [52] [260]"},
		{days, Selection{Aggregate: "month"}, "2000-02 month [30 30] []"},
		{days, Selection{Aggregate: "7", To: "2000-02-13", Births: yearly + ":born"}, "2000-01-31 week [7 7] [70 70]"},
		{"x\n5\n3\n8\n1\n9\n4", Selection{From: "2", To: "5", Aggregate: "2"}, "2  [11 10] []"},
		{jars, Selection{Columns: x, Replicate: "jar", Aggregate: "3"}, "2000 Q2 quarter [15 33 6] [] [{a 0 0} {b 1 2}]"},
		{jars, Selection{Columns: x, By: "jar", From: "2001-04"}, "2001-04 month [4 5] []"},
		{months, Selection{Columns: x, From: "2002"}, "no rows are left between --from and --to: the series runs from 2000-02 to 2001-05"},
		{months, Selection{Columns: x, To: "soon"}, "is not a time"},
		{months, Selection{Columns: x, Aggregate: "0"}, "takes a number of rows"},
		{months, Selection{Columns: x, Aggregate: "year"}, "no complete block"},
		{months, Selection{Columns: x, Births: yearly}, "FILE:COLUMN"},
		{months, Selection{Columns: x, Births: "brths"}, "is not a column"},
	} {
		series, err := readSeries(c.text, c.sel)
		got := fmt.Sprint(err)
		if err == nil {
			s := series[0]
			got = fmt.Sprintf("%s %s %.6g %.6g %v", s.Clock.Label(0), s.Clock.Row, s.State[0].Values, s.Births, s.Replicates)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s, want %s", c.sel, got, c.want)
		}
	}
}

func TestMissingCodeAppliesToAFileOfBirths(t *testing.T) {
	path := filepath.Join(t.TempDir(), "births.csv")
	if err := os.WriteFile(path, []byte("year,births\n2000,1200\n2001,-999\n2002,1300\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	series, err := readSeries("year,x\n2000,5\n2001,3\n2002,8\n", Selection{Births: path, Format: Format{Missing: "-999"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(series[0].Births); got != "[1200 NaN 1300]" {
		t.Errorf("got %s", got)
	}
}
