package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"lyapscope/data"
)

func readSeries(text string, sel Selection) ([]data.Series, error) {
	t, err := sel.Read(iotest.OneByteReader(strings.NewReader(text)), "f")
	if err != nil {
		return nil, err
	}
	return t.Series(sel)
}

func TestFormsOfOneTable(t *testing.T) {
	for name, text := range map[string]string{
		"csv":                 "t,x\n1,3.25\n2,\n3,-2\n4,1500\n",
		"no header":           "1,3.25\n2,NA\n3,-2\n4,1.5e3",
		"tabs, CR":            "t\tx\r1\t3.25\r2\t\r3\t-2\r4\t1500\r",
		"semicolons, BOM":     "\ufefft;x\r\n1;3,25\r\n2;n/a\r\n3;−2\r\n4;1.500\r\n",
		"spaces":              "  t    x\n 1  3,25\n 2  NaN\n 3  -2\n 4  1500\n",
		"space after a comma": "t, x\n1, 3.25\n2, .\n3, -2\n4, 1500\n",
		"quoted":              "\"t\",\"x\"\n\"1\",\"3.25\"\n\"2\",\"\"\n\"3\",\"-2\"\n\"4\",\"1,500\"\n",
		"title and footer":    "Counts, 1990 to 1993\n\n# made by hand\nt,x\n(d),(kg)\n1,3.25\n2,\n3,-2\n4,1500\nTotal,1501.25\nSource: a survey\n",
		"absent, unordered":   "x,day\n1500,4\n3.25,1\n-2,3\n",
		"value then index":    "3.25 1\nNA 2\n-2 3\n1500 4\n",
		"R row names":         "\"x\"\n\"1\" 3.25\n\"2\" NA\n\"3\" -2\n\"4\" 1500\n",
		"remarks":             "t,x,remark\n1,3.25,\"wet,\ncold\"\n2,,5\" net\n3,-2\n4,1500,a;b\n",
		"empty line":          "x\n3.25\n\n-2\n1500\n\n",
		"double-spaced":       "3.25\n\nNA\n\n-2\n\n1500\n",
		"one column, commas":  "3,25\n#N/A\n-2\n1500\n",
	} {
		series, err := readSeries(text, Selection{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprint(series[0].State[0].Values); got != "[3.25 NaN -2 1500]" {
			t.Errorf("%s: read %s", name, got)
		}
	}
}

func TestClocks(t *testing.T) {
	for _, c := range []struct{ rows, want string }{
		{"year,x|1990,5|1991,3|1993,8", "1990..1993 4 year"},
		{"year,x|1990.83,5|1990.92,3|1991.00,8|1991.08,1", "1990-11..1991-02 4 month"},
		{"time,x|0.1,5|0.2,3|0.3,8", "0.1..0.3 3 "},
		{"day,x|0,5|2,3|4,8", "0..4 3 2 days"},
		{"year,quarter,x|1928,3,5|1928,4,3|1929,2,8", "1928 Q3..1929 Q2 4 quarter"},
		{"when,x|1928Q4,5|1929Q1,3", "1928 Q4..1929 Q1 2 quarter"},
		{"1928,1,9|1928,2,1|1928,3,5|1928,4,3|1929,2,8", "1928 Q1..1929 Q2 6 quarter"},
		{"Month,Year,x|Dec,1930,5|Jan,1931,3|Apr,1931,8", "1930-12..1931-04 5 month"},
		{"date,x|193011,5|193012,3|193101,8", "1930-11..1931-01 3 month"},
		{"date,x|2020-01-31,5|2020-02-29,3|2020-03-31,8", "2020-01..2020-03 3 month"},
		{"year,week,x|1944,50,5|1944,52,3|1945,2,8", "1944 W50..1945 W02 3 2 weeks"},
		{"year,week,x|2020,52,5|2020,53,3|2021,1,8", "2020 W52..2021 W01 3 week"},
		{"year,week,x|2014,52,5|2014,53,3|2015,1,8", "2014 W52..2015 W01 3 week"},
		{"year,month,day,x|1900,2,27,5|1900,2,28,3|1900,3,1,8", "1900-02-27..1900-03-01 3 day"},
		{"d,x|6/11/1990,5|6/12/1990,3|6/14/1990,8", "1990-06-11..1990-06-14 4 day"},
		{"d,x|1/11/1990,5|1/12/1990,3|1/1/1991,8", "1990-11..1991-01 3 month"},
		{"d,x|2021-03-28T01:30:00+01:00,5|2021-03-28T03:00:00+02:00,3", "2021-03-28 01:30:00..2021-03-28 02:00:00 2 30 minutes"},
		{"date,time,x|2021-03-01,23:00,5|2021-03-02,00:00,3", "2021-03-01 23:00:00..2021-03-02 00:00:00 2 hour"},
	} {
		series, err := readSeries(strings.ReplaceAll(c.rows, "|", "\n"), Selection{})
		if err != nil {
			t.Errorf("%s: %v", c.rows, err)
			continue
		}
		s := series[0]
		if got := fmt.Sprintf("%s..%s %d %s", s.Clock.Label(0), s.Clock.Label(s.Len()-1), s.Len(), s.Clock.Row); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rows, got, c.want)
		}
	}
}

