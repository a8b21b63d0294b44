package option

import (
	"os/exec"
	"testing"

	"lyapscope/data"
)

func TestQuotedTextReachesTheShellUnchanged(t *testing.T) {
	for _, text := range []string{"plain.csv", "two words", "it's $HOME; `ls` *", "~", "=x", "été\x1b[2J\n'\\7", "\xff"} {
		word := Quote(text)
		got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf %s "+word).Output()
		if err != nil || string(got) != text || data.Printable(word) != word {
			t.Errorf("%q was quoted as %s, and read as %q (%v)", text, word, got, err)
		}
	}
}
