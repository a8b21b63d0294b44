package table

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"lyapscope/data"
)

const monthHeader = "Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec\n"

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

// outcome writes the only series' start, step and values, or the error.
func outcome(text string, sel Selection) string {
	series, err := readSeries(text, sel)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(series[0].Clock.Label(0), " ", series[0].Clock.Row, " ", series[0].State[0].Values)
}

func TestFlagsAndForms(t *testing.T) {
	const (
		year     = "9 2 3 4 5 6 7 8 1 10 11 12"
		unfolded = " month [" + year + " 13 14]"
	)
	commas := strings.ReplaceAll(year, " ", ",")
	for _, c := range []struct {
		rows string
		sel  Selection
		want string
	}{
		{monthHeader + "1990," + commas + "|1991,13,14,,,,,,,,,,", Selection{}, "1990-01" + unfolded},
		{"Jahr,Jan,Feb,Mär,Apr,Mai,Jun,Jul,Aug,Sep,Okt,Nov,Dez,Summe|1990," + commas + ",78|1991,13,14,,,,,,,,,,,27", Selection{}, "1990-01" + unfolded},
		{"year,1,2,3,4,5,6,7,8,9,10,11,12|1990," + commas + "|1991,13,14,,,,,,,,,,", Selection{}, "1990-01" + unfolded},
		{"Monthly cases, 1990-91|" + year + "|13 14", Selection{}, "1990-01" + unfolded},
		{"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec|1990 " + year + "|1991 13 14", Selection{}, "1990-01" + unfolded},
		{year + "|13 14", Selection{Format: Format{Wide: "yes"}}, "1-01" + unfolded},
		{year + "|1 2|" + year, Selection{Format: Format{Wide: "yes"}}, "line 2 has 2 cells"},
		{"Monthly counts of 12 species|" + year + "|" + year, Selection{}, "--wide yes"},
		{year + "|" + year, Selection{Format: Format{Wide: "no"}, Columns: []string{"3"}}, "[3 3]"},
		{"t;x|1;269|2;1.475", Selection{}, "--decimal comma"},
		{"t;x|1;269|2;1.475", Selection{Format: Format{Decimal: "comma"}}, "[269 1475]"},
		{"t;x|1;269|2;1.475", Selection{Format: Format{Decimal: "point"}}, "[269 1.475]"},
		{"t\tx|1\t269|2\t1.475", Selection{}, "--decimal comma"},
		{"t,x|1,269|2,1.475", Selection{}, "--decimal comma"},
		{"x|269|1.475", Selection{}, "--decimal comma"},
		{"t,x|1,269|2,1.475|3,2.5", Selection{}, "[269 1.475 2.5]"},
		{"t,x|1,12|2,999|3,30", Selection{}, "--missing 999"},
		{"t,x|1,12|2,999|3,30", Selection{Format: Format{Missing: "999"}}, "[12 NaN 30]"},
		{"t,x|1,12|2,999|3,30", Selection{Format: Format{Missing: "none"}}, "[12 999 30]"},
		{"t,x|1,512|2,999|3,30", Selection{}, "[512 999 30]"},
		{"t,x|1,12|2,99|3,3", Selection{}, "[12 99 3]"},
		{"t,x|1,12|2,-1|3,30", Selection{}, "--missing -1"},
		{"t,x|1,12|2,-1|3,0|4,1|5,30", Selection{}, "[12 -1 0 1 30]"},
		{"t,x|1,12|2,-9|3,-2", Selection{}, "[12 -9 -2]"},
		{"year,x|1950a,24*|1951,18|1952,27|1953,9", Selection{}, "line 2"},
		{"year,x|1950,24|1951,18|1952,27|Source: Dept. of Health, 2022", Selection{}, "[24 18 27]"},
		{"year,x|1950,24|1951,18|1952,27||* provisional|Source: Dept. of Health, 2022", Selection{}, "[24 18 27]"},
		{"year,x|1950,24|1951,18|1952,27|1953,9|1954,22|Mean,20|St. dev.,7", Selection{}, "[24 18 27 9 22]"},
		{"year,month,x|1950,11,24|1950,12,18|1950,Total,42|1951,1,27", Selection{}, "remove all such lines"},
		{"year,1950,1951,1952,1953,1954,1955,1956,1957,1958,1959,1960,1961,1962|x,5,3,8,1,9,4,7,2,6,5,3,8,1", Selection{}, "transpose"},
		{"geo,2015-01,2015-02,2015-03,2015-04,2015-05,2015-06,2015-07,2015-08,2015-09,2015-10|DE,5,3,8,1,9,4,7,2,6,5", Selection{}, "transpose"},
		{"Elapsed time,x|0:59.984,5|0:59.992,3|1:00.008,8|1:00.016,1", Selection{}, "[5 3 NaN 8 1]"},
		{"saved,period,x|12/01/24 23:00:00,2015-01,5|12/01/24 23:00:00,2015-02,3|12/01/24 23:00:00,2015-04,8", Selection{}, "2015-01 month [5 3 NaN 8]"},
		{"day,time,x|2020-01-05,10:00,5|2020-01-05,10:01,3|2020-01-05,10:03,8", Selection{}, "[5 3 NaN 8]"},
		{"x|(2.5)|(3.1)|4|7|5|6|2", Selection{}, "line 2"},
		{"t;x|1;2,5 %|2;-3 %|3;NA|4;8,25 %", Selection{}, "[2.5 -3 NaN 8.25]"},
		{`t,x|1,"$1,200.50"|2,-$3|3,$8`, Selection{}, "[1200.5 -3 8]"},
		{"t,x|1,50%|2,0.5|3,20%", Selection{}, "different unit"},
		{"3,25|4,5|1,75", Selection{Format: Format{Decimal: "comma"}}, "[3.25 4.5 1.75]"},
		{"d,x|01/02/2020,5|01/03/2020,3|01/04/2020,4", Selection{}, "--date-order"},
		{"d,x|01/02/2020,5|01/03/2020,3|01/04/2020,4", Selection{DateOrder: "dmy"}, "2020-02 month [5 3 4]"},
		{"d,x|01/02/2020,5|01/03/2020,3|01/04/2020,4", Selection{DateOrder: "mdy"}, "2020-01-02 day [5 3 4]"},
		{"d,x|13/02/2020,5|14/02/2020,3", Selection{DateOrder: "mdy"}, "do not fit"},
		{"t,x|0,1|0,3|1,NA|1,5|3,7", Selection{}, "--bin 2:mean"},
		{"t,x|0,1|0,3|1,NA|1,5|3,7", Selection{Bin: "1"}, "0  [2 5 NaN 7]"},
		{"t,x|0,1|0,3|1,NA|1,5|3,7|3,1", Selection{Bin: "1:sum"}, "0  [4 NaN NaN 8]"},
		{"t,x|-0.1,1|1.2,5|1.8,3|3.1,4", Selection{Bin: "1:sum"}, "0  [1 5 3 4]"},
		{"d,x|2020-01-31,9|2020-02-01,1|2020-02-29,2|2020-03-03,3|2020-03-09,4|2020-04-01,5|2020-04-20,6", Selection{Bin: "month:sum"}, "2020-02 month [3 7 11]"},
		{"d,x|2024-01-01,1|2024-01-03,2|2024-01-05,3|2024-01-07,6|2024-01-08,4|2024-01-11,6", Selection{Bin: "week"}, "2024-01-01 week [3 5]"},
		{"year,month,x|1990,2,1|1990,3,3|1990,3,2|1990,4,7", Selection{Bin: "quarter"}, "1990-01 quarter [2 7]"},
		{gzipped("t,x\n1,5\n2,3\n"), Selection{}, "[5 3]"},
		{gzipped("t,x\n1,5\n2,3\n")[:25], Selection{}, "cut short"},
		{gzipped(strings.Repeat("1", 2*MaxLineBytes)), Selection{}, "longer than the limit"},
	} {
		if !strings.HasPrefix(c.rows, "\x1f") {
			c.rows = strings.ReplaceAll(c.rows, "|", "\n")
		}
		if got := outcome(c.rows, c.sel); !strings.Contains(got, c.want) {
			t.Errorf("%.70q: got %s, want %s", c.rows, got, c.want)
		}
	}
}

