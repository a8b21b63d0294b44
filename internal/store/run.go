package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
	"lyapscope/data"
	"lyapscope/data/version"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

const runFile = "run.json.gz"

// Run is what a saved run's folder keeps.
type Run struct {
	// Result is finished, and has its Origin filled in.
	Result *analysis.Result
	// Extra are exported beside the result's own figures and tables.
	Extra report.Attachments
	Style export.Style
	// Bare leaves out the tables and figures, which is quick.
	Bare bool
	// Force allows the files of another saved run to be replaced.
	Force bool
}

// RunClaim is the claim of a run that has yet to be fitted.
func RunClaim(o analysis.Origin, s data.Series, force bool) Claim {
	origin := digest(fmt.Appendf(nil, "%q %q %q", cmp.Or(o.Program, version.String()), o.Hash, o.Command))
	return Claim{Kind: KindRun, Origin: origin, Series: Digest(s), Inputs: []Input{{Name: o.Source, Hash: o.Hash}}, Force: force, Needs: []string{runFile}}
}

// Write locks dir, and saves a run there.
func Write(ctx context.Context, dir string, run Run) error {
	f, err := Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Save(ctx, run)
}

// Save writes a run, with its tables and figures.
func (f *Folder) Save(ctx context.Context, run Run) error {
	r := run.Result
	c := RunClaim(r.Origin, r.Data.Series, run.Force)
	err := f.Admit(c)
	files := map[string][]byte{}
	if err == nil && !run.Bare {
		files, err = export.Files(ctx, r, r.Origin.Command, run.Extra, run.Style)
	}
	if err != nil {
		return err
	}
	if files[runFile], err = saved.Save(r); err != nil {
		return err
	}
	return f.Replace(ctx, c, files)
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
		return nil, fmt.Errorf("%s holds no saved run: name a data file, or a folder that fit --out wrote", dir)
	} else if err != nil {
		return nil, err
	}
	r, err := saved.Open(record)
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
