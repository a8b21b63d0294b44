package tui

import (
	"context"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/internal/dataset"
)

// A running job has the panes redrawn at most so often. The pause grows with the
// job's age, which keeps a long one to a few kB/s on a slow connection.
const redrawEvery, longestPause = 50 * time.Millisecond, 500 * time.Millisecond

// job is one run of the engine. The engine never waits for the screen: its
// events are folded into the latest progress, which the screen collects.
type job struct {
	cancel  context.CancelFunc
	start   time.Time
	changed chan struct{}
	// over is closed when the job has ended or been cancelled.
	over <-chan struct{}

	mu     sync.Mutex
	latest progress
}

// progress is a snapshot of a job, and the message that carries it.
type progress struct {
	job *job
	// picked is the study with its series, if the job had to pick them.
	picked *dataset.Dataset
	// saved says that the result was read, not fitted.
	saved   bool
	result  analysis.Result
	elapsed time.Duration
	ended   bool
	err     error
}

// endedJob stands for work that is over before it is shown.
func endedJob() *job { return &job{cancel: func() {}} }

// startJob returns a job and the command that runs and watches it.
func startJob(ctx context.Context, s dataset.Dataset) (*job, tea.Cmd) {
	ctx, cancel := context.WithCancel(ctx)
	j := &job{cancel: cancel, start: time.Now(), changed: make(chan struct{}, 1), over: ctx.Done()}
	update := func(change func(*progress)) {
		j.mu.Lock()
		defer j.mu.Unlock()
		change(&j.latest)
		j.latest.job, j.latest.elapsed = j, time.Since(j.start)
		select {
		case j.changed <- struct{}{}:
		default:
		}
	}
	run := func() tea.Msg {
		defer cancel()
		picked, err := s.Picked(ctx)
		if err == nil && !picked.Tabular() {
			err = picked.Failures[picked.Index]
		}
		if s.Stale {
			update(func(p *progress) { p.picked, p.err = &picked, err })
		}
		if err == nil && !picked.Tabular() {
			_, err = analysis.Run(ctx, picked.Series(), s.Settings, func(e analysis.Event) {
				update(func(p *progress) { p.result.Apply(e) })
			})
		}
		update(func(p *progress) { p.ended, p.err = true, err })
		return nil
	}
	return j, tea.Batch(run, j.next)
}

// next waits for news of the job.
func (j *job) next() tea.Msg {
	select {
	case <-time.After(min(redrawEvery+time.Since(j.start)/2, longestPause)):
	case <-j.over:
	}
	<-j.changed
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.latest
}
