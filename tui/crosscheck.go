package tui

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/internal/live"
	"lyapscope/internal/report"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
)

// crossCheck is work on a finished run that waits until one of its panes is
// shown. Any number of panes and views may share it.
type crossCheck[T any] struct {
	// stage names the work while it goes on: "shadowing".
	stage string
	// check gets a result whose Best is nil if no model could be fitted. It may
	// report the share that is done from any goroutine.
	check func(ctx context.Context, r *analysis.Result, progress func(done float64)) (T, error)
	// charts are the outcome's figures, for export.
	charts func(r *analysis.Result, outcome T) []export.Chart
}

// pane returns a pane that draws the check's outcome, once there is one.
func (c *crossCheck[T]) pane(title, about string, draw func(s pane.Scene, outcome T, w, h int) pane.Drawing) paneEntry {
	return paneEntry{title: title, about: about, check: c, bind: func(run *checkRun) pane.Func {
		value := run.outcome.(*outcomeOf[T]).value
		return func(s pane.Scene, w, h int) pane.Drawing { return draw(s, value, w, h) }
	}}
}

// checker and outcome let checks of different types share the model.
type (
	checker interface {
		name() string
		run(ctx context.Context, r *analysis.Result, progress func(float64)) outcome
	}
	outcome interface {
		failure() error
		charts(r *analysis.Result) []export.Chart
	}
)

type outcomeOf[T any] struct {
	of    *crossCheck[T]
	value T
	err   error
}

func (o *outcomeOf[T]) failure() error { return o.err }

func (o *outcomeOf[T]) charts(r *analysis.Result) []export.Chart { return o.of.charts(r, o.value) }

func (c *crossCheck[T]) name() string { return c.stage }

func (c *crossCheck[T]) run(ctx context.Context, r *analysis.Result, progress func(float64)) outcome {
	value, err := c.check(ctx, r, progress)
	return &outcomeOf[T]{c, value, err}
}

// checkRun is one check of the current run. Its outcome is nil until it has ended.
type checkRun struct {
	cancel context.CancelFunc
	// done holds the bits of the share that is done.
	done    atomic.Uint64
	outcome outcome
	stopped bool
}

func (c *checkRun) running() bool { return c.outcome == nil && !c.stopped }

// checkNews carries a check's outcome or, without one, asks for a redraw.
type checkNews struct {
	run     *checkRun
	outcome outcome
}

func (c *checkRun) tick() tea.Msg {
	time.Sleep(2 * live.Pause)
	return checkNews{run: c}
}

func (n checkNews) deliver() tea.Cmd {
	if !n.run.running() {
		return nil
	}
	if n.run.outcome = n.outcome; n.outcome != nil {
		return nil
	}
	return n.run.tick
}

// startChecks begins whatever the view on show needs and lacks.
func (m *model) startChecks() tea.Cmd {
	var cmds []tea.Cmd
	for _, entry := range m.currentView().panes {
		if entry.check == nil || m.checks[entry.check] != nil || m.run.Result.Finding == nil {
			continue
		}
		ctx, cancel := context.WithCancel(m.ctx)
		run, result := &checkRun{cancel: cancel}, m.run.Result
		m.checks[entry.check] = run
		cmds = append(cmds, run.tick, func() tea.Msg {
			defer cancel()
			return checkNews{run, entry.check.run(ctx, &result, func(done float64) { run.done.Store(math.Float64bits(done)) })}
		})
	}
	return tea.Batch(cmds...)
}

// stopChecks cancels the checks under way, and reports whether there were any.
func (m *model) stopChecks() (stopped bool) {
	for _, run := range m.checks {
		if run.running() {
			run.cancel()
			run.stopped, stopped = true, true
		}
	}
	return stopped
}

// retryChecks forgets the view's stopped checks, and reports whether there were any.
func (m *model) retryChecks() (retried bool) {
	for _, entry := range m.currentView().panes {
		if run := m.checks[entry.check]; run != nil && run.stopped {
			delete(m.checks, entry.check)
			retried = true
		}
	}
	return retried
}

func (m *model) checkDrawing(entry paneEntry, scene pane.Scene, w, h int) pane.Drawing {
	run, text := m.checks[entry.check], ""
	switch {
	case run == nil && m.running():
		text = "Waiting for the verdict…"
	case run == nil || run.stopped:
		text = "Stopped. Press r to run again."
	case run.running():
		text = fmt.Sprintf("%s %.0f%% (ctrl+c stops)", entry.check.name(), 100*math.Float64frombits(run.done.Load()))
	case run.outcome.failure() != nil:
		text = report.Sentence(run.outcome.failure().Error())
	default:
		draw := entry.bind(run)
		return m.cache.Drawing(entry.title, render.Key{Subject: run, State: m.horizon, W: w, H: h}, func() pane.Drawing { return draw(scene, w, h) })
	}
	return pane.Message(text, w, h)
}
