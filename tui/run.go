// Package tui is the interactive screen. It runs an analysis in the background
// and draws its results as they arrive.
package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"

	"lyapscope/analysis/check/compare"
	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/job"
	"lyapscope/internal/report"
	"lyapscope/tui/glyph"
	"lyapscope/tui/view"
)

// Options says what the screen opens with.
type Options struct {
	// Sources name the inputs. Several fill a table of verdicts, and none opens the picker of files and examples.
	Sources []string
	// Flags has the selection and the settings that Load gives to any source.
	Flags dataset.Input
	// Load reads a source. It is called in the background, and may be called again.
	Load func(source string) (dataset.Input, error)
	// Input is the one source if it is already loaded; otherwise the screen loads it.
	Input *dataset.Input
	// Pinned, if any, open the screen on their comparison with Input, which
	// Command repeats.
	Pinned  []compare.Entry
	Command string
	// Figures is the style of those that the export key writes.
	Figures export.Style
}

// The fit and a cross-check each keep to the cores that the process may use. The
// panes and the keys get threads beyond those: the system wakes a thread at
// once, whereas a goroutine waits 10 ms for each busy one ahead of it.
const spareThreads = 6

// Run shows the screen until the user quits or ctx ends. The summary holds the
// last result and the command that repeats it. An input that no setting could
// make readable is an error. If the screen ends in any way but by its user's key,
// finished work is kept for the next start.
func Run(ctx context.Context, o Options) (summary string, err error) {
	ctx, cancel := signal.NotifyContext(ctx, syscall.SIGQUIT) // It would leave the terminal raw.
	defer cancel()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2*dataset.Cores + spareThreads))
	m := newModel(ctx, o.Load)
	m.figures = o.Figures
	if m.compareCommand, m.pinned.Entries = o.Command, o.Pinned; len(o.Pinned) > 0 {
		m.view = len(view.Main)
	}
	if m.initial, err = m.start(o); err != nil {
		return "", err
	}
	// Signals arrive through ctx. Bubble Tea takes keys from /dev/tty if data were piped in.
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler()}
	if os.Getenv("NO_COLOR") != "" { // Bubble Tea heeds only values such as 1 and true.
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	m.announceRecovered()
	m.glyphs = glyph.ForTerminal()
	program := tea.NewProgram(m, options...)
	go watchTerminal(ctx, cancel)
	m.cache.Wake = func() { program.Send(redraw{}) }
	_, err = program.Run()
	// An export under way is finished first or, after a signal, cleared away.
	exports, exportErr := m.awaitExports()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		cancel()
		kept, keepErr := m.keepFinished()
		if kept {
			fmt.Fprintln(os.Stderr, "The finished results were kept: start lyapscope again to open them.")
		}
		if keepErr != nil {
			fmt.Fprintln(os.Stderr, "Finished results could not be kept:", data.Printable(keepErr.Error()))
		}
		return "", err
	}
	var text strings.Builder
	_, err = io.WriteString(m.glyphs.Writer(&text), m.exitSummary())
	return report.Sections(text.String(), exports), errors.Join(cmp.Or(m.failure, exportErr), err)
}

// redraw asks for another frame.
type redraw struct{}

// watchTerminal calls gone if the terminal dies. No hang-up says so under nohup
// or a shell that does not pass it on, and Bubble Tea would wait for ever.
func watchTerminal(ctx context.Context, gone func()) {
	for term.IsTerminal(os.Stdout.Fd()) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
	gone()
}

// suspend needs a shell with job control, which gives each job a process group of its own. In the
// session's own group the system drops the signal, and nothing would ever wake the screen.
func (m *model) suspend(int) tea.Cmd {
	if session, _ := unix.Getsid(0); session == unix.Getpgrp() || signal.Ignored(syscall.SIGTSTP) {
		m.tell("Suspend", "There is no shell to suspend to. Press q to quit.")
		return nil
	}
	return tea.Suspend
}

// grace is how long the screen waits to open, so that a mistake in the
// arguments is reported without it.
const grace = 200 * time.Millisecond

// start returns the screen's first work.
func (m *model) start(o Options) (tea.Cmd, error) {
	if len(o.Sources) == 0 {
		m.pickInput()
		return nil, nil
	} else if len(o.Sources) > 1 {
		sources := make([]job.Source, len(o.Sources))
		for i, source := range o.Sources {
			if sources[i] = (job.Source{Name: source, Load: m.loader(source)}); source == "-" {
				sources[i].Load = sync.OnceValues(sources[i].Load) // It can be read only once.
			}
		}
		flags := dataset.New(o.Flags)
		flags.Several, flags.Settings = true, flags.Settings.WithDefaults()
		return m.tabulateFiles(fileSet{sources, flags}, flags), nil
	}
	first := m.loader(o.Sources[0])
	if o.Input != nil {
		s := dataset.New(*o.Input)
		s.Single = len(o.Pinned) > 0
		first = given(s)
	}
	reading := sync.OnceValue(m.open(opening{name: o.Sources[0]}, first))
	done := make(chan opened, 1)
	go func() { done <- reading().(opened) }()
	select {
	case outcome := <-done:
		if outcome.hopeless() {
			return nil, outcome.err
		}
	case <-time.After(grace):
	}
	return reading, nil
}