func TestWrongValuesAreUsage(t *testing.T) {
	for _, sel := range []Selection{
		{Aggregate: "0"}, {Aggregate: "month"}, {From: "soon"}, {To: "1928Q2"}, {Bin: "0"}, {Bin: "2:max"}, {Bin: "week"},
		{DateOrder: "dym"}, {Format: Format{Decimal: "dot"}}, {Format: Format{Missing: "NA"}}, {Format: Format{Sheet: "1"}},
	} {
		if _, err := readSeries("t,x\n1,5\n2,3\n", sel); !errors.As(err, new(data.UsageError)) {
			t.Errorf("%+v: %v", sel, err)
		}
	}
}

func TestBadGroupsStopNothing(t *testing.T) {
	const text = "g;t;x\na;1;1,5\na;2;2\ncell;1;oops\nclock;1;1\nclock;1;2\nblank;;1\n;1;1\nz;1;1.500\nz;2;7\n"
	table, err := Read(strings.NewReader(gzipped(text)), "f")
	if err != nil {
		t.Fatal(err)
	}
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(gzipped(text)))); table.Hash != want {
		t.Errorf("hash %s, want %s", table.Hash, want)
	}
	groups, err := table.Groups(Selection{By: "g"})
	want := []string{"[1.5 2]", "line 4", "lines 5 and 6", "line 7", "line 8", "[1500 7]"}
	if err != nil || len(groups) != len(want) {
		t.Fatal(groups, err)
	}
	for i, g := range groups {
		if got := fmt.Sprint(g.Series.State, g.Err); !strings.Contains(got, want[i]) {
			t.Errorf("group %q: %s, want %s", g.Series.Group, got, want[i])
		}
	}
}

