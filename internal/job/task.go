package job

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
	"lyapscope/internal/store"
)

// Task is one series to analyse or, in Err, the reason why it could not be read.
type Task struct {
	Series data.Series
	Err    error
	// File is empty unless there are several.
	File     string
	Settings analysis.Settings
	Origin   analysis.Origin
}

// newTask returns the task of one of an input's series.
func newTask(in dataset.Input, g table.Group) Task {
	return Task{Series: g.Series, Err: g.Err, Settings: in.Settings, Origin: in.Request().Origin(in.Source, in.Table.Hash)}
}

// identify describes an input, whose series are given, so that any change to it shows.
func identify(in dataset.Input, series []data.Series) store.Input {
	id, births := store.Input{Name: data.Printable(in.Source), Hash: in.Table.Hash}, sha256.New()
	for _, s := range series {
		if s.Births != nil {
			fmt.Fprintln(births, s.Births)
			id.Births = fmt.Sprintf("%x", births.Sum(nil))
		}
	}
	return id
}

// Read loads the sources side by side, and returns a task for each series. A
// source that cannot be read becomes a task with an error, unless none can.
func Read(ctx context.Context, reader dataset.Reader, sources []string) ([]Task, []store.Input, error) {
	if err := reader.Check(); err != nil {
		return nil, nil, err
	}
	if i := slices.Index(sources, "-"); i >= 0 && slices.Contains(sources[i+1:], "-") {
		return nil, nil, option.Usage(errors.New("standard input can be read only once"))
	}
	each, ids := make([][]Task, len(sources)), make([]store.Input, len(sources))
	if err := work.Each(ctx, reader.Settings.Jobs, len(sources), func(i int) {
		in, err := reader.Load(ctx, sources[i])
		if ids[i].Name = data.Printable(sources[i]); err == nil {
			each[i], ids[i], err = tasksOf(in)
		}
		if err != nil {
			each[i] = []Task{{Series: data.Series{Source: sources[i]}, Err: err, Settings: in.Settings}}
		}
		for j := range each[i] {
			if len(sources) > 1 {
				each[i][j].File = sources[i]
			}
		}
	}); err != nil {
		return nil, nil, err
	}
	tasks := slices.Concat(each...)
	if !slices.ContainsFunc(tasks, func(t Task) bool { return t.Err == nil }) {
		if err := tasks[0].Err; dataset.Importable(sources[0], err) {
			return nil, nil, fmt.Errorf("%w\nFor the import view, open it on the screen and press I: lyapscope %s", err, option.Quote(sources[0]))
		}
		return nil, nil, tasks[0].Err
	}
	return tasks, ids, nil
}

func tasksOf(in dataset.Input) ([]Task, store.Input, error) {
	groups, err := in.PickGroups()
	tasks := data.Map(groups, func(g table.Group) Task { return newTask(in, g) })
	return tasks, identify(in, seriesOf(tasks)), err
}

func seriesOf(tasks []Task) []data.Series {
	return data.Map(tasks, func(t Task) data.Series { return t.Series })
}

// attempt analyses one of so many tasks, with its share of the cores. A failure
// becomes the task's refusal, so that the rest go on.
func attempt[T any](ctx context.Context, t Task, of int, analyse func(data.Series, analysis.Settings) (T, error)) (outcome T, refusal *analysis.Result, err error) {
	s := t.Settings
	s.Jobs = max(1, work.Jobs(s.Jobs)/of)
	if t.Err == nil {
		outcome, err = analyse(t.Series, s)
	}
	if cause := cmp.Or(t.Err, err); cause != nil {
		refusal = analysis.Refused(t.Series, s, cause)
	}
	// What an interrupted analysis returns is no result, and must not be kept as one.
	return outcome, refusal, ctx.Err()
}

// Fit attempts the whole analysis, and returns its result or its refusal.
func (t Task) Fit(ctx context.Context, of int) (*analysis.Result, error) {
	r, refusal, err := attempt(ctx, t, of, func(series data.Series, s analysis.Settings) (*analysis.Result, error) {
		return analysis.Run(ctx, series, s, nil)
	})
	if err != nil {
		return nil, err
	}
	r = cmp.Or(refusal, r)
	r.Origin = t.Origin
	return r, nil
}
