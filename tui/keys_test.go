package tui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/layout"
	"lyapscope/tui/dialog"
	"lyapscope/tui/view"
)

func (d *driver) choose(query string) {
	d.keys(":")
	for _, r := range query {
		d.keys(strings.ReplaceAll(string(r), " ", "space"))
	}
	d.keys("enter")
}

func TestThePaletteReachesEveryViewAndSetting(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.interrupt()
		for _, v := range view.Main {
			if d.choose(v.Name); d.currentView().Name != v.Name {
				t.Errorf("%s leads to %s", v.Name, d.currentView().Name)
			}
		}
		for _, want := range d.dataset.Options() {
			d.choose(want.Flag())
			if got := d.dialogs[0].(*dialog.Form).Option(); got.Name != want.Name {
				t.Errorf("%s leads to %s", want.Flag(), got.Name)
			}
			d.dialogs = nil
		}
	})
}

func TestThePaletteTakesAnyValue(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.choose("--season 9.6")
		d.choose("delay 1")
		d.choose("transform lo")
		if got := d.command(); !strings.Contains(got, "--transform log --season 9.6") || !strings.HasSuffix(got, "--delay 1") {
			t.Errorf("the command is %q", got)
		}
		d.choose("lags 99")
		d.shows(true, "▸ Lags", "between 1 and")
	})
}

func TestGroupsCanBeChosenChangedAndJoinedOnTheScreen(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.choose("by site")
		d.settle()
		d.shows(true, "2 series", "north")
		d.choose("seed 3")
		d.settle()
		if got := d.exitSummary(); !strings.Contains(got, "2 of 2") || !strings.Contains(got, "--by site") || !strings.Contains(got, "--seed 3") {
			t.Errorf("the exit summary is %q", got)
		}
		d.choose("columns")
		d.keys("j enter")
		d.choose("covariates")
		d.keys("space enter")
		d.settle()
		if got := d.exitSummary(); !strings.Contains(got, "--column noise --covariate x") {
			t.Errorf("the exit summary is %q", got)
		}
		d.choose("by none")
		d.settle()
		d.shows(true, "1 Data", "done")
	})
}

func TestAFileThatCannotBeParsedOpensTheSettingThatWouldHelp(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "1,475\n2,525\n1,125\n3,625\n"
	if err := os.WriteFile("doubt.csv", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, doubt := table.Read(strings.NewReader(text), "doubt.csv")
	drive(t, sample(), column("x"), func(d *driver) {
		d.load = func(source string) (dataset.Input, error) { return dataset.Input{Source: source}, doubt }
		d.keys("o / d o u b t enter")
		d.settle()
		d.shows(true, "the file as text", "1  1,475")
		d.keys("s")
		d.shows(true, "▸ Decimal", "--decimal comma")
		d.keys("h esc")
		d.settle()
		d.keys("enter")
		d.settle()
		if got := d.dataset.Series().State; len(got) != 1 || got[0].Values[0] != 1.475 {
			t.Errorf("the series is %v", got)
		}
	})
}

func TestPinnedRunIsComparedWithTheNext(t *testing.T) {
	drive(t, sample(), table.Selection{Columns: []string{"x"}}, func(d *driver) {
		d.keys("p")
		d.shows(false, "pinned")
		d.settle()
		d.keys("p p [ [")
		d.shows(true, "1 pinned", "Compare", "Pinned.")
		d.keys("r")
		d.settle()
		d.shows(true, "A − B", "At no level", "same data")
		d.keys("+")
		d.shows(false, "A − B")
		d.settle()
		d.keys("3 z")
		d.shows(true, "not comparable")
		for _, keys := range []string{"z", "]"} {
			d.keys(keys)
			for _, size := range [][2]int{{20, 6}, {30, 9}, {60, 17}, {160, 48}} {
				if lines := layout.Lines(d.screen(size[0], size[1])); len(lines) != size[1] {
					t.Errorf("%d lines at %v", len(lines), size)
				}
			}
		}
		d.keys("P")
		d.shows(true, "Overview")
		d.shows(false, "pinned")
	})
}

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
		s, _ := d.dataset.Selecting(table.Selection{Columns: []string{"noise"}, By: "site"})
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
		d.send(d.openDataset(dataset.New(dataset.Input{Source: "saved", Saved: &saved}), false)())
		d.shows(true, "saved run", "λ =", "over 4 steps")
		d.keys("s enter j enter")
		d.shows(true, "a saved run holds only")
		d.keys("esc esc +")
		d.settle()
		d.shows(true, "λ =", "over 5 steps", "done")
	})
}

func TestTheImportViewLeadsToTheSettingThatWouldMendAnError(t *testing.T) {
	csv := "year,count,plot\n"
	for i := range 60 {
		csv += fmt.Sprintf("%d,%d,%c\n", 1950+i%30, i*i%17, 'a'+i/30)
	}
	drive(t, csv, column("count"), func(d *driver) {
		d.settle()
		d.shows(true, "Import", "--replicate")
		d.keys("s")
		d.shows(true, "Settings", "▸ By", "--replicate")
		d.keys("home")
		d.toField("Replicate")
		d.keys("l esc")
		d.settle()
		d.keys("enter")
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
