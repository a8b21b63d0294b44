package table

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/xuri/excelize/v2"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/data"
)

// readings are what each of these files holds.
func readings() (x []float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		x = append(x, float64(100+rng.IntN(900)))
	}
	return x
}

// saved writes a line for each reading, below some lines.
func saved(above string, line func(i int, x float64) string) string {
	for i, x := range readings() {
		above += line(i, x) + "\n"
	}
	return above
}

func stamp(seconds int, layout string) string {
	return time.Date(2021, time.May, 14, 6, 0, seconds, 0, time.UTC).Format(layout)
}

func TestFilesOfInstrumentsGiveTheirReadings(t *testing.T) {
	const day = 86400
	x, back := Selection{Columns: []string{"x"}}, func(i int) float64 { return readings()[59-i] }
	timed := func(i int, x float64) string { return fmt.Sprintf("%d  %g  %d", 2*i, x, i%7) }
	for name, c := range map[string]struct {
		text string
		sel  Selection
	}{
		"settings above, and an empty first column": {saved("Rig\t\nVersion\t2\nSamples\t60\t\nGain\t0.5\t\nT\tx\tRemark\n", func(_ int, x float64) string { return fmt.Sprint("\t", x) }), x},
		"numbers above the header":                  {saved("60,2\n0.5,1\nt,x\n", func(i int, x float64) string { return fmt.Sprint(i, ",", x) }), x},
		"a wider line above several of labels": {saved("LOG,pond,v1,1000,a,b\nstamp,volts,x\nTS,V,mm\n,Min,Avg\n", func(i int, x float64) string {
			return fmt.Sprintf("%s,12.%d,%g", stamp(600*i, time.DateTime), i%7, x)
		}), x},
		"legends, one to a line":   {saved("@ title \"E\"\n@ s0 legend \"x\"\n@ s1 legend \"y\"\n", timed), x},
		"a numbered list of names": {saved("# Column 1: time\n# Column 2: x\n# Column 3: flag\n# made by hand\n", timed), x},
		"another comment mark":     {saved("! Nodes: 60 all\n! t x y\n", timed), x},
		"D for E":                  {saved("x\n", func(_ int, x float64) string { return strings.Replace(fmt.Sprintf("%.5E", x), "E", "D", 1) }), x},
		"semicolons in a note":     {saved("x,notes\n", func(_ int, x float64) string { return fmt.Sprint(x, ",wind; 5; dry") }), x},
		"a stated separator":       {saved("t:x\n", func(i int, x float64) string { return fmt.Sprint(i, ":", x) }), Selection{Format: Format{Separator: ":"}}},
		"commas in a name, and an event": {saved("when,\"Light, lux (no. 1, top)\",Event\n", func(i int, x float64) string { return fmt.Sprint(stamp(900*i, time.DateTime), ",", x, ",") }) +
			stamp(900*59+217, time.DateTime) + ",,Stopped\n", Selection{Columns: []string{"Light", " lux (no. 1", " top)"}}},
		"stamps that stray": {saved("time,x\n", func(i int, x float64) string { return fmt.Sprint(stamp(10*i+i*i%5-2, time.DateTime), ",", x) }), x},
		"weeks that end with each year": {saved("date,x\n", func(i int, x float64) string {
			return fmt.Sprint(stamp(day*(7*i-min(i, 30)/6+2*(i/33)), time.DateOnly), ",", x)
		}), x},
		"no years, newest first":    {saved("date,x\n", func(i int, _ float64) string { return fmt.Sprint(stamp(-day*i-50*day, "Jan 02"), ",", back(i)) }), x},
		"the same, spacing ignored": {saved("date,x\n", func(i int, _ float64) string { return fmt.Sprint(stamp(-day*i, "2-Jan"), ",", back(i)) }), Selection{Time: "none"}},
		"a shorter run, by its own clock": {saved("Time (s),y,Time (s),x\n", func(i int, x float64) string { return fmt.Sprint(i+i/30, ",1,", i, ",", x) }) + "70,1,,\n",
			Selection{Columns: x.Columns, Time: "3"}},
		"two clocks that agree": {saved("time (s),time (min),x\n", func(i int, x float64) string { return fmt.Sprint(30*i, ",", float64(i)/2, ",", x) }), x},
	} {
		if series, err := readSeries(c.text, c.sel); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := series[0].State[0].Values; !slices.Equal(got, readings()) {
			t.Errorf("%s: read %v", name, got)
		}
	}
}

