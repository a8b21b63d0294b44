package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Shards are the folders of one batch, in the order of their shards.
type Shards []*Folder

// Gather opens the shards of one batch. Its error names every one that is
// missing, repeated, unfinished or from another batch.
func Gather(dirs []string) (Shards, error) {
	var (
		faults []error
		first  *Folder
		shards Shards
		// finished marks those that need not be run again.
		finished []bool
	)
	for _, dir := range dirs {
		f, err := Open(dir)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		if first == nil {
			first, shards, finished = f, make(Shards, f.Manifest.Shard.Count), make([]bool, f.Manifest.Shard.Count)
		}
		shard := f.Manifest.Shard
		if err = f.Manifest.difference(first.Manifest); err == nil && shard.Count != len(shards) {
			err = fmt.Errorf("it is one of %d shards, not of %d", shard.Count, len(shards))
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s does not match %s: %w", dir, first.Dir, err))
		} else if other := shards[shard.Index-1]; other != nil {
			faults = append(faults, fmt.Errorf("shard %s is repeated: in %s and in %s", shard, other.Dir, dir))
		} else {
			err := f.Finished()
			shards[shard.Index-1], finished[shard.Index-1], faults = f, err == nil, append(faults, err)
		}
	}
	if missing := unfinished(finished); missing != "" {
		faults = append(faults, fmt.Errorf("of %d shards, these are missing or unfinished: %s", len(shards), missing))
	}
	return shards, errors.Join(faults...)
}

// unfinished lists such shards as sbatch --array takes them: "2,5-7".
func unfinished(s []bool) string {
	var spans []string
	for i := 0; i < len(s); i++ {
		if s[i] {
			continue
		}
		span := strconv.Itoa(i + 1)
		start := i
		for i+1 < len(s) && !s[i+1] {
			i++
		}
		if i > start {
			span += "-" + strconv.Itoa(i+1)
		}
		spans = append(spans, span)
	}
	return strings.Join(spans, ",")
}

// Finished returns an error that says how far the batch has got, unless it is complete.
func (f *Folder) Finished() error {
	rows, err := f.Rows()
	if err != nil {
		return err
	}
	m := f.Manifest
	want := (m.Total + m.Shard.Count - m.Shard.Index) / m.Shard.Count
	if len(rows) >= want {
		return nil
	}
	// A study ends early if the data's own length is enough, or if they leave no model.
	if _, err := os.Stat(f.path(resultsName)); err == nil && m.Kind == Coverage {
		return nil
	}
	return fmt.Errorf("%s is unfinished, with %d of the %d series of shard %s: run its command again", f.Dir, len(rows), want, m.Shard)
}

// Holder returns the folder that has series i.
func (s Shards) Holder(i int) *Folder { return s[i%len(s)] }

// CopyTo gives a journal the first n records.
func (s Shards) CopyTo(ctx context.Context, j *Journal, n int) error {
	if j.Manifest.Kind == Coverage {
		study, err := s[0].Study()
		if err != nil {
			return err
		}
		if err := j.SetStudy(study); err != nil {
			return err
		}
	}
	for i := range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		if j.Has(i) {
			continue
		}
		row, body, err := s.Holder(i).Record(i)
		if err != nil {
			return err
		}
		if err := j.Add(row, body); err != nil {
			return err
		}
	}
	return nil
}
