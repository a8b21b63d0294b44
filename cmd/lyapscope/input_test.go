package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestFilesAsSavedAreAnalysed(t *testing.T) {
	for _, c := range []struct {
		command  string
		n        int
		seasonal bool
	}{
		{"blowfly.dat", 361, false},
		{"lynx.dat", 114, false},
		{"measlnyc.dat", 534, true},
		{"measlnyc.dat --season none", 534, false},
		{"meas_us_ny_nyc_1928-72_mn.csv", 534, true},
		{"meas_uk__lon_1944-94_wk.csv --bin week:sum", 2661, true},
		{"species_abundances_original.csv --column Rotifers --bin month:mean --season none", 88, false},
	} {
		words := strings.Fields(c.command + " --lags 1 --units 0 --interval none --json")
		got := decode[struct {
			N     int
			Notes []string
		}](t, succeed(t, "", append([]string{"fit", realData(t, "as-saved/"+words[0])}, words[1:]...)...))
		seasonal := slices.ContainsFunc(got.Notes, func(note string) bool { return strings.Contains(note, "dded a season") })
		if got.N != c.n || seasonal != c.seasonal {
			t.Errorf("%s: n = %d, notes %q", c.command, got.N, got.Notes)
		}
	}
}

func TestSeasonFlagReachesTheSettingsAndTheCommand(t *testing.T) {
	for value, want := range map[string]string{"auto": "", "none": " --season none", "7": " --season 7"} {
		var o options
		cmd := new(cobra.Command)
		o.AddFlags(cmd.Flags())
		if err := cmd.ParseFlags([]string{"--season", value}); err != nil {
			t.Fatal(err)
		}
		if got := o.Command("f"); got != "lyapscope fit f"+want {
			t.Errorf("--season %s: %s", value, got)
		}
	}
}

func TestSavedRunInPlaceOfDataIsExplained(t *testing.T) {
	dir := t.TempDir()
	succeed(t, succeed(t, "", "simulate", "henon", "-n", "30"), "fit", "-", "--lags", "1", "--units", "1", "--out", dir)
	for _, command := range []string{"coverage", "compare"} {
		if _, stderr, status := execute(t, "", command, dir); status == 0 || !strings.Contains(stderr, "is a saved run") {
			t.Errorf("%s: status %d, %s", command, status, stderr)
		}
	}
	if _, stderr, _ := execute(t, "", "fit", filepath.Join(dir, "run.json.gz")); !strings.Contains(stderr, "name its folder, "+dir) {
		t.Errorf("the run's own file: %s", stderr)
	}
}

func TestASavedRunIsCrossCheckedAsItsDataAre(t *testing.T) {
	dir, series := t.TempDir(), succeed(t, "", "simulate", "henon", "-n", "80")
	model := []string{"--lags", "2", "--units", "2", "--seed", "3", "--transform", "none"}
	succeed(t, series, append([]string{"fit", "-", "--out", dir}, model...)...)
	for _, command := range [][]string{{"dimension"}, {"forecast", "--horizon", "2", "--level", "0.8"}, {"surrogate"}, {"shadow"}} {
		want := succeed(t, series, slices.Concat(command, []string{"-", "--json"}, model)...)
		if got := succeed(t, "", append(command, dir, "--json")...); got != want {
			t.Errorf("%s of the run gives\n%s\nand of the data\n%s", command[0], got, want)
		}
		if _, stderr, status := execute(t, "", append(command, dir, "--lags", "3")...); status != exitUsage || !strings.Contains(stderr, "--lags") {
			t.Errorf("%s with other lags: status %d, %s", command[0], status, stderr)
		}
	}
}