func TestAPossibleClockIsUsedOrNamed(t *testing.T) {
	x := Selection{Columns: []string{"x"}}
	untimed := Selection{Columns: x.Columns, Time: "none"}
	uneven := func(i int, x float64) string { return fmt.Sprint(float64(i*i+i)/7, ",", x) }
	slashed := saved("when,x\n", func(i int, x float64) string { return fmt.Sprint(stamp(-86400*i, "02/01"), ",", x) })
	for name, c := range map[string]struct {
		text   string
		sel    Selection
		flag   data.Flag
		saying string
	}{
		"uneven ages":               {saved("Age (ka),x\n", uneven), x, data.OrderFlag, "Age (ka)"},
		"ages, spacing ignored":     {saved("Age (ka),x\n", uneven), untimed, data.OrderFlag, "Age (ka)"},
		"an unknown name":           {saved("MJD,x\n", uneven), x, data.BinFlag, "MJD"},
		"in each group":             {saved("star,MJD,x\n", func(i int, x float64) string { return fmt.Sprint(i/30, "a,", uneven(i%30, x)) }), Selection{Columns: x.Columns, By: "star"}, data.BinFlag, "MJD"},
		"unreadable dates":          {slashed, x, data.TimeFlag, "when"},
		"those, spacing ignored":    {slashed, untimed, data.OrderFlag, "when"},
		"a pause in one run":        {saved("Time (s),y,Time (s),x\n", func(i int, x float64) string { return fmt.Sprint(i+i/30, ",1,", i, ",", x) }), x, data.TimeFlag, "columns 1 and 3"},
		"runs at two rates":         {saved("t,y,t,x\n", func(i int, x float64) string { return fmt.Sprint(2*i, ",1,", i, ",", x) }), x, data.TimeFlag, "columns 1 and 3"},
		"ages in a row of units":    {saved("year,x\nBP,mg\n", func(i int, x float64) string { return fmt.Sprint(4000+10*i, ",", x) }), x, data.OrderFlag, "year"},
		"ages in a comment":         {saved("# time in years BP\ntime,x\n", func(i int, x float64) string { return fmt.Sprint(i, ",", x) }), x, data.OrderFlag, "time"},
		"clocks with a suffix":      {saved("time_a,y,time_b,x\n", func(i int, x float64) string { return fmt.Sprint(i+i/30, ",1,", i, ",", x) }), x, data.TimeFlag, "time_b"},
		"a second clock that falls": {saved("time1,y,time2,x\n", func(i int, x float64) string { return fmt.Sprint(i, ",1,", -i, ",", x) }), x, data.TimeFlag, "time2"},
		"packed dates that fall":    {saved("date,x\n", func(i int, x float64) string { return fmt.Sprint(stamp(-86400*i, "060102"), ",", x) }), untimed, data.OrderFlag, "date"},
		"channels by number":        {saved("101,102\n", func(_ int, x float64) string { return fmt.Sprint(x+0.5, ",", x+0.25) }), Selection{By: EachColumn}, data.HeaderFlag, "line 1"},
	} {
		if _, err := readSeries(c.text, c.sel); data.FlagOf(err) != c.flag || !strings.Contains(err.Error(), c.saying) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	series, err := readSeries(saved("x,JD\n", func(i int, x float64) string { return fmt.Sprintf("%g,%.2f", x, 2459700+float64(i+i/30)+x/9000) }), x)
	if err != nil || series[0].Len() != 61 || !math.IsNaN(series[0].State[0].Values[30]) {
		t.Errorf("a cloudy night is no gap: %v, %v", series, err)
	}
}

func TestAZeroBelowAHeaderIsAReading(t *testing.T) {
	if series, err := readSeries(saved("level\n0\n", func(_ int, x float64) string { return fmt.Sprint(x + 0.5) }), Selection{}); err != nil || series[0].Len() != 61 {
		t.Errorf("got %v, %v", series, err)
	}
}

func TestMeansOfAnglesDoNotDependOnWhereNorthIs(t *testing.T) {
	for _, north := range []float64{0, 90} {
		text := saved("t,wind\n", func(i int, _ float64) string { return fmt.Sprint(i, ",", math.Mod(north+350+20*float64(i%2), 360)) })
		series, err := readSeries(text, Selection{Bin: "2:mean", Prepare: "angle:360"})
		if err != nil {
			t.Fatal(err)
		}
		if got := math.Atan2(series[0].State[1].Values[3], series[0].State[0].Values[3]) * 180 / math.Pi; math.Abs(got-north) > 1e-9 {
			t.Errorf("10° either side of %g° gave %g°", north, got)
		}
	}
	if err := (Selection{Prepare: "angle,detrend,angle"}).Check(); data.FlagOf(err) != data.PrepareFlag {
		t.Errorf("an angle of an angle: %v", err)
	}
}

func TestMonthsOfASteadySeriesHaveEqualSums(t *testing.T) {
	for _, c := range []struct {
		days int
		sel  Selection
	}{{1, Selection{Bin: "month:sum"}}, {7, Selection{Bin: "month:sum"}}, {1, Selection{Bin: "quarter:sum"}}, {1, Selection{Aggregate: "month"}}} {
		text := "date,x\n"
		for day := 0; day < 1000; day += c.days {
			text += stamp(86400*day, time.DateOnly) + ",2.5\n"
		}
		series, err := readSeries(text, c.sel)
		if err != nil {
			t.Fatal(err)
		}
		sums := series[0].State[0].Values
		mean := 2.5 * 365.25 / series[0].Clock.RowsPerYear() / float64(c.days)
		if floats.Max(sums)-floats.Min(sums) > 1e-6 || math.Abs(sums[0]/mean-1) > 0.02 || !strings.Contains(strings.Join(series[0].Notes, ""), "scaled") {
			t.Errorf("%+v: %v, want %g", c, sums, mean)
		}
	}
}

func TestGroupsNeverShareALabel(t *testing.T) {
	pairs := []string{"a / b,c", "a,b / c", "a /,b", "a,/ b"}
	series, err := readSeries(saved("p,q,x\n", func(i int, x float64) string { return fmt.Sprint(pairs[i%4], ",", x) }), Selection{By: "p,q"})
	if err != nil || len(series) != len(pairs) {
		t.Errorf("%d groups, %v", len(series), err)
	}
}

// ECMA-376 has 1 for 1 January 1900, 61 for 1 March, and 0 for 1 January 1904 in the other system.
func TestWorkbookDatesAndHiddenRows(t *testing.T) {
	for _, c := range []struct {
		first    int
		from1904 bool
		want     string
	}{{1, false, "1900-01-01"}, {61, false, "1900-03-01"}, {-20, false, "1899-12-10"}, {0, true, "1904-01-01"}, {-3, true, "1903-12-29"}} {
		book := excelize.NewFile()
		style, _ := book.NewStyle(&excelize.Style{NumFmt: 14})
		_ = book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &c.from1904})
		_ = book.SetSheetRow("Sheet1", "A1", &[]string{"date", "x"})
		for i, x := range readings()[:50] {
			_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", 2*i+2), &[]float64{float64(c.first + i), x})
			_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", 2*i+3), &[]float64{float64(c.first + i), 0})
			_ = book.SetRowVisible("Sheet1", 2*i+3, false)
		}
		_ = book.SetCellStyle("Sheet1", "A2", "A101", style)
		file, _ := book.WriteToBuffer()
		series, err := readSeries(file.String(), Selection{})
		if err != nil || series[0].Clock.Label(0) != c.want || !slices.Equal(series[0].State[0].Values, readings()[:50]) || !strings.Contains(strings.Join(series[0].Notes, ""), "50 rows that the sheet hides") {
			t.Errorf("%+v: %v, %v", c, series, err)
		}
	}
}

