package batch

import (
	"context"
	"encoding/json"
	"fmt"

	"lyapscope/analysis/check/coverage"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// Journal is a batch that is being written. Has and Add are safe for concurrent
// use. A nil Journal has no series, and Finish and Close do nothing to it.
type Journal struct {
	Folder
	out *store.Folder
}

// Begin starts a batch in dir, or takes up the same batch where it stopped. With
// force it replaces another batch, or goes beside other files. If dir is empty,
// the Journal is nil.
func Begin(ctx context.Context, dir string, m Manifest, force bool) (*Journal, error) {
	if dir == "" {
		return nil, nil
	}
	out, err := store.Lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	m.Format = Format
	j := &Journal{Folder{dir, m}, out}
	if err := j.start(ctx, force); err != nil {
		out.Close()
		return nil, err
	}
	return j, nil
}

// names lists the files that a batch of the kind may have, but for its records.
func (k Kind) names() []string {
	names, stem := []string{manifestName, resultsName, "tables/share.csv"}, "figures/forest"
	if k == Coverage {
		names, stem = names[:2], "figures/coverage"
	}
	return append(names, stem+".pdf", stem+".png", stem+".svg")
}

func (j *Journal) start(ctx context.Context, force bool) error {
	claim := store.Claim{Kind: store.KindBatch, Inputs: j.Manifest.Inputs, Force: force, Needs: j.Manifest.Kind.names()}
	replacing := Is(j.Dir)
	if replacing {
		found, err := Open(j.Dir)
		if err != nil {
			// The file may be the user's, so force does not apply.
			return fmt.Errorf("%w\nChoose another --out", err)
		}
		old := found.Manifest
		if err = old.difference(j.Manifest); err == nil && old.Shard != j.Manifest.Shard {
			err = fmt.Errorf("it is shard %s, not %s", old.Shard, j.Manifest.Shard)
		}
		if err == nil {
			return nil
		} else if !force {
			return fmt.Errorf("%s holds a different batch: %w\nChoose another --out, or add --force to replace it", j.Dir, err)
		}
		claim.Inherits = old.Kind.names()
	} else {
		claim.Needs = append(claim.Needs, recordsName, studyName)
	}
	err := j.out.Admit(claim)
	// The old records go before the new manifest comes, or a kill could pass them off as its own.
	if err == nil && replacing {
		err = j.retireRecords()
	}
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(j.Manifest, "", "  ")
	if err != nil {
		return err
	}
	return advise(j.out.Replace(ctx, claim, map[string][]byte{manifestName: append(text, '\n')}))
}

// retireRecords knows a record by its own checksums, and touches no other file.
func (j *Journal) retireRecords() error {
	rows, err := j.Rows()
	for _, row := range rows {
		if err == nil {
			err = j.out.Retire(recordName(row.Index), j.Has(row.Index))
		}
	}
	if _, unsound := j.studyBody(); err == nil && unsound == nil {
		err = j.out.Retire(studyName, true)
	}
	return err
}

// Has reports whether series i is finished, and its record sound.
func (j *Journal) Has(i int) bool {
	if j == nil {
		return false
	}
	_, _, err := j.Record(i)
	return err == nil
}

// Add returns once a series' record is on the disk.
func (j *Journal) Add(row Row, body []byte) error {
	return advise(j.out.Put(recordName(row.Index), encodeRecord(row, body)))
}

// Finish writes the table of results, with a whole batch's summary or a study's figure at
// the first length. A file that is there stays: its user may have added to it.
func (j *Journal) Finish(ctx context.Context, outcomes []*coverage.Outcome, style export.Style) error {
	if j == nil {
		return nil
	}
	rows, err := j.Rows()
	files := map[string][]byte{}
	if err == nil && len(outcomes) > 0 {
		files, err = export.Render(ctx, report.Attachments{Charts: report.CoverageCharts(outcomes[0])}, style)
	} else if err == nil && j.Manifest.Kind == Fit && j.Manifest.Shard == Whole {
		files, err = Summary(ctx, rows, style)
	}
	if err != nil {
		return err
	}
	files[resultsName] = CSV(rows)
	return advise(j.out.Extend(store.KindBatch, files))
}

// Close lets another process write.
func (j *Journal) Close() {
	if j != nil {
		j.out.Close()
	}
}

func advise(err error) error {
	if err != nil {
		return fmt.Errorf("%w\nThe finished series are safe: once the folder can be written, the same command goes on from them", err)
	}
	return nil
}
