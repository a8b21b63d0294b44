package main

import (
	"errors"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

type studyOutput struct {
	Exponent struct {
		Truth        float64
		MeanEstimate float64 `json:"mean_estimate"`
	}
	Runs []struct{ Exponent limits }
}

func TestCoverageRunsDependOnlyOnSeedAndNumber(t *testing.T) {
	study := func(more string) studyOutput {
		return decode[studyOutput](t, succeed(t, "", strings.Fields("coverage logistic --param r=4 --noise 0 -n 60 --dt 2 --lags 1 --json "+more)...))
	}
	few, many := study("--runs 2 --jobs 1"), study("--runs 3 --jobs 3")
	if !reflect.DeepEqual(few.Runs, many.Runs[:2]) || few.Runs[0] == few.Runs[1] {
		t.Errorf("%v against %v", few.Runs, many.Runs)
	}
	if e := many.Exponent; math.Abs(e.Truth-math.Ln2/2) > 0.002 || math.Abs(e.MeanEstimate-e.Truth) > 0.05 {
		t.Errorf("%+v, want ln 2 per 2 time units", e)
	}
}

func TestCoverageOfAFlowIsPerTimeUnit(t *testing.T) {
	out := succeed(t, "", strings.Fields("coverage lorenz -n 300 --runs 1 --lags 1 --units 5 --delay 1 --interval none --json")...)
	if e := decode[studyOutput](t, out).Exponent; math.Abs(e.Truth-0.906) > 0.01 || math.Abs(e.MeanEstimate-e.Truth) > 0.4 {
		t.Errorf("%+v, want 0.906", e)
	}
}

func TestCoverageReportsArePlainAndFitEightyColumns(t *testing.T) {
	for _, c := range []struct{ stdin, args, want string }{
		{"", "ikeda -n 80 --lags 1 --units 2", "(d) a typical realisation"},
		{"", "henon -n 60 --column x --units 2", "not scored"},
		{"", "logistic -n 1", "could not be assessed"},
		{"", "example:lynx --lags 2 --units 0", "Could these data have told? Yes."},
		{"x\n" + strings.Repeat("1\n", 60), "-", "no model of their dynamics"},
	} {
		out := succeed(t, c.stdin, strings.Fields("coverage --runs 2 "+c.args)...)
		if !strings.Contains(strings.Join(strings.Fields(out), " "), c.want) {
			t.Errorf("%s: no %q in\n%s", c.args, c.want, out)
		}
		for line := range strings.SplitSeq(out, "\n") {
			if utf8.RuneCountInString(line) > 80 || strings.Contains(line, "\x1b") {
				t.Errorf("%s: %q", c.args, line)
			}
		}
	}
}

func TestCoverageRefusesWrongUsage(t *testing.T) {
	for _, args := range []string{"ikeda --runs 0", "ikeda --column z", "ikeda --column x,x", "ikeda --time t", "lorenz --dt 2", "ikeda --param q=1", "example:lynx -n 50"} {
		if _, stderr, status := execute(t, "", strings.Fields("coverage "+args)...); status != exitUsage {
			t.Errorf("%s: status %d: %s", args, status, stderr)
		}
	}
}

func TestAStudysFigureFollowsItsRunsAndSparesTheUsers(t *testing.T) {
	const study = "coverage logistic -n 40 --runs 2 --lags 1 --units 2"
	t.Chdir(t.TempDir())
	figure := func(dir string) string {
		content, _ := os.ReadFile(dir + "/figures/coverage.svg")
		return string(content)
	}
	for _, args := range []string{study + " --out whole", study + " --shard 1/2 --out a", study + " --shard 2/2 --out b", "merge a b --out merged"} {
		if _, stderr, status := execute(t, "", strings.Fields(args)...); status != 0 {
			t.Fatalf("%s: %s", args, stderr)
		}
	}
	if !strings.Contains(figure("whole"), "<svg") || figure("merged") != figure("whole") || figure("a") != "" {
		t.Error("want one figure from the whole study and from its merged shards, and none from a shard")
	}
	if err := errors.Join(os.MkdirAll("own/figures", 0o777), os.WriteFile("own/figures/coverage.svg", []byte("mine"), 0o666),
		os.WriteFile("whole/figures/coverage.svg", []byte("edited"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if succeed(t, "", strings.Fields(study+" --out whole")...); figure("whole") != "edited" {
		t.Error("resuming replaced an edited figure")
	}
	if _, _, status := execute(t, "", strings.Fields(study+" --force --out own")...); status != exitError || figure("own") != "mine" {
		t.Errorf("status %d over a file of the user's, which now holds %.20q", status, figure("own"))
	}
	if succeed(t, "", strings.Fields(study+" --interval none --force --out whole")...); figure("whole") != "" {
		t.Error("the figure of a replaced study is left")
	}
}

// The first release saved these studies, and printed the JSON beside them.
func TestAStudyOfFormatOneOpensWhole(t *testing.T) {
	for _, name := range []string{"system", "file"} {
		dir, copied := "testdata/study-format-1/"+name, t.TempDir()
		want := strings.Split(contentOf(t, dir+".json"), ",")
		succeed(t, "", "merge", dir, "--out", copied)
		for _, dir := range []string{dir, copied} {
			if got := succeed(t, "", "fit", dir, "--json"); !slices.EqualFunc(strings.Split(got, ","), want, sameLine) {
				t.Errorf("the study of a %s opens as %s", name, got)
			}
		}
		if contentOf(t, copied, "results.csv") != contentOf(t, dir, "results.csv") {
			t.Errorf("the rows of the study of a %s differ", name)
		}
	}
}