func TestNumPyArraysAreReadAndOtherBinariesNamed(t *testing.T) {
	x := readings()
	whole, pair := make([]int16, len(x)), mat.NewDense(2, len(x), append(make([]float64, len(x)), x...))
	for i := range x {
		whole[i] = int16(x[i])
	}
	var file bytes.Buffer
	for i, array := range []any{whole, pair, mat.DenseCopyOf(pair.T()), x} {
		file.Reset()
		if err := npy.Write(&file, array); err != nil {
			t.Fatal(err)
		}
		if series, err := readSeries(file.String(), Selection{Columns: []string{[]string{"1", "2", "2", "1"}[i]}}); err != nil || !slices.Equal(series[0].State[0].Values, x) {
			t.Errorf("array %d: %v, %v", i, series, err)
		}
	}
	for text, want := range map[string]string{
		file.String()[:200]: "cut short", file.String()[:40]: "damaged", strings.Replace(file.String(), "<f8", "<U8", 1): "no table of real numbers",
		"MATLAB 5.0 MAT-file\x00": "loadmat", "RIFF\x14\n\xff\x00WAVEfmt ": "WAV", "\x89HDF\r\n\x1a\n": "HDF5", "PAR1\x15\x04": "Parquet",
		fmt.Sprintf("%-168s14.05.2206.00.00", "0"): "EDF",
	} {
		if _, err := readSeries(text, Selection{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
