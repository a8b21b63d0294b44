package report

import (
	"math"
	"os/exec"
	"testing"

	"lyapscope/data"
)

func TestNumberKeepsSignAndSize(t *testing.T) {
	for x, want := range map[float64]string{
		0.317: "0.32", -0.004: "-0.0040", 0.056: "0.056", 100: "100.00", 0: "0.00", -3e-7: "-3.0e-07", math.Inf(-1): "-inf",
	} {
		if got := Number(x); got != want {
			t.Errorf("Number(%v) = %q, want %q", x, got, want)
		}
	}
}

func TestQuotedTextReachesTheShellUnchanged(t *testing.T) {
	for _, text := range []string{"plain.csv", "two words", "it's $HOME; `ls` *", "~", "=x", "été\x1b[2J\n'\\7", "\xff"} {
		word := quote(text)
		got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf %s "+word).Output()
		if err != nil || string(got) != text || data.Printable(word) != word {
			t.Errorf("%q was quoted as %s, and read as %q (%v)", text, word, got, err)
		}
	}
}