func TestDailyLabelsHoldForCenturies(t *testing.T) {
	series, err := readSeries("date,x\n1850-01-01,1\n1850-01-02,5\n", Selection{})
	if err != nil {
		t.Fatal(err)
	}
	for row := 0; row < 100_000; row += 37 {
		if got, want := series[0].Clock.Label(row), time.Date(1850, 1, 1+row, 0, 0, 0, 0, time.UTC).Format(time.DateOnly); got != want {
			t.Fatalf("row %d is %s, want %s", row, got, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ rows, want string }{
		{"", "empty"},
		{"t,x|1,oops|2,3|3,4", `line 2, column "x": "oops"`},
		{"x|about 5|3|4", `line 2: "about 5"`},
		{"x|Inf|3|4", `line 2, column "x"`},
		{"x|3|4|0x10|5", `line 4, column "x"`},
		{"t,x|1,5|2,-999|3,4", "code for a missing value"},
		{"t,x|1,3,25|2,4,5|3,1,5", "line 2 has 3 cells"},
		{"t,x|1,3|2|3,1", "line 3 has 1 cell"},
		{"t;x|1;269|2;1.475", "thousands separator"},
		{"3,25|4,5|1,75", "add a header"},
		{"t,x|1,5|2,3|1,4", "lines 2 and 4"},
		{"t,x|0,5|2,3|4,4|5,1|6,1|8,2|10,3|12,9|14,1", "uneven"},
		{"t,x|0,5|1,3|2.5,4", "uneven"},
		{"year,x|1990,5|1991,3|19920000000,4", "nearly all gaps"},
		{"t,x|-1e308,5|1e308,3", "lines 2 and 3"},
		{"d,x|01/02/2020,5|01/03/2020,3|01/04/2020,4", "day/month/year, month/day/year"},
		{"d,x|2020-01-01,5|2020-01-02,3|2020-02-30,4", "line 4"},
		{"t,x|1,\"5|2,3", "never closed"},
		{"1,2,3,4,5,6,7,8,9,1,2,3|4,5,6,7,8,9,1,2,3,4,5,6", "--wide yes"},
		{"Oct,Nov,Dec,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep|1,2,3,4,5,6,7,8,9,1,2,3", "January to December"},
		{"PK\x03\x04", "spreadsheet"},
		{"\x1f\x8b\x08", "gzip"},
		{"1\x002", "not a text table"},
		{strings.Repeat("1,", MaxColumns+1), "limit of 10000"},
	} {
		if _, err := readSeries(strings.ReplaceAll(c.rows, "|", "\n"), Selection{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: error %v, want %q", c.rows, err, c.want)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessLineIsRefused(t *testing.T) {
	if _, err := Read(io.MultiReader(strings.NewReader("x\n"), endless('1')), "f"); err == nil || !strings.Contains(err.Error(), "line 2 is longer") {
		t.Errorf("error %v", err)
	}
}

func TestSelection(t *testing.T) {
	const text = "site,week,N,rain,junk\nb,0,5,1.5,7\na,1,6,2.5,?!\nb,2,7,0.5,1\na,2,9,4.5,3\n"
	_, err := readSeries(text, Selection{By: "site", Covariates: []string{"rain"}})
	var ambiguous *AmbiguousColumnError
	if !errors.As(err, &ambiguous) || !slices.Equal(ambiguous.Candidates, []string{"N", "junk"}) {
		t.Errorf("error %v, want the candidates N and junk", err)
	}
	series, err := readSeries(text, Selection{Columns: []string{"n"}, Covariates: []string{"4"}, By: "site"})
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, s := range series {
		got += fmt.Sprintln(s.Group, s.State, s.Covariates, s.Clock.Row)
	}
	if want := "b [{N [5 7]}] [{rain [1.5 0.5]}] 2 weeks\na [{N [6 9]}] [{rain [2.5 4.5]}] week\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	series, err = readSeries(text, Selection{Columns: []string{"N"}, Time: "none"})
	if err != nil || !slices.Equal(series[0].State[0].Values, []float64{5, 6, 7, 9}) {
		t.Errorf("without a clock: %v, %v", series, err)
	}
}

func TestRealData(t *testing.T) {
	dir := os.Getenv("LYAPSCOPE_DATA")
	if dir == "" {
		t.Skip("LYAPSCOPE_DATA is not set")
	}
	for file, want := range map[string]string{
		"measles_nyc_quarterly_1928_1963.csv": "144 quarter",
		"measles_nyc_monthly.csv":             "534 month",
		"measles_london_biweekly.csv":         "546 2 weeks",
		"beninca2015_rocky_shore.csv":         "251 30 days",
		"blowflies_population1.csv":           "361 2 days",
	} {
		text, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			t.Fatal(err)
		}
		table, err := Read(strings.NewReader(string(text)), file)
		if err != nil {
			t.Fatal(err)
		}
		series, err := table.Series(Selection{Columns: table.Candidates(Selection{})})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(series[0].Len(), " ", series[0].Clock.Row); got != want {
			t.Errorf("%s: %s, want %s", file, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"t,x\n1,2\n2,3\n4,NA\n", "D;N\r\n5/6/1990;3,25\r\n13/6/1990;\r\n", "# a b\n1 2\n2 \"3\"\n", "x\n1\n\n2\n",
		"year,week,x\n2020,53,1\n2021,1,2\n", "g\tq\tx\na\t1928 Q1\t1\nb\t1928 Q2\t2\n", "d,x\n2020-01-01 10:00,1\n2020-01-01 11:00,2\n",
		monthHeader + "1990,1,2,3,4,5,6,7,8,9,1,2,3\n1991,4,5,6,7,8,9,1,2,3,4,5,6\n", "Monthly, 1990-91\n1 2 3 4 5 6 7 8 9 1 2 3\n4 5 6 7 8 9 1 2\n",
		"d,x\n1/2/2020,1\n1/2/2020,2\n9/2/2020,3\n20/2/2020,3\n", gzipped("t,x\n1,2\n2,3\n"),
	} {
		f.Add(text, "", "", "", uint8(0))
		f.Add(text, "1", "2", "", uint8(1))
		f.Add(text, "", "", "week:sum", uint8(2))
		f.Add(text, "", "", "2", uint8(13))
	}
	f.Fuzz(func(t *testing.T, text, by, clock, bin string, choice uint8) {
		sel := Selection{By: by, Time: clock, Bin: bin, DateOrder: []string{"", "dmy", "mdy"}[choice/9%3]}
		sel.Wide, sel.Decimal = []string{"", "no", "yes"}[choice%3], []string{"", "point", "comma"}[choice/3%3]
		var series []data.Series
		table, err := sel.Read(strings.NewReader(text), "f")
		if err == nil {
			var groups []Group
			groups, err = table.Groups(sel)
			for _, g := range groups {
				if err = cmp.Or(g.Err, err); g.Err == nil {
					series = append(series, g.Series)
				}
			}
		}
		if err != nil && data.Printable(err.Error()) != err.Error() {
			t.Fatalf("unsafe message %q", err)
		}
		for _, s := range series {
			if s.Len() == 0 || slices.ContainsFunc(s.State[0].Values, func(x float64) bool { return math.IsInf(x, 0) }) {
				t.Fatalf("read %v", s.State)
			}
			if end := s.Clock.At(s.Len() - 1); math.IsNaN(end) || end < s.Clock.At(0) || s.Clock.Label(0) == "" {
				t.Fatalf("clock %v", s.Clock)
			}
		}
	})
}