func TestWorkbook(t *testing.T) {
	book, custom := excelize.NewFile(), `d"th" mmm yy`
	_, err := book.NewSheet("Counts")
	rounded, errRounded := book.NewStyle(&excelize.Style{NumFmt: 1})
	dates, errDates := book.NewStyle(&excelize.Style{CustomNumFmt: &custom})
	day := func(d int) time.Time { return time.Date(1990, 6, d, 0, 0, 0, 0, time.UTC) }
	for i, row := range [][]any{{"A survey"}, {"date", "n"}, {day(5), 1.475}, {day(6)}, {day(7)}, {day(9), 2000}} {
		err = errors.Join(err, book.SetSheetRow("Counts", fmt.Sprint("B", i+2), &row))
	}
	var file bytes.Buffer
	if err = errors.Join(err, errRounded, errDates, book.SetCellValue("Sheet1", "A1", "Read me"), book.SetCellDefault("Counts", "C6", fmt.Sprint(1.0/3)),
		book.SetCellStyle("Counts", "C4", "C7", rounded), book.SetCellStyle("Counts", "B6", "B7", dates), book.Write(&file)); err != nil {
		t.Fatal(err)
	}
	values := fmt.Sprint("1990-06-05 day ", []float64{1.475, math.NaN(), 1.0 / 3, math.NaN(), 2000})
	for sheet, want := range map[string]string{"": values, "counts": values, "2": values, "1": "no rows of numbers", "3": "Sheet1, Counts"} {
		if got := outcome(file.String(), Selection{Format: Format{Sheet: sheet}}); !strings.Contains(got, want) {
			t.Errorf("sheet %q: got %s, want %s", sheet, got, want)
		}
	}
}

func TestVastWorkbookIsRefused(t *testing.T) {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 256<<20 + 1})
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	if got := outcome(file.String(), Selection{}); !strings.Contains(got, "unzip size exceeds") {
		t.Error(got)
	}
}

// The expected values were read off the files by other means.
func TestFilesAsSaved(t *testing.T) {
	dir := os.Getenv("LYAPSCOPE_DATA")
	if dir == "" {
		t.Skip("LYAPSCOPE_DATA is not set")
	}
	for _, c := range []struct {
		file  string
		sel   Selection
		shape string
		start []float64
		last  float64
	}{
		{"blowfly.dat", Selection{}, "361 ", []float64{948, 942}, 6803},
		{"lynx.dat", Selection{}, "114 ", []float64{269, 321}, 3396},
		{"meas_us_ny_nyc_1928-72_mn.csv", Selection{}, "534 month", []float64{609, 1516}, 32},
		{"measlnyc.dat", Selection{}, "534 month", []float64{609, 1516}, 32},
		{"meas_uk__lon_1944-94_wk.csv", Selection{Bin: "week:sum"}, "2661 week", []float64{82, 98, 118}, 23},
		{"species_abundances_original.csv", Selection{Columns: []string{"Rotifers"}, Bin: "week:mean"}, "381 week",
			[]float64{7.69947, (10.190955 + 8.0817 + 6.06344475 + 5.937356238) / 4}, 0.000186},
	} {
		text, err := os.ReadFile(filepath.Join(dir, "as-saved", c.file))
		var series []data.Series
		if err == nil {
			series, err = readSeries(string(text), c.sel)
		}
		if err != nil {
			t.Errorf("%s: %v", c.file, err)
			continue
		}
		s, near := series[0], func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
		x := s.State[0].Values
		if shape := fmt.Sprint(len(x), " ", s.Clock.Row); shape != c.shape || !slices.EqualFunc(x[:len(c.start)], c.start, near) || x[len(x)-1] != c.last {
			t.Errorf("%s: %s, %v … %v", c.file, shape, x[:3], x[len(x)-1])
		}
		if s.Clock.Row == "month" && s.Clock.Label(0) != "1928-01" || c.sel.Bin == "week:sum" && slices.ContainsFunc(x, math.IsNaN) {
			t.Errorf("%s starts at %s: %v", c.file, s.Clock.Label(0), s.Notes)
		}
	}
}
