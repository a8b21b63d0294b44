package job

import (
	"context"
	"errors"
	"fmt"
	"os"

	"lyapscope/analysis"
	"lyapscope/analysis/check/coverage"
	"lyapscope/analysis/saved"
	"lyapscope/internal/batch"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// Saved prints the run in a folder, or its batch as far as that has got.
func (j Job) Saved(ctx context.Context, dir string) error {
	if !batch.Is(dir) {
		r, err := store.Open(dir)
		if err != nil {
			return err
		}
		return j.result(r)
	}
	f, err := batch.Open(dir)
	if err != nil {
		return err
	} else if f.Manifest.Kind == batch.Coverage {
		return j.Merge(ctx, []string{dir})
	}
	rows, err := f.Rows()
	if err != nil {
		return err
	}
	indices := report.List(rows, func(row batch.Row) int { return row.Index })
	if err := j.list(ctx, 0, f.Manifest, indices, func(_ context.Context, i int) (listed, error) { return j.savedEntry(f, i) }); err != nil {
		return err
	}
	return f.Finished()
}

// Merge prints and keeps what one run would have, from the folders of its shards.
func (j Job) Merge(ctx context.Context, dirs []string) error {
	shards, err := batch.Gather(dirs)
	if err != nil {
		return err
	}
	m := shards[0].Manifest
	if m.Kind == batch.Coverage {
		return j.mergeStudy(ctx, shards)
	}
	if err := j.copyShards(ctx, shards, m.Total, nil); err != nil {
		return err
	}
	return j.list(ctx, 0, m, batch.Whole.Within(0, m.Total), func(_ context.Context, i int) (listed, error) {
		return j.savedEntry(shards.Holder(i), i)
	})
}

func (j Job) mergeStudy(ctx context.Context, shards batch.Shards) error {
	if j.Rows || j.Plots {
		return option.Usage(errors.New("--rows and --plots do not apply to a coverage study"))
	}
	study, err := shards[0].Study()
	var fit *analysis.Result
	if err == nil && len(study.Fit) > 0 {
		fit, err = saved.Open(study.Fit)
	}
	if err != nil {
		return err
	}
	used := 0
	outcomes, err := coverage.Conduct(study.Stages, func(stage, before int) (runs []coverage.Run, err error) {
		for ; used < before+study.Stages[stage].Runs; used++ {
			r, err := shards.Holder(used).Run(used)
			if err != nil {
				return nil, err
			}
			runs = append(runs, r)
		}
		return runs, nil
	})
	if err != nil {
		return err
	}
	if err := j.copyShards(ctx, shards, used, outcomes); err != nil {
		return err
	}
	return j.study(fit, outcomes)
}

// copyShards writes the folder that one run of n series would have left. Only a study has outcomes.
func (j Job) copyShards(ctx context.Context, shards batch.Shards, n int, outcomes []*coverage.Outcome) error {
	if target, err := os.Stat(j.Dir); err == nil {
		for _, f := range shards {
			if source, err := os.Stat(f.Dir); err == nil && os.SameFile(source, target) {
				return option.Usage(fmt.Errorf("--out %s is one of the shards: choose another folder", j.Dir))
			}
		}
	}
	m := shards[0].Manifest
	m.Shard = batch.Whole
	journal, err := batch.Begin(ctx, j.Dir, m, j.Force)
	if journal == nil {
		return err
	}
	defer journal.Close()
	if err := shards.CopyTo(ctx, journal, n); err != nil {
		return err
	}
	return journal.Finish(ctx, outcomes, j.Style)
}
