package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/saved"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/version"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/store"
)

// recordBudget bounds the bytes of saved fits that a table holds for Keep.
const recordBudget = 32 << 20

var errBatchInTable = errors.New("this is a batch of many series: open it on its own")

// Source is one of a table's inputs.
type Source struct {
	Name string
	Load dataset.Loader
}

// Place is that of a series among the sources and their groups.
type Place struct{ Source, Group int }

// Compare orders places as the input does.
func (a Place) Compare(b Place) int { return cmp.Or(a.Source-b.Source, a.Group-b.Group) }

// Row is the summary of one series of a table. It is replaced, never changed.
type Row struct {
	Place Place
	Name  string
	// Load returns the series in full, and may be slow.
	Load dataset.Loader
	// Assessed says that the batch.Row has more than its File and Group.
	Assessed bool
	batch.Row
	// record is the fit as it would be saved. It may be nil.
	record []byte
}

func (row Row) with(r *analysis.Result) *Row {
	row.Assessed, row.Row = true, batch.NewRow(0, row.File, r)
	return &row
}

func (row Row) refused(err error) *Row {
	row.Assessed, row.Verdict, row.Support, row.Exponent, row.Reason = true, verdict.CannotAssess, math.NaN(), interval.Point(math.NaN()), err.Error()
	row.StandardError, row.DrawsSD = math.NaN(), math.NaN()
	return &row
}

// Table is a batch in memory, which may be read while it is fitted.
type Table struct {
	// Title names the table, and Sources is nil if it is a saved batch.
	Title   string
	Sources []Source
	// Absent counts the series that a saved batch has yet to finish.
	Absent int

	recorded atomic.Int64
	mu       sync.Mutex
	rows     []*Row
}

// NewTable returns a table with a row for each source, until Fit finds its groups.
func NewTable(title string, sources []Source) *Table {
	t := &Table{Title: title, Sources: sources}
	for i, s := range sources {
		t.rows = append(t.rows, s.row(i))
	}
	return t
}

// OpenTable lists the finished series of a batch folder. A row's analysis is read when it is loaded.
func OpenTable(dir string) (*Table, error) {
	folder, err := batch.Open(dir)
	if err != nil {
		return nil, err
	}
	finished, err := folder.Rows()
	m := folder.Manifest
	t := &Table{Title: dir, Absent: max(0, len(m.Shard.Within(0, m.Total))-len(finished))}
	if m.Shard != batch.Whole {
		t.Title += " · shard " + m.Shard.String()
	}
	for _, row := range finished {
		t.rows = append(t.rows, &Row{Place: Place{Source: row.Index}, Name: cmp.Or(row.Label(), fmt.Sprint(row.Index+1)), Assessed: true, Row: row,
			Load: func() (dataset.Dataset, error) {
				r, err := folder.Result(row.Index)
				return dataset.New(dataset.Input{Source: dir, Saved: r}), err
			}})
	}
	return t, err
}

// Rows returns the rows as they are now, in the order of the input.
func (t *Table) Rows() []*Row {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.rows)
}

// Set puts a row in its place, unless that has an assessed one, and returns the row that is then there.
func (t *Table) Set(row *Row) *Row {
	t.mu.Lock()
	defer t.mu.Unlock()
	i, found := slices.BinarySearchFunc(t.rows, row.Place, func(r *Row, p Place) int { return r.Place.Compare(p) })
	if !found {
		t.rows = slices.Insert(t.rows, i, row)
	} else if !t.rows[i].Assessed {
		t.rows[i] = row
	}
	return t.rows[i]
}

