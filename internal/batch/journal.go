package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// scratchName holds files until they are whole, so that one place has all that a kill leaves.
const scratchName = ".scratch"

// Journal is a folder that this process alone may write. Its methods are safe
// for concurrent use.
type Journal struct {
	Folder
	lock *os.File
}

// Begin starts a batch in dir, or takes up the same batch where it stopped.
// With force it replaces another batch, or settles beside other files.
func Begin(dir string, m Manifest, force bool) (*Journal, error) {
	m.Format = Format
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if !Is(dir) {
		if err := vacant(dir, force); err != nil {
			return nil, err
		}
	}
	// The system drops the lock with the process, however that ends.
	lock, err := os.OpenFile(filepath.Join(dir, lockName), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{Folder{dir, m}, lock}
	switch err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); {
	case errors.Is(err, syscall.EWOULDBLOCK):
		err = fmt.Errorf("another lyapscope is writing to %s: wait for it, or give each shard its own --out", dir)
	case err != nil:
		err = fmt.Errorf("cannot lock %s: %w", dir, err)
	default:
		err = j.settle(force)
	}
	if err != nil {
		lock.Close()
		return nil, err
	}
	return j, nil
}

// vacant refuses a folder whose files are not a batch's. Even force takes
// none of their names, since nothing shows that they can be made again.
func vacant(dir string, force bool) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case slices.Contains([]string{recordsName, resultsName, studyName}, name):
			return fmt.Errorf("%s already holds %s, and no batch: choose another --out", dir, name)
		case !force && name != lockName && name != scratchName:
			return fmt.Errorf("%s already holds other files, such as %s: choose another --out, or add --force", dir, name)
		}
	}
	return err
}

func (j *Journal) settle(force bool) error {
	var (
		resumed bool
		old     Manifest
		err     error
	)
	if Is(j.Dir) {
		if old, err = readManifest(j.Dir); err != nil {
			// The file may be the user's, so force does not apply.
			return fmt.Errorf("%w\nChoose another --out", err)
		}
		if err = old.difference(j.Manifest); err == nil && old.Shard != j.Manifest.Shard {
			err = fmt.Errorf("it is shard %s, not %s", old.Shard, j.Manifest.Shard)
		}
		if resumed = err == nil; !resumed && !force {
			return fmt.Errorf("%s holds a different batch: %w\nChoose another --out, or add --force to replace it", j.Dir, err)
		}
	}
	stale := []string{scratchName}
	if !resumed {
		figures, err := j.staleFigures(old.Kind)
		if err != nil {
			return err
		}
		// The old records go before the new manifest comes, or a kill could pass them off as its own.
		stale = slices.Concat(stale, figures, []string{resultsName, studyName, recordsName})
	}
	for _, name := range stale {
		if err := os.RemoveAll(j.path(name)); err != nil {
			return err
		}
	}
	if err := os.Mkdir(j.path(scratchName), 0o777); err != nil {
		return err
	}
	if !resumed {
		text, err := json.MarshalIndent(j.Manifest, "", "  ")
		if err != nil {
			return err
		}
		if err := j.write(j.path(manifestName), append(text, '\n')); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(j.path(recordsName), 0o777); err != nil {
		return err
	}
	return syncDir(j.Dir)
}

// Has reports whether series i is finished, and its record sound.
func (j *Journal) Has(i int) bool {
	_, _, err := j.Record(i)
	return err == nil
}

// Add returns once a series' record is on the disk.
func (j *Journal) Add(row Row, body []byte) error {
	return j.write(j.recordPath(row.Index), encodeRecord(row, body))
}

// SetStudy keeps what a coverage study's runs are scored against.
func (j *Journal) SetStudy(body []byte) error {
	return j.write(j.path(studyName), append([]byte(checksum(body)+"\n"), body...))
}

// Finish writes the table of results, unless it is there: its user may have added to it.
func (j *Journal) Finish() error {
	if _, err := os.Lstat(j.path(resultsName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	rows, err := j.Rows()
	if err != nil {
		return err
	}
	var table strings.Builder
	if err := WriteCSV(&table, rows); err != nil {
		return err
	}
	return j.write(j.path(resultsName), []byte(table.String()))
}

// Close lets another process write.
func (j *Journal) Close() error {
	return errors.Join(os.RemoveAll(j.path(scratchName)), j.lock.Close())
}

func (j *Journal) write(path string, content []byte) error {
	err := renameio.WriteFile(path, content, 0o666, renameio.WithTempDir(j.path(scratchName)))
	if err == nil {
		err = syncDir(filepath.Dir(path))
	}
	if err != nil {
		return fmt.Errorf("%w\nThe finished series are safe in %s: once there is room to write, the same command goes on from them", err, j.Dir)
	}
	return nil
}

// syncDir makes a rename outlast a power cut.
func syncDir(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
