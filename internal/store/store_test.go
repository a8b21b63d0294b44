package store

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
)

// contents returns every file under dir.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, dir, saying string, attempt func() error) {
	t.Helper()
	before := contents(t, dir)
	if err := attempt(); err == nil || !strings.Contains(err.Error(), saying) {
		t.Errorf("got %v, want an error that says %q", err, saying)
	}
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("a refused write changed the folder")
	}
}

// bundle is a quick run with the given seed, and stand-ins for its exported files.
func bundle(t *testing.T, seed uint64, names ...string) (Claim, map[string][]byte) {
	r := fit(t, seriesOf(ricker(9, 0, 1)), analysis.Settings{Seed: seed})
	files := map[string][]byte{runFile: must(saved.Save(r))}
	for _, name := range names {
		files[name] = []byte(r.Origin.Command)
	}
	return RunClaim(r.Origin, r.Data.Series, false), files
}

func locked(dir string, do func(*Folder) error) error {
	f, err := Lock(context.Background(), dir)
	if err != nil {
		return err
	}
	defer f.Close()
	return do(f)
}

func write(ctx context.Context, dir string, c Claim, files map[string][]byte, force bool) error {
	c.Force = force
	return locked(dir, func(f *Folder) error { return f.Replace(ctx, c, files) })
}

func put(t *testing.T, dir string, force bool, seed uint64, names ...string) error {
	m, files := bundle(t, seed, names...)
	return write(t.Context(), dir, m, files, force)
}

func TestOnlyTheSameRunIsWrittenAgainUnasked(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "run")
	r := fit(t, seriesOf(ricker(9, 0, 1)), analysis.Settings{})
	check(t, Write(t.Context(), dir, Run{Result: r}))
	check(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600))
	check(t, Write(t.Context(), dir, Run{Result: must(Open(dir))}))
	otherData := fit(t, seriesOf(ricker(9, 0, 2)), analysis.Settings{})
	refused(t, dir, "--force", func() error { return Write(t.Context(), dir, Run{Result: otherData}) })
	otherSeed := fit(t, r.Data.Series, analysis.Settings{Seed: 2})
	refused(t, dir, "--force", func() error {
		return locked(dir, func(f *Folder) error { return f.Admit(RunClaim(otherSeed.Origin, otherSeed.Data.Series, false)) })
	})
	check(t, Write(t.Context(), dir, Run{Result: otherSeed, Force: true}))
	if must(Open(dir)).Settings.Seed != 2 || contents(t, dir)["notes.txt"] != "mine" {
		t.Error("--force did not replace the run, and only the run")
	}
}

func TestAUsersFilesAreNeverReplaced(t *testing.T) {
	for _, name := range []string{"a.csv", "figures", runFile, string(KindRun)} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600))
		refused(t, dir, "--force", func() error { return put(t, dir, false, 1, "a.csv", "figures/a.svg") })
		refused(t, dir, name, func() error { return put(t, dir, true, 1, "a.csv", "figures/a.svg") })
	}
	dir := t.TempDir()
	check(t, put(t, dir, false, 1, "methods.txt"))
	check(t, os.WriteFile(filepath.Join(dir, "methods.txt"), []byte("edited"), 0o600))
	refused(t, dir, "has changed", func() error { return put(t, dir, false, 1, "methods.txt") })
	check(t, put(t, dir, true, 2, "methods.txt"))
	check(t, os.WriteFile(filepath.Join(dir, "methods.txt"), []byte("again"), 0o600))
	check(t, put(t, dir, true, 3))
	if got := contents(t, dir); got["methods.kept.txt"] != "edited" || got["methods.kept-2.txt"] != "again" || len(got) != 4 {
		t.Errorf("--force left %q", slices.Sorted(maps.Keys(got)))
	}
}

func TestNothingIsWrittenOutsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "run")
	check(t, os.Mkdir(dir, 0o700))
	check(t, os.Symlink("..", filepath.Join(dir, "link")))
	for _, name := range []string{"../a", "b/../../a", filepath.Join(outer, "a"), "link/a"} {
		refused(t, outer, dir, func() error { return put(t, dir, true, 1, name) })
	}
}

func TestAWriteThatIsCutShortLeavesAWholeRun(t *testing.T) {
	dir, whole := t.TempDir(), t.TempDir()
	check(t, put(t, dir, false, 1, "a.csv", "old.csv"))
	m, files := bundle(t, 2, "a.csv", "figures/new.svg")
	check(t, write(t.Context(), whole, m, files, false))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	refused(t, dir, "nothing was saved", func() error { return write(ended, dir, m, files, true) })

	f := must(Lock(context.Background(), dir))
	check(t, f.stage(runFile, files[runFile][:20]))
	if must(Open(dir)).Settings.Seed != 1 {
		t.Error("before the commit, the old run should open")
	}
	refused(t, dir, "another lyapscope", func() error { return put(t, dir, true, 3) })
	check(t, f.commit(t.Context(), m, files))
	check(t, f.root.Rename(filepath.Join(pendingDir, "a.csv"), "a.csv"))
	f.Close()
	if must(Open(dir)).Settings.Seed != 2 {
		t.Error("after the commit, the new run should open")
	}
	check(t, write(t.Context(), dir, m, files, false))
	if got, want := contents(t, dir), contents(t, whole); !maps.Equal(got, want) {
		t.Errorf("the next write left %q, want %q", got, want)
	}
}