// Fit assesses the rows that are not yet assessed, on so many cores. A source is
// read only when the cores are ready for it: one at a time if each has groups.
func (t *Table) Fit(ctx context.Context, jobs int, grouped bool) {
	side := jobs
	if grouped {
		side = 1
	}
	// A series' own failure is in its row, so the only error here is the context's.
	_ = work.Each(ctx, side, len(t.Sources), func(i int) {
		d, pending := t.list(ctx, i)
		of := len(t.Sources)
		if grouped {
			of = len(pending)
		}
		_ = work.Each(ctx, jobs, len(pending), func(k int) {
			r, err := newTask(d.Input, d.Groups[pending[k].Place.Group]).Fit(ctx, of)
			if err != nil {
				return
			}
			row := pending[k].with(r)
			if t.recorded.Load() < recordBudget {
				row.record, _ = saved.Save(r) // Failing that, the summary remains.
				t.recorded.Add(int64(len(row.record)))
			}
			t.Set(row)
		})
	})
}

// list reads source i, gives each of its series a row, and returns those that need a fit.
func (t *Table) list(ctx context.Context, i int) (d dataset.Dataset, pending []*Row) {
	source := t.Sources[i]
	d, err := source.picked(ctx)
	switch {
	case ctx.Err() != nil:
		return d, nil
	case err != nil:
		t.Set(source.row(i).refused(err))
		return d, nil
	case d.Saved != nil:
		t.Set(source.row(i).with(d.Saved))
		return d, nil
	}
	for g, group := range d.Groups {
		row := &Row{Place: Place{i, g}, Load: func() (dataset.Dataset, error) {
			again, err := source.pick()
			if err != nil || g >= len(again.Groups) {
				return again, err
			}
			return again.Only(g), nil
		}}
		if row.Group = group.Series.Group; len(t.Sources) > 1 {
			row.File = source.Name
		}
		if row.Name = row.Label(); group.Err != nil {
			row = row.refused(group.Err)
		}
		if !t.Set(row).Assessed {
			pending = append(pending, row)
		}
	}
	return d, pending
}

// row stands for the whole of source i.
func (s Source) row(i int) *Row {
	return &Row{Place: Place{Source: i}, Name: s.Name, Load: s.pick, Row: batch.Row{File: s.Name}}
}

// pick heeds no context, since a row may be loaded after the fit was stopped.
func (s Source) pick() (dataset.Dataset, error) { return s.picked(context.Background()) }

func (s Source) picked(ctx context.Context) (dataset.Dataset, error) {
	d, err := s.Load()
	if err != nil {
		return d, err
	} else if d.Batch != "" {
		return d, errBatchInTable
	}
	return d.Picked(ctx)
}

// Summaries returns the assessed rows, numbered by their place in the whole batch.
func (t *Table) Summaries() (rows []batch.Row) {
	for i, row := range t.Rows() {
		if summary := row.Row; row.Assessed {
			if t.Sources != nil {
				summary.Index = i
			}
			rows = append(rows, summary)
		}
	}
	return rows
}

// Keep saves the assessed rows as a batch.
func (t *Table) Keep(ctx context.Context, dir string) error {
	rows := t.Rows()
	inputs := data.Map(t.Sources, func(s Source) store.Input { return store.Input{Name: data.Printable(s.Name)} })
	manifest := batch.Manifest{Program: version.String(), Kind: batch.Fit, Inputs: inputs, Total: len(rows), Shard: batch.Whole}
	journal, err := batch.Begin(ctx, dir, manifest, false)
	if err != nil {
		return err
	}
	defer journal.Close()
	for i, row := range rows {
		if !row.Assessed {
			continue
		}
		summary, record := row.Row, row.record
		if summary.Index = i; record == nil {
			reason := "only the summary of this series was kept: open its file to fit it again"
			if row.Verdict == verdict.CannotAssess {
				reason = row.Reason
			}
			series := data.Series{Source: cmp.Or(row.File, t.Sources[0].Name), Group: row.Group}
			if record, err = saved.Save(analysis.Refused(series, analysis.Settings{}, errors.New(reason))); err != nil {
				return err
			}
		}
		if err := journal.Add(summary, record); err != nil {
			return err
		}
	}
	return nil
}
