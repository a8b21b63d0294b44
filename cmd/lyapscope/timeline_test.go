//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// writeMonths writes twenty years of a noisy logistic map by month, from 1950.
// June 1955 is missing, and the first value is 300.
func writeMonths(t *testing.T) string {
	rng, x, csv := rand.New(rand.NewPCG(3, 4)), 0.3, "month,count\n"
	for i := range 240 {
		if month := fmt.Sprintf("%d-%02d", 1950+i/12, i%12+1); month != "1955-06" {
			csv += fmt.Sprintf("%s,%.1f\n", month, 1000*x)
		}
		x = min(max(3.9*x*(1-x)+0.002*rng.NormFloat64(), 0.01), 0.99)
	}
	path := filepath.Join(t.TempDir(), "months.csv")
	if err := os.WriteFile(path, []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTimeline(t *testing.T) {
	binary := screenBinary(t)
	const home, end = "\x1b[H", "\x1b[F"

	t.Run("doubts a fit, pins it and compares it with another", func(t *testing.T) {
		s := startTerminal(t, binary, 80, 24, "", "example:lynx")
		s.await("λ =", "done")
		s.press("[", "Residuals by fit", "Ljung–Box p")
		s.press("]4\r", `rivals .* weight`, `period 9\.\d+ years +\d+%`, `\d+ others +\d+%`)
		s.press("\x1b", "2 Models")
		s.press("2h\r", "Inspecting", "Residuals", "R²")
		s.press("\x1b", "2 Models")
		s.press("p", "Pinned")
		s.press("+", "over 5 years", "done")
		s.press("c", "A --horizon 4", "B --horizon 5", "A − B")
		s.press("q", "A --horizon 4", "lyapscope fit example:lynx")
		s.exits(0)
	})
	t.Run("reads, zooms, pans and refits", func(t *testing.T) {
		s := startTerminal(t, binary, 120, 36, "", writeMonths(t), "--lags", "1", "--units", "2-3", "--transform", "none")
		s.await("n=239", "done")
		s.press(home, "◆ 1950-01 +count 300 ")
		// The map takes 0.3 to 3.9 × 0.3 × 0.7 = 0.819.
		s.press("l", `◆ 1950-02 +count 8[12]\d\S*, fit 8[12]\d`, `local λ \S+ \[\S+, \S+\] per month`)
		s.press("LLhhhhhhhhL", "◆ 1955-06 +count missing", "no local λ")
		s.press(end+"kk", "◆ 1969-12", "showing 60 of 240 rows", `1966\.0 .* 1967\.0 .* 1968\.0`)
		s.press("<", "◆ 1967-06", `1963\.0 .* 1964\.0 .* 1965\.0`)
		s.press("m]", `◆ 196\d-\d\d`, `local λ \d`, `(?s)By state.*◆.*local λ`)
		s.press("[[[", "1 Attractor", "count against the month before", "▲")
		s.press("\x1b", `q quit`)
		s.press(home+"LvLLL", "selected 1952-01 to 1958-01")
		s.press("f", "n=72", "1952-01 to 1958-01", "done")
		s.press("F", "n=239", "done")
		s.press(home+"vLLLf", "n=72", "done")
		s.press("q", "--from 1950-01 --to 1956-01")
		s.exits(0)
	})
}
