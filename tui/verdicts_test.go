package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/data/table"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/layout"
)

var bySite = table.Selection{Columns: []string{"x"}, By: "site"}

func manyRows(n int) *verdictTable {
	rng, t := rand.New(rand.NewPCG(1, 1)), &verdictTable{sortBy: -1}
	rows := make([]*verdictRow, n)
	for i := range rows {
		rows[i] = &verdictRow{id: rowID{group: i}, name: fmt.Sprint("plot", n-i), assessed: i%10 > 0,
			Row: batch.Row{N: 50, Verdict: allVerdicts[i%4], Exponent: interval.Point(rng.NormFloat64()), Reason: "the interval lies above zero"}}
	}
	t.merge(rows)
	return t
}

func TestRowsSortAndFilter(t *testing.T) {
	v := manyRows(100)
	if v.sort(nameColumn); v.visible[8].name != "plot9" || v.visible[9].name != "plot10" {
		t.Errorf("by name, %s comes before %s", v.visible[8].name, v.visible[9].name)
	}
	for _, sign := range []float64{1, -1} {
		v.sort(exponentColumn)
		for i, row := range v.visible {
			if row.assessed != (i < 90) || i > 0 && i < 90 && sign*(row.Exponent.Estimate-v.visible[i-1].Exponent.Estimate) > 0 {
				t.Fatalf("row %d is out of order", i)
			}
		}
	}
	v.setFilter("Chaotic")
	if len(v.visible) != 20 || slices.ContainsFunc(v.visible, func(r *verdictRow) bool { return r.Verdict != analysis.Chaotic }) {
		t.Errorf("%d rows pass as chaotic, want 20", len(v.visible))
	}
}

func TestTheCursorKeepsItsRowAsOthersArrive(t *testing.T) {
	v := manyRows(100)
	v.sort(exponentColumn)
	v.step(40)
	before := v.pointed()
	v.merge([]*verdictRow{{id: rowID{group: 0}, assessed: true, Row: batch.Row{Exponent: interval.Point(99)}}})
	if v.pointed() != before || v.cursor != 41 {
		t.Errorf("the cursor is at %d", v.cursor)
	}
}

func TestAStoppedTableResumes(t *testing.T) {
	drive(t, sample()+"oops,1,1,west\n", bySite, func(d *driver) {
		if d.interrupt() != nil {
			t.Error("the interrupt quit")
		}
		d.settle()
		d.shows(true, "stopped")
		d.keys("r")
		d.settle()
		d.keys("end")
		d.shows(true, "3 series", "done", "north", "south", "cannot assess", "oops")
	})
}

func TestARowKeepsItsGroupWhenTheSelectionChanges(t *testing.T) {
	drive(t, sample(), bySite, func(d *driver) {
		d.settle()
		d.keys("j enter")
		d.settle()
		s, _ := d.study.Selecting(table.Selection{Columns: []string{"noise"}, By: "site"})
		d.start(d.analyse(s))
		d.settle()
		if got := d.exitSummary(); !strings.Contains(got, "south · noise") {
			t.Errorf("the exit summary is %q", got)
		}
	})
}

func TestASavedRunIsShownAtOnceAndRefittedFromItsSeries(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		saved := d.run.Result
		d.send(d.openStudy(dataset.New(dataset.Input{Source: "saved", Saved: &saved}), false)())
		d.shows(true, "saved run", "λ =", "over 4 steps")
		d.keys("s enter j enter")
		d.shows(true, "a saved run holds only")
		d.keys("esc esc +")
		d.settle()
		d.shows(true, "λ =", "over 5 steps", "done")
	})
}

func TestAnErrorThatASettingCouldSettleOpensTheSettings(t *testing.T) {
	csv := "year,count,plot\n"
	for i := range 60 {
		csv += fmt.Sprintf("%d,%d,%c\n", 1950+i%30, i*i%17, 'a'+i/30)
	}
	drive(t, csv, column("count"), func(d *driver) {
		d.shows(true, "Settings", "▸ By", "--replicate")
		d.keys("home")
		d.toField("Replicate")
		d.keys("l esc")
		d.settle()
		d.shows(true, "2 replicates")
	})
}

func TestRandomKeysOnATableAlwaysFillTheScreen(t *testing.T) {
	keys := strings.Fields("j j k enter enter esc esc end ctrl+c 0 1 2 3 4 5 6 7 / x s ? r ]")
	drive(t, strings.ReplaceAll(sample(), "north", "\x1b[31m騒音")+"oops,1,1,west\n", bySite, func(d *driver) {
		rng := rand.New(rand.NewPCG(4, 5))
		for range 400 {
			if d.keys(keys[rng.IntN(len(keys))]); rng.IntN(4) == 0 {
				d.settle()
			}
			w, h := 1+rng.IntN(170), 1+rng.IntN(50)
			d.send(tea.WindowSizeMsg{Width: w, Height: h})
			screen := d.View().Content
			lines := layout.Lines(screen)
			if len(lines) != h || slices.ContainsFunc(lines, func(l string) bool { return layout.Width(l) != w }) || strings.Contains(screen, "\x1b[31m騒") {
				t.Fatalf("not %d×%d, or not escaped:\n%s", w, h, screen)
			}
		}
	})
}

// BenchmarkSortTable is the slowest key on a large table, with its frame.
func BenchmarkSortTable(b *testing.B) {
	t := manyRows(10_000)
	for b.Loop() {
		t.sort(exponentColumn)
		t.draw(160, 45, true)
	}
}
