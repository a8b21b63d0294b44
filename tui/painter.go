package tui

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
	"lyapscope/tui/pane"
)

// patience is how long one frame waits for all of its panes. A short series is
// drawn within it, and so never flickers.
const patience = 10 * time.Millisecond

// painter draws panes in the background, each only when what it shows has
// changed, and never two drawings of one pane at once.
type painter struct {
	// wake asks for another frame, from any goroutine.
	wake func()
	// deadline ends the current frame's wait.
	deadline time.Time
	easels   map[string]*easel
	// slow lets one slow pane be drawn at a time, so that the keys get their share of the cores.
	slow sync.Mutex
	// ranking is that of ranked's local exponents at the horizon.
	ranking *pane.Ranking
	ranked  *analysis.Fit
	horizon int
}

// easel has a pane's last drawing and the one under way. Either may be nil.
type easel struct{ last, next *painting }

// painting is a drawing and all that it depends on. The rest may be read once done is closed.
type painting struct {
	from    paneInputs
	done    chan struct{}
	drawing pane.Drawing
	panic   string
	took    time.Duration
}

type paneInputs struct {
	// scene lacks its Result, for which the other fields stand.
	scene      pane.Scene
	data       *analysis.Prepared
	finding    *analysis.Finding
	set        *analysis.LikelihoodSet
	candidates *analysis.Candidate
	comparison *compare.Comparison
	check      *checkRun
	w, h       int
}

// standsFor says whether a drawing may be shown while a newer one is made: it
// may lag, but must not be of another run, model or horizon.
func (old paneInputs) standsFor(now paneInputs) bool {
	return old.data == now.data && old.comparison == now.comparison && old.check == now.check &&
		old.scene.Horizon == now.scene.Horizon && (old.scene.Fit == nil || old.scene.Fit == now.scene.Fit) &&
		old.w == now.w && old.h == now.h
}

// redraw is the message of painter.wake.
type redraw struct{}

func (p *painter) startFrame() { p.deadline = time.Now().Add(patience) }

// drawing returns the pane's drawing from these inputs or, until it is ready, a stand-in.
func (p *painter) drawing(title string, from paneInputs, draw func() pane.Drawing) pane.Drawing {
	e := p.easels[title]
	if e == nil {
		e = &easel{}
		p.easels[title] = e
	}
	from.scene.Result = nil
	if e.collect(); e.next == nil && (e.last == nil || e.last.from != from) {
		e.next = p.paint(from, draw, e.last != nil && e.last.from.data == from.data && e.last.took > 2*patience)
		e.collect()
	}
	if e.last != nil && e.last.from.standsFor(from) {
		return e.last.drawing
	}
	return pane.Drawing{Body: layout.Message("Working…", style.Muted, from.w, from.h)}
}

// paint starts a painting, and waits for it as long as the frame can, unless it is known to be slow.
func (p *painter) paint(from paneInputs, draw func() pane.Drawing, slow bool) *painting {
	work, deadline := &painting{from: from, done: make(chan struct{})}, p.deadline
	if slow {
		deadline = time.Time{}
	}
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				work.panic = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
			if close(work.done); !time.Now().Before(deadline) {
				p.wake()
			}
		}()
		if slow {
			p.slow.Lock()
			defer p.slow.Unlock()
		}
		start := time.Now()
		work.drawing = draw()
		work.took = time.Since(start)
	}()
	select {
	case <-work.done:
	case <-time.After(time.Until(deadline)):
	}
	return work
}

// collect takes up the painting under way, if it is done.
func (e *easel) collect() {
	if e.next == nil {
		return
	}
	select {
	case <-e.next.done:
		if e.next.panic != "" {
			panic(e.next.panic) // Here Bubble Tea restores the terminal.
		}
		e.last, e.next = e.next, nil
	default:
	}
}

// rankingOf returns the ranking that the panes of one fit and horizon share.
func (p *painter) rankingOf(fit *analysis.Fit, horizon int) *pane.Ranking {
	if p.ranked != fit || p.horizon != horizon {
		p.ranking, p.ranked, p.horizon = &pane.Ranking{}, fit, horizon
	}
	return p.ranking
}

// forget lets go of the drawings of a run that has been replaced, and of its data.
func (p *painter) forget() {
	p.ranking, p.ranked = nil, nil
	for _, e := range p.easels {
		e.collect()
		e.last = nil
	}
}
