package job

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
)

// Progress keeps one line of a terminal up to date. A nil Progress prints nothing.
type Progress struct {
	Terminal io.Writer

	mu    sync.Mutex
	drawn time.Time
}

// Show names the work and the share that is done. Any goroutine may call it.
func (p *Progress) Show(stage string, done float64) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.drawn) > 100*time.Millisecond {
		fmt.Fprintf(p.Terminal, "\r%s %.0f%%\x1b[K", stage, 100*done)
		p.drawn = time.Now()
	}
}

// Clear erases the line, so that results can take its place.
func (p *Progress) Clear() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.drawn.IsZero() {
		fmt.Fprint(p.Terminal, "\r\x1b[K")
		p.drawn = time.Time{}
	}
}

// Follow returns a receiver of one analysis's events that shows its progress.
func (p *Progress) Follow() func(analysis.Event) {
	var sofar analysis.Result
	return func(e analysis.Event) {
		sofar.Apply(e)
		stage, done := sofar.Progress()
		p.Show(stage.String(), done)
	}
}

// stream is the runner of many series. It gives each item a core, up to jobs at
// a time, and writes the outcomes in order, as soon as each is next. The line
// counts the items, which noun names. The first error stops the rest.
func stream[S, T any](ctx context.Context, line *Progress, noun string, jobs int, items []S, do func(context.Context, S) (T, error), write func(T) error) error {
	defer line.Clear()
	return work.InOrder(ctx, jobs, len(items),
		func(ctx context.Context, i int) (T, error) { return do(ctx, items[i]) },
		func(i int, outcome T) error {
			line.Clear()
			err := write(outcome)
			line.Show(fmt.Sprintf("%d of %d %s,", i+1, len(items), noun), float64(i+1)/float64(len(items)))
			return err
		})
}
