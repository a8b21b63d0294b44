package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/check/against"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// Design names the columns that give each series its level and, if they are paired, its subject. Each may be FILE:COLUMN.
type Design struct{ Against, Paired string }

// Place gives each of an input's series its level and subject. Only a column of the input itself calls for its table.
func (d Design) Place(members []batch.Member, source string, input func() (dataset.Input, error)) error {
	place := func(column string, key dataset.Key, set func(*batch.Member, string)) error {
		values := report.List(members, func(m batch.Member) string { return key.Of(source, m.Group) })
		if key == nil {
			in, err := input()
			if err != nil {
				return err
			}
			if values, err = in.Property(column); err != nil {
				return err
			}
		}
		if len(values) != len(members) {
			return fmt.Errorf("%s has %d series, and %d were fitted", source, len(values), len(members))
		}
		for i, value := range values {
			if value == "" {
				return fmt.Errorf("series %s has no value in %s", data.Quote(cmp.Or(members[i].Group, source)), data.Quote(column))
			}
			set(&members[i], value)
		}
		return nil
	}
	levels, err := dataset.ReadKey(d.Against)
	if err == nil {
		err = place(d.Against, levels, func(m *batch.Member, value string) { m.Value = value })
	}
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	} else if d.Paired == "" {
		return nil
	}
	subjects, err := dataset.ReadKey(d.Paired)
	if err == nil {
		var notBeside error
		if subjects == nil && levels != nil {
			// The subjects may stand beside the levels.
			subjects, notBeside = dataset.ReadKey(d.Against[:strings.LastIndex(d.Against, ":")+1] + d.Paired)
		}
		if err = place(d.Paired, subjects, func(m *batch.Member, subject string) { m.Subject = subject }); err != nil {
			err = errors.Join(notBeside, err)
		}
	}
	if err != nil {
		return fmt.Errorf("--paired: %w", err)
	}
	return nil
}

// Member returns a row with what a comparison needs of its series.
func Member(row batch.Row, series data.Series, s analysis.Settings) batch.Member {
	m := batch.Member{Row: row}
	if _, m.RowTime = prepare.RowTime(series.Clock, s.DT, s.DTUnit); len(series.State) > 0 {
		m.Values = series.State[0].Values
	}
	return m
}

// Against fits the series of some sources, and compares them. It refuses an unsound design first.
func (j Job) Against(ctx context.Context, reader dataset.Reader, sources []string, d Design) error {
	if err := reader.Check(); err != nil {
		return err
	}
	var tasks []Task
	var members []batch.Member
	var inputs []store.Input
	for _, source := range sources {
		in, err := reader.Load(ctx, source)
		if err != nil {
			return err
		}
		if len(in.Selection.Columns) == 0 && !strings.Contains(in.Selection.By, table.EachColumn) {
			if others := slices.DeleteFunc(in.Table.Candidates(in.Selection), func(name string) bool {
				return strings.EqualFold(name, d.Against) || strings.EqualFold(name, d.Paired)
			}); len(others) == 1 {
				in.Selection.Columns = others
			}
		}
		own, id, err := tasksOf(in)
		if err != nil {
			return err
		}
		for _, t := range own {
			if len(sources) > 1 {
				t.File = source
			}
			tasks, members = append(tasks, t), append(members, Member(batch.Row{File: t.File, Group: t.Series.Group}, t.Series, t.Settings))
		}
		if err := d.Place(members[len(members)-len(own):], source, func() (dataset.Input, error) { return in, nil }); err != nil {
			return err
		}
		inputs = append(inputs, id)
	}
	if len(tasks) == 1 {
		return option.Usage(errors.New("--against compares many series: give --by, or several files"))
	} else if err := against.Check(report.List(members, batch.Member.Design)); err != nil {
		return fmt.Errorf("column %s: %w", data.Quote(d.Against), err)
	}
	return j.against(ctx, inputs, seriesOf(tasks), d, reader.Settings.Level, func() ([]batch.Member, error) {
		i := 0
		return members, stream(ctx, j.Progress, "series", reader.Settings.Jobs, tasks, func(ctx context.Context, t Task) (batch.Row, error) {
			r, err := t.Fit(ctx, len(tasks))
			if err != nil {
				return batch.Row{}, err
			}
			return batch.NewRow(0, t.File, r), nil
		}, func(row batch.Row) error {
			members[i].Row, i = row, i+1
			return nil
		})
	})
}

// AgainstSaved compares the series of a batch as they were fitted. A column of their input is read from that file again.
func (j Job) AgainstSaved(ctx context.Context, dir string, d Design) error {
	f, err := batch.Open(dir)
	if err != nil {
		return err
	} else if f.Manifest.Shard != batch.Whole {
		return fmt.Errorf("%s is one shard: merge them first", dir)
	}
	rows, err := f.Rows()
	if err := cmp.Or(err, f.Finished()); err != nil {
		return err
	}
	var members []batch.Member
	var series []data.Series
	var request option.Request
	for _, id := range f.Manifest.Inputs {
		first := len(members)
		for _, row := range rows[first:] {
			if row.File != "" && data.Printable(row.File) != id.Name {
				break
			}
			r, err := f.Result(row.Index)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if members, series = append(members, Member(row, r.Data.Series, r.Settings)), append(series, r.Data.Series); r.Origin.Source != "" {
				request = option.Saved(r)
			}
		}
		if err := d.Place(members[first:], id.Name, func() (dataset.Input, error) {
			in, err := dataset.Reader{Request: request, Given: func(string) bool { return true }, Stdin: strings.NewReader("")}.Load(ctx, id.Name)
			if err != nil || in.Table.Hash != id.Hash {
				return in, fmt.Errorf("the batch's input, %s, is not here as it was fitted: run this where it is, or give FILE:COLUMN, a table of the series and their values", id.Name)
			}
			return in, nil
		}); err != nil {
			return err
		}
	}
	level, _ := strconv.ParseFloat(f.Manifest.Flags["level"], 64)
	return j.against(ctx, f.Manifest.Inputs, series, d, cmp.Or(level, analysis.DefaultLevel), func() ([]batch.Member, error) { return members, nil })
}

func (j Job) against(ctx context.Context, inputs []store.Input, series []data.Series, d Design, level float64, fitted func() ([]batch.Member, error)) error {
	return j.publish(ctx, "compare", inputs, series, func(show showFunc, _ *store.Report) error {
		members, err := fitted()
		if err != nil {
			return err
		}
		doc, err := batch.Against(members, d.Column(), level)
		if err != nil {
			return err
		}
		return show(doc.JSON, doc.Text, doc.Attachments)
	})
}

// Column is the name of the levels, without any file.
func (d Design) Column() string {
	if key, _ := dataset.ReadKey(d.Against); key != nil {
		return d.Against[strings.LastIndex(d.Against, ":")+1:]
	}
	return d.Against
}
