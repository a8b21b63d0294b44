package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal shows what a running program has drawn.
type terminal struct {
	cmd      *exec.Cmd
	tty      *os.File
	mu       sync.Mutex
	emulator *vt.Emulator
	bytes    int
}

func openScreen(ctx context.Context, args ...string) (*terminal, error) {
	const width, height = 160, 48
	cmd := exec.CommandContext(ctx, program(), args...)
	cmd.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "XDG_STATE_HOME="+scratch)
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: width, Rows: height})
	if err != nil {
		return nil, err
	}
	t := &terminal{cmd: cmd, tty: tty, emulator: vt.NewEmulator(width, height)}
	go t.follow()
	return t, nil
}

func (t *terminal) close() { _, _, _ = t.cmd.Process.Kill(), t.cmd.Wait(), t.tty.Close() }

func (t *terminal) follow() {
	// The emulator's answers to queries have to be taken from it.
	go func() { _, _ = t.tty.ReadFrom(t.emulator) }()
	buffer := make([]byte, 1<<16)
	for {
		n, err := t.tty.Read(buffer)
		if err != nil {
			return
		}
		t.mu.Lock()
		_, _ = t.emulator.Write(buffer[:n])
		t.bytes += n
		t.mu.Unlock()
	}
}

func (t *terminal) look() (screen string, bytes int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String(), t.bytes
}

// await returns how long it takes for the screen to match a pattern.
func (t *terminal) await(pattern string) (time.Duration, error) {
	wanted, start, seen := regexp.MustCompile(pattern), time.Now(), -1
	for time.Since(start) < time.Minute {
		t.mu.Lock()
		fresh := t.bytes != seen
		t.mu.Unlock()
		if fresh {
			var screen string
			if screen, seen = t.look(); wanted.MatchString(screen) {
				return time.Since(start), nil
			}
		}
		time.Sleep(time.Millisecond)
	}
	screen, _ := t.look()
	return 0, fmt.Errorf("the screen never showed %q:\n%s", pattern, screen)
}

// benchScreen presses keys while the screen analyses a million points.
func benchScreen(ctx context.Context) ([]row, error) {
	const idle = 3 * time.Second
	path, err := simulated(ctx, "henon -n 1000000 --obs-noise 0.05")
	if err != nil {
		return nil, err
	}
	t, err := openScreen(ctx, path)
	if err != nil {
		return nil, err
	}
	defer t.close()
	first, err := t.await(`[+-]0\.\d\d`)
	if err != nil {
		return nil, err
	}
	_, before := t.look()
	time.Sleep(time.Second)
	_, after := t.look()
	var slowest time.Duration
	// Each key shows itself: a focused pane has a heavy frame, the time cursor a
	// readout, and a view its name.
	keys := []struct{ key, shows string }{
		{"2", "┏ 2"}, {"1", "┏ 1"}, {"\x1b[H", "◆ t 1 "}, {"l", "◆ t 2 "}, {"l", "◆ t 3 "}, {"]", "Predictability 2/"}, {"[", "Overview 1/"},
	}
	for done := false; !done; {
		for _, k := range keys {
			if _, err := t.tty.WriteString(k.key); err != nil {
				return nil, err
			}
			took, err := t.await(k.shows)
			if err != nil {
				return nil, err
			}
			slowest = max(slowest, took)
			time.Sleep(50 * time.Millisecond)
		}
		screen, _ := t.look()
		done = strings.Contains(screen, " done ")
	}
	if _, err := t.await("500/500"); err != nil {
		return nil, err
	}
	time.Sleep(time.Second)
	busy := cpuTime(t.cmd.Process.Pid)
	time.Sleep(idle)
	return []row{
		{work: "Screen, a million points: first estimate", ours: first, note: fmt.Sprintf("then %.1f kB/s of output", float64(after-before)/1000)},
		{work: "Screen: slowest key while busy", ours: slowest, peerName: "budget", peer: 50 * time.Millisecond, target: 1},
		{work: fmt.Sprintf("Screen: CPU in %v of idling", idle), ours: cpuTime(t.cmd.Process.Pid) - busy},
	}, nil
}

// benchReuse changes the horizon, and then the level, of a finished analysis on the screen.
func benchReuse(ctx context.Context) (rows []row, err error) {
	for _, c := range []struct{ name, simulation string }{{"400 Hénon points", "henon --obs-noise 0.05"}, {"2,000 Lorenz points", "lorenz -n 2000 --param dt=0.04 --obs-noise 0.02"}} {
		path, err := simulated(ctx, c.simulation)
		if err != nil {
			return rows, err
		}
		t, err := openScreen(ctx, path, "--column", "x")
		if err != nil {
			return rows, err
		}
		defer t.close()
		for _, step := range []struct {
			work, keys, shows string
			budget            time.Duration
		}{
			{"", "", "500/500|could not fill", 0},
			{"local exponents at a new horizon", "+", "over (5 steps|1[05] rows)", 100 * time.Millisecond},
			{"then their intervals", "", "95% · support", 0},
			{"", "s" + strings.Repeat("j", 11), "▸ Level", 0},
			{"intervals at a new level", "h\x1b[27u", "90% · support", 100 * time.Millisecond},
		} {
			if _, err := t.tty.WriteString(step.keys); err != nil {
				return rows, err
			}
			took, err := t.await(step.shows)
			if err != nil {
				return rows, err
			}
			r := row{work: "Screen, " + c.name + ": " + step.work, ours: took}
			if step.budget > 0 {
				r.peerName, r.peer, r.target = "budget", step.budget, 1
			}
			if step.work != "" {
				rows = append(rows, r)
			}
		}
	}
	return rows, nil
}

// cpuTime returns what a process has used so far, where Linux's /proc tells it.
func cpuTime(pid int) time.Duration {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var user, system time.Duration
	if fields := strings.Fields(string(stat)); len(fields) > 14 {
		_, _ = fmt.Sscan(fields[13]+" "+fields[14], &user, &system)
	}
	return (user + system) * 10 * time.Millisecond
}
