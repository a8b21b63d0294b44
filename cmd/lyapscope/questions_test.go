package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// chaos writes the logistic map at r = 4 beside a clock.
func chaos(clock string, at func(t int) string) string {
	x := 0.3
	return lines(clock+",x", 150, func(t int, _ float64) string { x = 4 * x * (1 - x); return fmt.Sprint(at(t), ",", x) })
}

func TestTheExponentIsAlsoGivenInTheClocksUnit(t *testing.T) {
	days := chaos("date", func(t int) string { return time.Date(2000, 1, 1+30*t, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) })
	for _, c := range []struct {
		input, flags, unit string
		// length is that of a row in the unit, and perRow says that "exponent" is still per row.
		length float64
		perRow bool
	}{
		{days, "", "day", 30, true},
		{chaos("Time (s)", func(t int) string { return fmt.Sprint(float64(t) / 100) }), "", "second", 0.01, true},
		{chaos("t_ms", func(t int) string { return fmt.Sprint(4 * t) }), "--time t_ms", "second", 0.004, true},
		{chaos("t", func(t int) string { return fmt.Sprint(t) }), "--dt 30days", "day", 30, false},
		{chaos("Day number", func(t int) string { return fmt.Sprintf("%.2f", 3.35*float64(t)) }), "--bin 3.35days", "day", 3.35, true},
	} {
		type estimate struct{ Estimate float64 }
		var got struct {
			Exponent estimate
			Pace     struct {
				Unit     string
				Exponent estimate
				Doubling estimate `json:"doubling_time"`
			}
			Settings struct {
				Seed             int
				Version, Command string
			}
		}
		if err := json.Unmarshal([]byte(succeed(t, c.input, strings.Fields("fit - --json --lags 1 --units 3 --seed 7 --column x "+c.flags)...)), &got); err != nil {
			t.Fatal(err)
		}
		if !c.perRow {
			got.Exponent.Estimate *= c.length
		}
		// At r = 4 an error doubles in exactly one row.
		if p := got.Pace; p.Unit != c.unit || math.Abs(p.Doubling.Estimate/c.length-1) > 0.1 || math.Abs(p.Exponent.Estimate*c.length/got.Exponent.Estimate-1) > 1e-6 {
			t.Errorf("%s %s: got %+v", c.input[:8], c.flags, got)
		}
		if s := got.Settings; s.Seed != 7 || s.Version == "" || !strings.Contains(s.Command, c.flags) {
			t.Errorf("%s: the settings are %+v", c.flags, s)
		}
	}
}

func TestGroupsOfSeveralColumnsAndOfEachColumn(t *testing.T) {
	input := lines("site,plot,year,a,b", 160, func(t int, e float64) string { return fmt.Sprintf("s%d,%d,%d,%.3f,5", t/80, t/40%2, 1950+t%40, e) })
	dir := filepath.Join(t.TempDir(), "out")
	text := succeed(t, input, "fit", "-", "--by", "site,plot,columns", "--out", dir)
	results, err := os.ReadFile(filepath.Join(dir, "results.csv"))
	if _, absent := os.Stat(filepath.Join(dir, "figures", "forest.svg")); err != nil || absent != nil {
		t.Fatal(err, absent)
	}
	for _, want := range []string{"s0 / 1 / a", "s1 / 0 / b", "from the support of 4 series", "notes,flags,standard_error,draws_sd,delay\n", ",no_variation,"} {
		if !strings.Contains(text+string(results), want) {
			t.Errorf("no %q in\n%s%s", want, text, results)
		}
	}
}

func TestAConstantCovariateGetsAReason(t *testing.T) {
	input := lines("x,rain", 40, func(_ int, e float64) string { return fmt.Sprint(e, ",2") })
	if text := succeed(t, input, "fit", "-", "--covariate", "rain"); !strings.Contains(text, "rain never changes") {
		t.Error(text)
	}
}

func TestWindowsGoOnWhereTheyStopped(t *testing.T) {
	x := 0.0
	input := numbers(300, func(t int, e float64) float64 { x += (1.8+1.2*float64(t/150))*(1-math.Exp(x)) + 0.1*e; return x })
	dir := filepath.Join(t.TempDir(), "out")
	args := []string{"windows", "-", "--width", "60", "--step", "20", "--json"}
	parts := func() []string {
		found, _ := filepath.Glob(filepath.Join(dir, ".lyapscope-parts-windows", "*"))
		return found
	}
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && len(parts()) < 2 {
			time.Sleep(time.Millisecond)
		}
		stop()
	}()
	run(ctx, strings.NewReader(input), io.Discard, io.Discard, append(args, "--out", dir))
	stop()
	kept := parts()
	if len(kept) < 2 {
		t.Fatal("no windows were kept")
	}
	// The second takes the place of the first, which shows that they are not fitted again.
	if err := os.Rename(kept[1], kept[0]); err != nil {
		t.Fatal(err)
	}
	type answer struct {
		Windows []json.RawMessage
		Change  struct{ Row int }
	}
	var whole, resumed answer
	for into, more := range map[*answer][]string{&whole: nil, &resumed: {"--out", dir}} {
		if err := json.Unmarshal([]byte(succeed(t, input, append(args, more...)...)), into); err != nil {
			t.Fatal(err)
		}
	}
	differing := 0
	for i, w := range whole.Windows {
		if string(w) != string(resumed.Windows[i]) {
			differing++
		}
	}
	if differing != 1 || len(whole.Windows) != 13 || math.Abs(float64(whole.Change.Row-151)) > 3 || parts() != nil {
		t.Errorf("%d of %d windows differ, the change is at row %d, and %v are left", differing, len(whole.Windows), whole.Change.Row, parts())
	}
}

func TestPeriodsFollowTheUsersTimeAndANumberedColumnIsNamed(t *testing.T) {
	sine := numbers(200, func(t int, e float64) float64 { return math.Sin(2*math.Pi*float64(t)/17.3) + 0.1*e })
	if got := succeed(t, sine, "fit", "-", "--dt", "2days", "--season", "none"); !strings.Contains(got, "period 34.6 days") {
		t.Errorf("got %s", got)
	}
	_, rising, _ := strings.Cut(numbers(60, func(t int, e float64) float64 { return float64(t) + e }), "\n")
	if got := succeed(t, rising, "fit", "-"); !strings.Contains(got, "column 1 rises") {
		t.Errorf("got %s", got)
	}
}
