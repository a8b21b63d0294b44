package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"lyapscope/analysis"
	"lyapscope/data/version"
)

// manifest tells a saved run's files from the user's, and one run from another.
type manifest struct {
	// Origin digests what is known of a run before the fit, and Series the data that it was given.
	Origin string `json:"origin"`
	Series string `json:"series"`
	// Files has the SHA-256 of each file, by its path.
	Files map[string]string `json:"files"`
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func originKey(o analysis.Origin) string {
	return digest(fmt.Appendf(nil, "%q %q %q", cmp.Or(o.Program, version.String()), o.Hash, o.Command))
}

func newManifest(r *analysis.Result, files map[string][]byte) manifest {
	s := r.Data.Series
	m := manifest{Origin: originKey(r.Origin), Series: digest(fmt.Append(nil, s.Group, s.State, s.Covariates, s.Births)), Files: map[string]string{}}
	for name, content := range files {
		m.Files[name] = digest(content)
	}
	return m
}

func (m manifest) names() []string { return slices.Sorted(maps.Keys(m.Files)) }

// manifest reads the one in a subfolder. It lists nothing if there is none, or it is not ours.
func (f *folder) manifest(sub string) (manifest, error) {
	text, err := f.root.ReadFile(filepath.Join(sub, manifestFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return manifest{}, err
	}
	var m manifest
	if ours := json.Unmarshal(text, &m) == nil && m.Files[runFile] != ""; !ours {
		m = manifest{}
	}
	return m, nil
}

// admit says why the next run may not be written here, or is nil. Before the
// fit, only its Origin is known.
func (f *folder) admit(next manifest, force bool) error {
	old, err := f.manifest(".")
	if err != nil {
		return err
	}
	if !force {
		if err := f.unasked(old, next); err != nil {
			return err
		}
	}
	if old.Files != nil {
		old.Files[manifestFile] = ""
	}
	for _, name := range append(next.names(), runFile, manifestFile) {
		_, own := old.Files[name]
		switch info, err := f.root.Lstat(name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("cannot write in %s: %w", f.path, err)
		case !own || !info.Mode().IsRegular():
			return fmt.Errorf("%s is in the way, and is not a saved run's file, so it is never replaced: move it, or choose another folder", filepath.Join(f.path, name))
		}
	}
	return nil
}

// unasked allows an empty folder, and the same run if its files are as it left them.
func (f *folder) unasked(old, next manifest) error {
	if old.Files == nil {
		entries, err := fs.ReadDir(f.root.FS(), ".")
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != stagingDir }) {
			return fmt.Errorf("%s is not empty: choose another folder, or add --force to save the run beside what is there", f.path)
		}
		return err
	}
	if old.Origin != next.Origin || next.Series != "" && old.Series != next.Series {
		return fmt.Errorf("%s holds a different run (other data, settings or program version): choose another folder, or add --force to replace it", f.path)
	}
	for _, name := range old.names() {
		content, err := f.root.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if digest(content) != old.Files[name] {
			return fmt.Errorf("%s has changed since it was saved: choose another folder, or add --force to replace it", filepath.Join(f.path, name))
		}
	}
	return nil
}
