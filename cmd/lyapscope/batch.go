package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/data/table"
	"lyapscope/internal/batch"
)

const jsonUsage = "print JSON: one object, or with --by one line for each group"

// member is one series of many, or the reason why it could not be read.
type member struct {
	table.Group
	// file is empty unless there are several.
	file     string
	settings analysis.Settings
	origin   analysis.Origin
}

// members reads the sources side by side. One that cannot be read becomes a
// member with an error, unless none can.
func (o *options) members(cmd *cobra.Command, sources []string) ([]member, []batch.Input, error) {
	if err := o.Check(); err != nil {
		return nil, nil, err
	}
	if i := slices.Index(sources, "-"); i >= 0 && slices.Contains(sources[i+1:], "-") {
		return nil, nil, usageError{errors.New("standard input can be read only once")}
	}
	each, inputs := make([][]member, len(sources)), make([]batch.Input, len(sources))
	if err := work.Each(cmd.Context(), o.Settings.Jobs, len(sources), func(i int) {
		each[i], inputs[i] = o.membersOf(cmd, sources[i])
		for j := range each[i] {
			if len(sources) > 1 {
				each[i][j].file = sources[i]
			}
		}
	}); err != nil {
		return nil, nil, err
	}
	all := slices.Concat(each...)
	if !slices.ContainsFunc(all, func(m member) bool { return m.Err == nil }) {
		return nil, nil, all[0].Err
	}
	return all, inputs, nil
}

func (o *options) membersOf(cmd *cobra.Command, source string) (members []member, _ batch.Input) {
	in, err := o.load(cmd, source)
	unread := func(err error) []member {
		return []member{{Group: table.Group{Series: data.Series{Source: source}, Err: err}, settings: in.Settings}}
	}
	if err != nil {
		return unread(err), batch.Input{Name: data.Printable(source)}
	}
	groups, err := in.Table.Groups(in.Selection)
	if err != nil {
		return unread(err), identify(source, in.Table, nil)
	}
	var series []data.Series
	origin := originOf(in)
	for _, g := range groups {
		g.Series.Notes = slices.Concat(g.Series.Notes, example.Named(source).Notes)
		members, series = append(members, member{Group: g, settings: in.Settings, origin: origin}), append(series, g.Series)
	}
	return members, identify(source, in.Table, series)
}

// attempt analyses one of so many members, with its share of the cores. A
// failure becomes the member's refusal, so that the rest go on.
func attempt[T any](ctx context.Context, m member, of int,
	analyse func(data.Series, analysis.Settings) (T, error)) (outcome T, refusal *analysis.Result, err error) {
	s := m.settings
	s.Jobs = max(1, work.Jobs(s.Jobs)/of)
	if m.Err == nil {
		outcome, err = analyse(m.Series, s)
	}
	if cause := cmp.Or(m.Err, err); cause != nil {
		refusal = analysis.Refused(m.Series, s, cause)
	}
	// What an interrupted analysis returns is no result, and must not be kept as one.
	return outcome, refusal, ctx.Err()
}

// stream gives each core its own index, and writes the outcomes in order.
func stream[T any](ctx context.Context, line *progress, noun string, jobs int, indices []int,
	task func(ctx context.Context, index int) (T, error), write func(T) error) error {
	defer line.clear()
	return work.InOrder(ctx, jobs, len(indices),
		func(ctx context.Context, i int) (T, error) { return task(ctx, indices[i]) },
		func(i int, outcome T) error {
			line.clear()
			err := write(outcome)
			line.show(fmt.Sprintf("%d of %d %s,", i+1, len(indices), noun), float64(i+1)/float64(len(indices)))
			return err
		})
}
