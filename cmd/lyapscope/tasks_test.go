//go:build unix

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"lyapscope/internal/check"
)

const anyVerdict = `(CHAOTIC|INCONCLUSIVE|chaotic \(\d+%\)) +λ = \S+ \[\S+, \S+\]`

// writeInputs returns a folder with the files.
func writeInputs(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// epidemicTables has 25 years of seasonal monthly cases, and their yearly births.
func epidemicTables() map[string]string {
	rng, cases, births, level := rand.New(rand.NewPCG(5, 6)), "year,month,cases\n", "year,births\n", 0.0
	for year := 1930; year < 1955; year++ {
		births += fmt.Sprintf("%d,%d\n", year, 100_000+rng.IntN(10_000))
		for month := 1; month <= 12; month++ {
			level = 0.7*level + 0.3*rng.NormFloat64()
			cases += fmt.Sprintf("%d,%d,%.0f\n", year, month, math.Exp(7+level+1.5*math.Sin(math.Pi*float64(month)/6)))
		}
	}
	return map[string]string{"measles.csv": cases, "births_yearly.csv": births}
}

func (s *terminal) find(pattern string) string {
	s.t.Helper()
	s.await(pattern)
	return regexp.MustCompile(pattern).FindString(ansi.Strip(s.emulator.Render()))
}

// quitAndRerun returns what the command that is printed on exit prints in a shell.
func (s *terminal) quitAndRerun(binary string) (command, output string) {
	s.t.Helper()
	s.resize(400, 40) // The command must not wrap.
	s.press("q", `lyapscope fit `)
	s.exits(0)
	command = s.find(`lyapscope fit .*`)
	shell := exec.Command("sh", "-c", command)
	shell.Dir, shell.Env = s.cmd.Dir, []string{"PATH=" + filepath.Dir(binary), "LANG=C.UTF-8"}
	out, err := shell.Output()
	if err != nil {
		s.t.Fatalf("%s: %v", command, err)
	}
	return command, string(out)
}

func TestTasks(t *testing.T) {
	binary := screenBinary(t)
	simulate := func(args ...string) string {
		csv, err := exec.Command(binary, append([]string{"simulate"}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(csv)
	}

	t.Run("find a file, choose a column and understand the verdict", func(t *testing.T) {
		dir := writeInputs(t, map[string]string{"laser.csv": simulate("ikeda", "-n", "80"), "other.csv": "x\n1\n"})
		s := startTerminal(t, binary, 80, 24, "")
		s.await("example:lynx", "/ find")
		s.press("/"+dir+"/las", "▸ laser.csv")
		s.press("\r", "Which column")
		s.press("j\r", anyVerdict, "done", "s settings", "i explain", ": menu")
		s.press("i", "How to read Overview", `What [A-Z ]+ means`, "95%")
		s.press("\x1b", "q quit")
		s.press("C", "The same analysis as a command", `--column[\s┃]+y`)
	})
	t.Run("take cases to quarters, add births and the season, and find the least predictable time", func(t *testing.T) {
		s := startTerminal(t, binary, 80, 24, "")
		s.await("example:lynx")
		s.press("/"+writeInputs(t, epidemicTables())+"/measles\r", "measles.csv", "1 Data")
		s.press(":quarter\r", anyVerdict+" per quarter")
		s.press(":births\r", "▸ births_yearly.csv")
		s.press("\r", "q quit")
		s.press(":predict\r", "by susceptibles", "Q4", anyVerdict, "done")
		s.press(":transform\r", `Season +auto \(4\)`)
		s.press("\x1b", "q quit")
		s.press("m", `19\d\d Q\d +cases \d+`, `local λ -?\d`)
		shown := s.find(`-?[\d.]+ \[\S+, \S+\] per quarter`)
		command, report := s.quitAndRerun(binary)
		if !regexp.MustCompile(`births_yearly.csv.* --aggregate quarter --season 4`).MatchString(command) || !strings.Contains(report, shown) {
			t.Errorf("the screen had %s, but %s prints\n%s", shown, command, report)
		}
	})
	t.Run("sort a batch, open a series, cross-check it and export", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "batch")
		if out, err := exec.Command(binary, "fit", writePlots(t), "--by", "plot", "--column", "count", "--out", dir).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		s := startTerminal(t, binary, 80, 24, "", dir)
		s.await("4 series")
		s.press("1", `▸ flat`)
		s.press("5", `▸ map`, "support↓")
		s.press("\r", anyVerdict, "saved run")
		s.press(":dim\r", "Dimension 4/", `(?i)no dimension|too short|too few`)
		s.press(":forec\r", "Forecast 5/", `(?i)simplex`)
		s.press("e\r", "Exported to")
		s.press("\x1b", `▸ map`)
		s.press("q", "4 of 4 series assessed")
		s.exits(0)
		if found, _ := filepath.Glob(filepath.Join(s.cmd.Dir, "*", "figures", "forecast*.svg")); len(found) == 0 {
			t.Error("no figure of the forecast was written")
		}
	})
	t.Run("change the settings of several files, and repeat the table", func(t *testing.T) {
		dir := writeInputs(t, map[string]string{"a.csv": simulate("ikeda", "-n", "60"), "b c.csv": simulate("ikeda", "-n", "70")})
		s := startTerminal(t, binary, 160, 24, "", filepath.Join(dir, "a.csv"), filepath.Join(dir, "b c.csv"))
		s.await("Table done", "2 cannot assess")
		s.press("s", "Settings of all rows")
		s.press("\ry\r", `Columns +y`)
		s.press("\x1b", "q quit")
		s.press(":seed 2", "▸ Seed 2")
		s.press("\r", "q quit", "Table done", ` 60 .*\[`, ` 70 .*\[`)
		shown := s.find(`-?[\d.]+ \[\S+, \S+\]`)
		if command, table := s.quitAndRerun(binary); !strings.Contains(command, "--column y --seed 2") || !strings.Contains(table, shown) {
			t.Errorf("the screen had %s, but %s prints\n%s", shown, command, table)
		}
	})
	t.Run("change the settings of the groups in one of several files", func(t *testing.T) {
		csv := "x,site\n"
		for i := range 80 {
			csv += fmt.Sprintf("%d,%s\n", i*i%37, []string{"north", "south"}[i/40])
		}
		dir := writeInputs(t, map[string]string{"a.csv": csv, "b.csv": csv})
		s := startTerminal(t, binary, 160, 24, "", filepath.Join(dir, "a.csv"), filepath.Join(dir, "b.csv"), "--column", "x")
		s.await("Table done")
		s.press("\r", "1 Data")
		s.press(":by site", "▸ .*site")
		s.press("\r", "Table done", "north")
		s.press(":seed 2", "▸ Seed 2")
		s.press("\r", "q quit", "Table done", "north")
		if command, _ := s.quitAndRerun(binary); !strings.Contains(command, "a.csv") || !strings.Contains(command, "--seed 2") {
			t.Errorf("the command is %s", command)
		}
	})
	t.Run("every flag of an analysis is a setting", func(t *testing.T) {
		ofOutput := []string{"--json", "--rows", "--out", "--force", "--shard", "--plots", "--figures", "--figure-width", "--no-titles", "--details", "--all-figures"}
		var flags []string
		for _, cmd := range []*cobra.Command{newFitCommand(), newCheckCommand(check.Forecast), newCheckCommand(check.Dimension), newCheckCommand(check.Shadow), newCheckCommand(check.Surrogate)} {
			for _, match := range regexp.MustCompile(`(?m)^ {6}(--[a-z-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
				if flag := match[1]; !slices.Contains(ofOutput, flag) && !slices.Contains(flags, flag) {
					flags = append(flags, flag)
				}
			}
		}
		if !slices.Contains(flags, "--lags") {
			t.Fatalf("the flags are %v", flags)
		}
		s := startTerminal(t, binary, 80, 24, "", "example:lynx")
		s.await("1 Data")
		s.press(":", "type to find")
		for _, flag := range flags {
			s.press(flag, "> "+flag+" ")
			if screen := ansi.Strip(s.emulator.Render()); strings.Contains(screen, "Nothing matches") {
				t.Fatalf("%s has no field", flag)
			}
			s.await(`▸ [\w ]+ ` + flag + " ")
			s.press("\x15", "type to find")
		}
	})
}
