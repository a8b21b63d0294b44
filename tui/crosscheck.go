package tui

import (
	"context"
	"fmt"
	"maps"
	"math"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/check"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/tui/dialog"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
	"lyapscope/tui/view"
)

// checkRun is one check of the current run. It ends with a doc or an error.
type checkRun struct {
	cancel context.CancelFunc
	// done holds the bits of the share that is done.
	done atomic.Uint64
	// partial is the answer so far, of a check that gives one.
	partial atomic.Pointer[report.Doc]
	doc     *report.Doc
	err     error
	stopped bool
}

func (c *checkRun) running() bool { return c.doc == nil && c.err == nil && !c.stopped }

// startChecks begins whatever the view on show needs and lacks.
func (m *model) startChecks() tea.Cmd {
	var cmds []tea.Cmd
	for _, entry := range m.currentView().Panes {
		if entry.Check == nil || m.checks[entry.Check] != nil || m.run.Result.Finding == nil {
			continue
		}
		ctx, cancel := context.WithCancel(m.ctx)
		run, result := &checkRun{cancel: cancel}, m.run.Result
		m.checks[entry.Check] = run
		options, _ := entry.Check.With(m.checkValues[entry.Check]) // The form has refused any bad value.
		cmds = append(cmds, func() tea.Msg {
			defer cancel()
			doc, err := options.Run(ctx, &result, check.Watcher{Progress: func(done float64) { run.done.Store(math.Float64bits(done)) }, Partial: run.partial.Store})
			return render.Ready(func() {
				if run.running() {
					run.doc, run.err = doc, err
				}
			})
		})
	}
	return tea.Batch(cmds...)
}

// settableCheck returns the view's check if it has options, or nil.
func (m *model) settableCheck() *check.Check {
	if c := m.currentView().Panes[0].Check; c != nil && c.Options != nil {
		return c
	}
	return nil
}

// openCheckOptions shows their form. Each change runs the check again, and lasts until the screen is closed.
func (m *model) openCheckOptions() {
	c := m.settableCheck()
	set := func(o option.Option, text string) error {
		values := map[string]string{}
		maps.Copy(values, m.checkValues[c])
		values[o.Name] = text
		if _, err := c.With(values); err != nil {
			return err
		}
		if run := m.checks[c]; run != nil {
			run.cancel()
		}
		m.checkValues[c] = values
		delete(m.checks, c) // So startChecks begins it afresh.
		return nil
	}
	dialog.Settings{Push: m.dialogs.Push, Subject: func() dialog.Subject {
		options, _ := c.With(m.checkValues[c]) // set has refused any bad value.
		return dialog.Subject{Dataset: m.dataset, Title: "Options of " + c.Name, Own: options.List, SetOwn: set}
	}}.Open(nil)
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
	for _, entry := range m.currentView().Panes {
		if run := m.checks[entry.Check]; run != nil && run.stopped {
			delete(m.checks, entry.Check)
			retried = true
		}
	}
	return retried
}

func (m *model) checkDrawing(entry view.Pane, w, h int) pane.Drawing {
	run, text := m.checks[entry.Check], ""
	switch {
	case run == nil && m.running():
		text = "Waiting for the verdict…"
	case run == nil || run.stopped:
		text = "Stopped. Press r to run again."
	case run.running():
		text = fmt.Sprintf("%s %.0f%% (ctrl+c stops)", entry.Check.Stage, 100*math.Float64frombits(run.done.Load()))
		if doc := run.partial.Load(); doc != nil {
			d := pane.Check(doc, entry.Part, w, h)
			d.Legend = []string{text}
			return d
		}
	case run.err != nil:
		text = report.Sentence(run.err.Error())
	default:
		return m.cache.Drawing(entry.Title, render.Key{Subject: run, W: w, H: h}, func() pane.Drawing { return pane.Check(run.doc, entry.Part, w, h) })
	}
	return pane.Message(text, w, h)
}
