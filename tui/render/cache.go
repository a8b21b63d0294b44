// Package render keeps slow work out of the screen's frames, so that keys are answered at once.
package render

import (
	"cmp"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/tui/pane"
)

// patience is how long one frame waits for all of its panes. A short series is
// drawn within it, and so never flickers.
const patience = 10 * time.Millisecond

// Key is all that a drawing depends on. Its parts must be comparable.
type Key struct {
	// Subject is what is drawn: the run, model and horizon. The last drawing of
	// a subject may stand in for the next, but never for that of another subject.
	Subject any
	// State is the rest, such as a cursor or the progress of the run.
	State any
	// Data is what a drawing's time grows with, if anything.
	Data *prepare.Data
	W, H int
}

// Cache draws panes in the background, each only when its Key has changed, and
// never two drawings of one pane at once.
type Cache struct {
	// Wake asks for another frame, from any goroutine.
	Wake func()
	// deadline ends the current frame's wait.
	deadline time.Time
	slots    map[string]*slot
	// slow lets one slow pane be drawn at a time, so that the keys get their share of the cores.
	slow sync.Mutex
}

// slot has a pane's last drawing and the one under way. Either may be nil.
type slot struct{ last, next *entry }

// entry is a drawing, which may be read once done is closed.
type entry struct {
	key     Key
	done    chan struct{}
	drawing pane.Drawing
	crash   error
	took    time.Duration
}

// StartFrame begins the wait that a frame's panes share.
func (c *Cache) StartFrame() { c.deadline = time.Now().Add(patience) }

// Drawing returns the named pane's drawing for a key or, until it is ready, a stand-in.
func (c *Cache) Drawing(name string, key Key, draw func() pane.Drawing) pane.Drawing {
	if c.slots == nil {
		c.slots = map[string]*slot{}
	}
	s := cmp.Or(c.slots[name], &slot{})
	c.slots[name] = s
	if s.collect(); s.next == nil && (s.last == nil || s.last.key != key) {
		s.next = c.start(key, draw, s.last != nil && s.last.key.Data == key.Data && s.last.took > 2*patience)
		s.collect()
	}
	if s.last != nil {
		if key.State = s.last.key.State; key == s.last.key {
			return s.last.drawing
		}
	}
	return pane.Message("Working…", key.W, key.H)
}

// start begins a drawing, and waits for it as long as the frame can, unless it is known to be slow.
func (c *Cache) start(key Key, draw func() pane.Drawing, slow bool) *entry {
	e, deadline := &entry{key: key, done: make(chan struct{})}, c.deadline
	if slow {
		deadline = time.Time{}
	}
	go func() {
		e.crash = work.Guard(func() {
			if slow {
				c.slow.Lock()
				defer c.slow.Unlock()
			}
			start := time.Now()
			e.drawing = draw()
			e.took = time.Since(start)
		})
		if close(e.done); !time.Now().Before(deadline) {
			c.Wake()
		}
	}()
	select {
	case <-e.done:
	case <-time.After(time.Until(deadline)):
	}
	return e
}

// collect takes up the drawing under way, if it is done.
func (s *slot) collect() {
	if s.next == nil {
		return
	}
	select {
	case <-s.next.done:
		if s.next.crash != nil {
			panic(s.next.crash) // Here Bubble Tea restores the terminal.
		}
		s.last, s.next = s.next, nil
	default:
	}
}

// Clear lets go of the drawings of a run that has been replaced, and of its data.
func (c *Cache) Clear() {
	for _, s := range c.slots {
		s.collect()
		s.last = nil
	}
}

// Value is something that takes too long to work out in a frame. It is worked
// out in the background, once for each key. The zero key stands for no value.
type Value[K comparable, V any] struct {
	key   K
	value V
}

// Ready is the message that brings a Value. Update must call it.
type Ready func()

// Want starts the work unless it was begun for this key. Any result for an earlier key is dropped.
func (v *Value[K, V]) Want(key K, compute func() V) tea.Cmd {
	if key == v.key {
		return nil
	}
	*v = Value[K, V]{key: key}
	return func() tea.Msg {
		value := compute()
		return Ready(func() {
			if key == v.key {
				v.value = value
			}
		})
	}
}

// For returns the value for a key, which is zero until it is ready.
func (v *Value[K, V]) For(key K) (value V) {
	if key == v.key {
		value = v.value
	}
	return value
}
