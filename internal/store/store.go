// Package store keeps a run in a folder, with its tables and figures.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"lyapscope/analysis"
	"lyapscope/internal/export"
)

// The names that a saved run has in its folder, beside its exported files.
const (
	runFile      = "run.json.gz"
	manifestFile = "lyapscope-files.json"
	// A write fills stagingDir, and takes effect by renaming it to pendingDir.
	stagingDir = ".lyapscope-staging"
	pendingDir = ".lyapscope-pending"
)

// Run is what Write keeps.
type Run struct {
	// Result is finished, and has its Origin filled in.
	Result *analysis.Result
	// Charts are exported beside the result's own.
	Charts []export.Chart
	// Force allows the files of another saved run to be replaced.
	Force bool
}

// Write saves a run in dir, which it makes if need be. If it fails, or is
// killed, dir opens as the run that was there before or as the new one.
func Write(ctx context.Context, dir string, run Run) error {
	r := run.Result
	record, err := analysis.Save(r)
	if err != nil {
		return err
	}
	if err := Check(dir, r.Origin, run.Force); err != nil {
		return err
	}
	files, err := export.Files(ctx, r, r.Origin.Command, run.Charts...)
	if err != nil {
		return err
	}
	files[runFile] = record
	return write(ctx, dir, newManifest(r, files), files, run.Force)
}

// Check says, before the fit, whether Write would refuse dir to a run of this origin.
func Check(dir string, origin analysis.Origin, force bool) error {
	f, err := lock(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.close()
	return f.admit(manifest{Origin: originKey(origin)}, force)
}

// Holds reports whether dir has a saved run.
func Holds(dir string) bool {
	_, err := os.Stat(runPath(dir))
	return err == nil
}

// IsRecord reports whether a path names the file in which a folder keeps its run.
func IsRecord(path string) bool { return filepath.Base(path) == runFile && Holds(filepath.Dir(path)) }

// Open reads the run in dir. It writes nothing.
func Open(dir string) (*analysis.Result, error) {
	path := runPath(dir)
	record, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no saved run: name a data file, or a folder that --out wrote", dir)
	} else if err != nil {
		return nil, err
	}
	r, err := analysis.Open(record)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// runPath prefers a run that was written whole, but not yet moved into place.
func runPath(dir string) string {
	pending := filepath.Join(dir, pendingDir, runFile)
	if _, err := os.Stat(pending); err == nil {
		return pending
	}
	return filepath.Join(dir, runFile)
}
