package tui

import (
	"os"
	"strings"
	"testing"

	"lyapscope/data/table"
	"lyapscope/internal/dataset"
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
		for _, want := range d.study.Options() {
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
		d.shows(true, "▸ Decimal", "--decimal comma")
		d.keys("h esc")
		d.settle()
		if got := d.study.Series().State; len(got) != 1 || got[0].Values[0] != 1.475 {
			t.Errorf("the series is %v", got)
		}
	})
}
