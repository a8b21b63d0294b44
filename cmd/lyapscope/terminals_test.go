//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

const onlyASCII = `^[[:ascii:]]*$`

func TestTerminals(t *testing.T) {
	binary := screenBinary(t)

	t.Run("ASCII under LANG=C, but never in JSON", func(t *testing.T) {
		env := []string{"LANG=C"}
		s := startTerminalWith(t, env, binary, 80, 24, "", "example:lynx")
		s.await("L = ", "done", "4 Confidence", onlyASCII)
		s.press("q", "lyapscope fit example:lynx", "L = ", onlyASCII)
		startTerminalWith(t, env, binary, 100, 300, "", "fit", "example:lynx", "--plots").await("L = ", `\+-----`, onlyASCII)
		startTerminalWith(t, env, binary, 200, 100, "site,x\nété,1\nété,2.5\nb,3\nb,1\n", "fit", "-", "--by", "site", "--json").await(`"group": ?"été"`)
	})
	t.Run("blocks when asked", func(t *testing.T) {
		startTerminal(t, binary, 80, 24, "", "example:lynx", "--glyphs", "block").await("λ = ", "done", "▀", `^[^⠁-⣿]*$`)
		s := startTerminal(t, binary, 80, 24, "", "example:lynx", "--glyphs", "runes")
		s.await("want auto, braille, block or ascii")
		s.exits(exitUsage)
	})
	t.Run("no colour with NO_COLOR", func(t *testing.T) {
		colour := regexp.MustCompile(`\x1b\[(\d+;)*([349]|10)[0-8][;m]`)
		for value, want := range map[string]bool{"": true, "yes": false} {
			s := startTerminalWith(t, []string{"NO_COLOR=" + value}, binary, 80, 24, "", "example:lynx")
			if s.await("λ = ", "done"); colour.MatchString(s.emulator.Render()) != want {
				t.Errorf("NO_COLOR=%s: colour should be %v in %q", value, want, s.emulator.Render())
			}
		}
	})
	t.Run("the report on a dumb terminal", func(t *testing.T) {
		s := startTerminalWith(t, []string{"TERM=dumb"}, binary, 100, 100, "", "example:lynx")
		s.await("λ = ")
		s.exits(0)
	})
	t.Run("down to one cell and back", func(t *testing.T) {
		s := startTerminal(t, binary, 80, 24, "", "example:lynx")
		s.await("done")
		for _, size := range [][2]int{{1, 1}, {200, 1}, {1, 60}, {2, 2}} {
			s.resize(19, 5)
			s.await("Too small")
			s.resize(size[0], size[1])
			s.until("a frame of that size", func() bool { return !strings.Contains(ansi.Strip(s.emulator.Render()), "Too small") })
			s.resize(80, 24)
			s.await("1 Data", "4 Confidence", "q quit")
		}
		s.press("q")
		s.exits(0)
	})
}

func TestTheTerminalIsGivenBack(t *testing.T) {
	binary := screenBinary(t)
	// The script compares the terminal's modes before and after.
	const before, after = `was=$(stty -g); `, `; echo "status $?"; [ "$(stty -g)" = "$was" ] && echo restored; `

	for signal, want := range map[syscall.Signal]string{syscall.SIGTERM: "130", syscall.SIGINT: "130", syscall.SIGQUIT: "1"} {
		t.Run(signal.String(), func(t *testing.T) {
			s := startTerminal(t, "sh", 80, 24, "", "-c", before+`trap : TERM INT QUIT; "$0" example:lynx`+after, binary)
			s.await("done")
			if err := syscall.Kill(-s.cmd.Process.Pid, signal); err != nil {
				t.Fatal(err)
			}
			if s.await("status "+want+`\b`, "restored", "were kept"); s.emulator.IsAltScreen() {
				t.Error("the alternate screen was left on")
			}
		})
	}
	t.Run("ctrl+z, fg and q", func(t *testing.T) {
		s := startTerminal(t, "sh", 80, 24, "", "-mc", before+`"$0" example:lynx`+after+`read line; clear; fg`+after+`echo end`, binary)
		s.await("done")
		s.press("\x1a", "restored")
		s.press("\r", "1 Data", "q quit")
		s.press("q", "lyapscope fit example:lynx", `status 0\s+restored\s+end`)
	})
}

func TestAHangUpLosesNoFinishedWork(t *testing.T) {
	binary := screenBinary(t)
	// start returns a screen with a state folder of its own, a way to hang up on it, and one to start again.
	start := func(t *testing.T, shell string, args ...string) (s *terminal, hangUp func(status int) []string, again func() *terminal) {
		state := t.TempDir()
		env := []string{"XDG_STATE_HOME=" + state}
		s = startTerminalWith(t, env, "sh", 100, 30, "", append([]string{"-c", shell + `exec "$0" "$@"`, binary}, args...)...)
		return s, func(status int) []string {
			s.pty.Close()
			s.exits(status)
			kept, _ := filepath.Glob(filepath.Join(state, "lyapscope", "recovered", "2*"))
			for _, dir := range kept {
				if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o700 {
					t.Errorf("%s is not private (%v)", dir, err)
				}
			}
			return kept
		}, func() *terminal { return startTerminalWith(t, env, binary, 100, 30, "") }
	}

	t.Run("the current and the pinned run", func(t *testing.T) {
		s, hangUp, again := start(t, "", "example:lynx")
		s.await("done")
		s.press("p+", "over 5 years", "done", "1 pinned")
		if kept := hangUp(exitInterrupted); len(kept) != 2 {
			t.Fatalf("kept %q", kept)
		}
		s = again()
		s.await("were kept", `recovered/ +2 results`)
		s.press("\r", "lynx-run")
		s.press("\x1b[F\r", "saved run", "over 5 years", "λ = ")
		s.press("q", "lyapscope fit example:lynx .*--horizon 5")
	})
	t.Run("but not what was exported", func(t *testing.T) {
		s, hangUp, _ := start(t, "", "example:lynx")
		s.await("done")
		s.press("e\r", "Exported to")
		if kept := hangUp(exitInterrupted); len(kept) != 0 {
			t.Errorf("kept %q", kept)
		}
	})
	t.Run("a table, when no signal comes", func(t *testing.T) {
		s, hangUp, _ := start(t, `trap "" HUP; `, writePlots(t), "--by", "plot", "--column", "count")
		s.await("Table done")
		kept := hangUp(exitError)
		if len(kept) != 1 {
			t.Fatalf("kept %q", kept)
		}
		s = startTerminal(t, binary, 100, 30, "", kept[0])
		s.await("4 series", `map +60 +chaotic`, `typo +0 +cannot assess`)
		s.press("\r", "CHAOTIC", "saved run")
	})
}
