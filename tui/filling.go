package tui

import (
	"context"
	"errors"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/live"
)

var errBatchInTable = errors.New("this is a batch of many series: open it on its own")

// origin is one of the inputs of a table of verdicts.
type origin struct {
	name string
	load dataset.Loader
}

// filling is the work of assessing a table's series. Only a row's summary is
// kept, and only one input is read ahead of the cores.
type filling struct {
	cancel  context.CancelFunc
	changed chan struct{}
	records recorder

	mu     sync.Mutex
	latest filled
}

// filled carries the rows that are new or have changed.
type filled struct {
	filling *filling
	rows    []*verdictRow
	ended   bool
}

// startFilling assesses the series of the origins, but for those that are done.
func startFilling(ctx context.Context, origins []origin, done map[rowID]bool) (*filling, tea.Cmd) {
	ctx, cancel := context.WithCancel(ctx)
	f := &filling{cancel: cancel, changed: make(chan struct{}, 1)}
	run := func() tea.Msg {
		defer cancel()
		f.fill(ctx, origins, done)
		f.post(true)
		return nil
	}
	return f, tea.Batch(run, f.next)
}

func (f *filling) fill(ctx context.Context, origins []origin, done map[rowID]bool) {
	var (
		cores   chan struct{}
		workers work.Group
	)
	defer workers.Wait()
	for i, from := range origins {
		if ctx.Err() != nil {
			return
		}
		o := read(ctx, from.load)
		// A row can be opened after the filling has stopped.
		rows := o.rows(context.WithoutCancel(ctx), i, from, len(origins) > 1)
		for _, row := range rows {
			if !done[row.id] && ctx.Err() == nil {
				f.post(false, row)
			}
		}
		for g, row := range rows {
			if row.assessed || done[row.id] {
				continue
			}
			s := o.study.Settings
			if cores == nil {
				cores = make(chan struct{}, work.Jobs(s.Jobs))
			}
			s.Jobs = max(1, cap(cores)/(len(origins)*len(rows)))
			select {
			case cores <- struct{}{}:
			case <-ctx.Done():
				return
			}
			workers.Go(func() {
				defer func() { <-cores }()
				series := o.study.Groups[g]
				r, err := analysis.Run(ctx, series, s, nil)
				if ctx.Err() != nil {
					return
				} else if err != nil {
					r = analysis.Refused(series, s, err)
				}
				f.post(false, f.records.finish(row, r, o.study))
			})
		}
	}
}

// rows returns a row for each series of the i-th origin. Those that need no fit are assessed.
func (o opened) rows(ctx context.Context, i int, from origin, oneOfMany bool) []*verdictRow {
	whole := verdictRow{id: rowID{origin: i}, name: from.name, load: from.load, Row: batch.Row{File: from.name}}
	switch s := o.study; {
	case o.err != nil:
		return []*verdictRow{whole.refused(o.err.Error())}
	case s.Batch != "":
		return []*verdictRow{whole.refused(errBatchInTable.Error())}
	case s.Saved != nil:
		return []*verdictRow{whole.with(s.Saved)}
	}
	rows := make([]*verdictRow, len(o.study.Groups))
	for g, series := range o.study.Groups {
		row := &verdictRow{id: rowID{i, g}, load: func() (dataset.Dataset, error) {
			again := read(ctx, from.load)
			if again.err != nil || g >= len(again.study.Groups) {
				return again.study, again.err
			}
			return again.study.Only(g), nil
		}}
		if row.Group = series.Group; oneOfMany {
			row.File = from.name
		}
		row.name = row.Label()
		if err := o.study.Failures[g]; err != nil {
			row = row.refused(err.Error())
		}
		rows[g] = row
	}
	return rows
}

func (f *filling) post(ended bool, rows ...*verdictRow) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.latest.rows, f.latest.ended = append(f.latest.rows, rows...), ended
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// next waits for news of the rows.
func (f *filling) next() tea.Msg {
	time.Sleep(4 * live.Pause)
	<-f.changed
	f.mu.Lock()
	defer f.mu.Unlock()
	news := f.latest
	news.filling, f.latest.rows = f, nil
	return news
}
