package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/layout"
)

var bySite = table.Selection{Columns: []string{"x"}, By: "site"}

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
