package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestAReportLeadsWithTheThreeQuestionsAndKeepsTheRestForDetails(t *testing.T) {
	input := chaos("t", strconv.Itoa)
	brief, whole := succeed(t, input, "fit", "-"), succeed(t, input, "fit", "-", "--details")
	if !regexp.MustCompile(`(?s)CHAOTIC.*When is it predictable.*How sure are we.*Try next`).MatchString(brief) || strings.Count(brief, "\n") > 24 {
		t.Errorf("the report is\n%s", brief)
	}
	for _, detail := range []string{"RSS", "Shintani", "Spectrum", "without noise", "Mean effects", "Models behind"} {
		if strings.Contains(brief, detail) || !strings.Contains(whole, detail) {
			t.Errorf("%q is not in the details alone", detail)
		}
	}
}

func TestABatchSaysEachNoteOnce(t *testing.T) {
	if out := succeed(t, "", plots(t, numbered(4)...)...); strings.Count(out, "column x") != 1 {
		t.Errorf("the table is\n%s", out)
	}
}

func TestAnExportHasAPapersFiguresUnlessAllAreAskedForAndNamesNoUntypedPath(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	put(t, "x.csv", chaos("t", strconv.Itoa))
	count := func(flags ...string) int {
		succeed(t, "", with([]string{"fit", "x.csv", "--out", "run", "--figures", "svg"}, flags...)...)
		figures, err := os.ReadDir(filepath.Join("run", "figures"))
		if err != nil {
			t.Fatal(err)
		}
		return len(figures)
	}
	if all, few := count("--all-figures"), count(); few != 4 || all < 20 {
		t.Errorf("%d figures by default, and %d in all", few, all)
	}
	for _, name := range []string{"report.html", "methods.txt", "lyapscope-files.json"} {
		if strings.Contains(contentOf(t, "run", name), dir) {
			t.Errorf("%s names the working folder", name)
		}
	}
}

func TestPeriodsDelaysAndAxesFollowTheTimeStep(t *testing.T) {
	input := numbers(150, func(t int, noise float64) float64 { return float64(t%4) + noise/10 })
	out := succeed(t, input, "fit", "-", "--dt", "2days", "--season", "4", "--delay", "2", "--details")
	if words := strings.Join(strings.Fields(out), " "); !strings.Contains(words, "a season of 8 days, delay 4 days") {
		t.Errorf("the report is\n%s", out)
	}
	// The last of 150 rows is at 298 days.
	if out := succeed(t, numbers(150, logisticOrbit()), "fit", "-", "--dt", "2days", "--plots"); !regexp.MustCompile(`time \(days\)\s+0 .* 300\n`).MatchString(out) {
		t.Errorf("the charts are\n%s", out)
	}
}

func logisticOrbit() func(int, float64) float64 {
	x := 0.3
	return func(int, float64) float64 { x = 4 * x * (1 - x); return x }
}

func TestScreenSetsTheOptionsOfACheck(t *testing.T) {
	s := startTerminal(t, screenBinary(t), 100, 30, chaos("t", strconv.Itoa), "-")
	s.await("done")
	s.press(":windows\r", "λ in windows.*50 ", "O options")
	s.press("O", "Options of windows", "Width +default")
	s.press("5\r", "must be at least 20")
	s.press("\x7f70\r", "Width +70")
	s.press("\x1b", "λ in windows.*70 ")
	s.press("q")
	s.exits(0)
}
