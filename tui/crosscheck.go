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

// viewCheck is the one check that all of the view's panes show, or nil.
func (m *model) viewCheck() *check.Check { return m.currentView().Panes[0].Check }

// startCheck begins the view's check, unless it has been begun or must wait for the verdict.
func (m *model) startCheck() tea.Cmd {
	c := m.viewCheck()
	if c == nil || m.checks[c] != nil || m.run.Result.Finding == nil {
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	run, result := &checkRun{cancel: cancel}, m.run.Result
	m.checks[c] = run
	options, _ := c.With(m.checkValues[c]) // The form has refused any bad value.
	return func() tea.Msg {
		defer cancel()
		doc, err := options.Run(ctx, &result, check.Watcher{Progress: func(done float64) { run.done.Store(math.Float64bits(done)) }, Partial: run.partial.Store})
		return render.Ready(func() {
			if run.running() {
				run.doc, run.err = doc, err
			}
		})
	}
}

func (m *model) hasCheckOptions() bool { return m.viewCheck() != nil && m.viewCheck().Options != nil }

// openCheckOptions shows their form. Each change runs the check again, and lasts until the screen is closed.
func (m *model) openCheckOptions() {
	c := m.viewCheck()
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
		delete(m.checks, c) // So startCheck begins it afresh.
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
