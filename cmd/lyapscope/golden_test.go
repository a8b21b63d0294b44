//go:build unix

package main

import (
	"flag"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// Golden files pin layout and wording, not truth: other tests hold the numbers
// to mathematics. go test ./cmd/lyapscope -run Golden -update rewrites them.
var update = flag.Bool("update", false, "rewrite the golden files")

var (
	goldenNumber = regexp.MustCompile(`[-+−]?\d+(\.\d+)?(e[-+]?\d+)?`)
	// Plotted marks move with the last digit, and padding with a number's width.
	goldenFiller  = regexp.MustCompile(`[ \x{2500}-\x{259f}\x{2800}-\x{28ff}]+`)
	goldenElapsed = regexp.MustCompile(`done [\d.]+ s`)
	goldenVersion = regexp.MustCompile(`lyapscope (v\d\S*|\(?devel\)?\S*|[0-9a-f]{7,}\S*)`)
)

// matchGolden allows numbers to differ by a twentieth, since kernels round differently.
func matchGolden(t *testing.T, name, got string) {
	t.Helper()
	got = goldenVersion.ReplaceAllString(got, "lyapscope VERSION")
	got = goldenElapsed.ReplaceAllString(got, "done")
	path := filepath.Join("testdata", "golden", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(string(want), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if !sameLine(gotLines[i], wantLines[i]) {
			t.Fatalf("%s, line %d:\n got %s\nwant %s", name, i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("%s has %d lines, want %d:\n%s", name, len(gotLines), len(wantLines), got)
	}
}

func sameLine(a, b string) bool {
	words := func(s string) string {
		return strings.TrimSpace(goldenFiller.ReplaceAllString(goldenNumber.ReplaceAllString(s, "#"), " "))
	}
	if words(a) != words(b) {
		return false
	}
	others := goldenNumber.FindAllString(b, -1)
	for i, text := range goldenNumber.FindAllString(a, -1) {
		x, _ := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64)
		y, _ := strconv.ParseFloat(strings.Replace(others[i], "−", "-", 1), 64)
		if math.Abs(x-y) > 0.011+0.05*math.Abs(y) {
			return false
		}
	}
	return true
}

// goldenMap is a noisy logistic map.
func goldenMap(n int) string {
	rng, x, csv := rand.New(rand.NewPCG(3, 4)), 0.3, "x\n"
	for range n {
		x = 3.8*x*(1-x) + 0.004*rng.NormFloat64()
		csv += fmt.Sprintf("%.5f\n", x)
	}
	return csv
}

// The models are small, so that every kernel finds the same minimum.
const (
	goldenLynx = "example:lynx --lags 2 --units 0 --transform log --season 9.6"
	goldenNet  = "- --lags 1 --units 2 --transform none"
)

func TestGoldenCommands(t *testing.T) {
	for name, line := range map[string]string{
		"fit":        "fit " + goldenLynx + " --horizon 1,4",
		"default":    "fit -",
		"fit-net":    "fit " + goldenNet,
		"compare":    "compare " + goldenLynx + " example:sunspots",
		"dimension":  "dimension " + goldenNet,
		"divergence": "divergence - --range 1-4",
		"smap":       "smap example:lynx",
		"forecast":   "forecast " + goldenLynx,
		"surrogate":  "surrogate " + goldenLynx,
		"shadow":     "shadow " + goldenNet,
		"coverage":   "coverage ar --runs 4 --lags 1 --units 0",
		"samplesize": "samplesize",
	} {
		t.Run(name, func(t *testing.T) {
			args := strings.Fields(line)
			matchGolden(t, name+".txt", succeed(t, goldenMap(300), args...))
			json := succeed(t, goldenMap(300), append(args, "--json")...)
			matchGolden(t, name+".json", strings.ReplaceAll(json, `,"`, ",\n\""))
		})
	}
}

func TestGoldenExport(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	execute(t, "", append(strings.Fields("fit "+goldenLynx), "--out", dir)...)
	var all strings.Builder
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		fmt.Fprintln(&all, "==", name)
		if kind := filepath.Ext(name); err != nil || kind != ".csv" && kind != ".txt" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		lines := strings.SplitAfter(string(text), "\n")
		all.WriteString(strings.Join(lines[:min(len(lines), 12)], ""))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	matchGolden(t, "export.txt", all.String())
}

func TestGoldenScreens(t *testing.T) {
	s := startTerminal(t, screenBinary(t), 100, 30, "", strings.Fields(goldenLynx)...)
	for _, view := range []struct{ name, keys, ready string }{
		{"overview", "", `(?s)set \[.*done`},
		{"checks", "[", "Ljung–Box p"},
		{"help", "]?", "How to read"},
	} {
		s.press(view.keys, view.ready)
		s.settle()
		matchGolden(t, "screen-"+view.name+".txt", ansi.Strip(s.emulator.Render()))
	}
	s.press("\x03")
	s.exits(0)
}
