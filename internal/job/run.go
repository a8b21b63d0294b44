// Package job runs analyses for the commands and the screen: one series, many
// side by side, or the runs of a coverage study.
package job

import (
	"context"
	"fmt"

	"lyapscope/analysis/work"
)

// Stream is the runner of many series. It gives each item a core, up to jobs at
// a time, and writes the outcomes in order, as soon as each is next. The line
// counts the items, which noun names. The first error stops the rest.
func Stream[S, T any](ctx context.Context, line *Progress, noun string, jobs int, items []S, do func(context.Context, S) (T, error), write func(T) error) error {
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
