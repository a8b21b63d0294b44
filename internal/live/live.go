// Package live runs one analysis in the background, for a caller that looks at
// its result as it grows.
package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"lyapscope/analysis"
	"lyapscope/internal/dataset"
)

// Pause is the least time between reports of progress. The wait grows with the run's
// age, which keeps the screen to a few kB/s on a slow connection.
const Pause = 25 * time.Millisecond

const longestPause = 500 * time.Millisecond

// Run is one analysis. The engine never waits for the caller: its events are
// folded into the latest Progress, which Next collects.
type Run struct {
	// Cancel stops the analysis.
	Cancel  context.CancelFunc
	ctx     context.Context
	start   time.Time
	changed chan struct{}

	mu     sync.Mutex
	latest Progress
}

// Progress is a snapshot of a Run.
type Progress struct {
	Run *Run
	// Picked is the dataset with its series, if the run had to pick them.
	Picked *dataset.Dataset
	// Saved says that the result was read, not fitted.
	Saved   bool
	Result  analysis.Result
	Elapsed time.Duration
	Ended   bool
	Err     error
}

// New returns a run that ends with ctx. Analyse does its work.
func New(ctx context.Context) *Run {
	r := &Run{start: time.Now(), changed: make(chan struct{}, 1)}
	r.ctx, r.Cancel = context.WithCancel(ctx)
	return r
}

// Failed stands for a run that could not begin.
func Failed(err error) Progress { return Progress{Run: &Run{Cancel: func() {}}, Ended: true, Err: err} }

// Saved stands for the run that gave a saved result.
func Saved(r *analysis.Result) Progress {
	if len(r.Data.State) == 0 { // It was refused before it was prepared.
		return Failed(errors.New(r.Finding.Reason))
	}
	p := Failed(nil)
	p.Saved, p.Result = true, *r
	return p
}

// Analyse picks the dataset's series and, unless they make a table, analyses the one on show.
// It takes over the fits of the last result where it can.
func (r *Run) Analyse(d dataset.Dataset, last *analysis.Result) {
	defer r.Cancel()
	picked, err := d.Picked(r.ctx)
	if err == nil && !picked.Tabular() {
		err = picked.Groups[picked.Group].Err
	}
	if d.Stale {
		r.update(func(p *Progress) { p.Picked, p.Err = &picked, err })
	}
	if err == nil && !picked.Tabular() {
		_, err = last.Rerun(r.ctx, picked.Series(), d.Settings, func(e analysis.Event) {
			r.update(func(p *Progress) { p.Result.Apply(e) })
		})
	}
	r.update(func(p *Progress) { p.Ended, p.Err = true, err })
}

func (r *Run) update(change func(*Progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.latest)
	r.latest.Run, r.latest.Elapsed = r, time.Since(r.start)
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// Next waits for the run to get further.
func (r *Run) Next() Progress {
	select {
	case <-time.After(min(Pause+time.Since(r.start)/2, longestPause)):
	case <-r.ctx.Done():
	}
	<-r.changed
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.latest
}
