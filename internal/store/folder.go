// Package store is the one writer of output folders: saved runs, batches and
// the reports of cross-checks. A folder has one writer at a time. A file is
// removed or replaced only if a checksum shows it to be as the program wrote
// it; one that was edited is kept under another name. docs/reference/files.md has the rule.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// BatchFile is the file that marks a folder as a batch's.
const BatchFile = "batch.json"

const (
	hiddenPrefix = ".lyapscope-"
	// Files are written in stagingDir. A set of them takes effect when that is renamed to pendingDir.
	stagingDir = hiddenPrefix + "staging"
	pendingDir = hiddenPrefix + "pending"
)

// Folder is a directory that this process alone may write. No name or link leads out of it.
type Folder struct {
	dir  string
	root *os.Root
	lock *lock
	// created says that Lock made the directory.
	created bool
}

// Lock makes dir if need be, locks it, and completes any write that was cut short there.
func Lock(ctx context.Context, dir string) (*Folder, error) {
	_, absent := os.Lstat(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, root: root, created: absent != nil}
	if f.lock, err = acquire(ctx, root); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write in %s: %w", dir, err), root.Close())
	}
	if f.created {
		err = syncDir(os.Open(filepath.Join(dir, "..")))
	}
	if err = errors.Join(err, f.settle(), root.RemoveAll(stagingDir)); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close lets another process write. It cannot lose anything, since each write was durable.
func (f *Folder) Close() {
	if f.lock.held() == nil {
		_ = f.root.RemoveAll(stagingDir)
	}
	f.lock.release()
	_ = f.root.Close()
	if f.created {
		_ = os.Remove(f.dir) // It goes only if it is still empty.
	}
}

// Has reports whether anything has the name.
func (f *Folder) Has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// Replace puts files in place of the earlier output of their kind, if Admit allows.
// After a failure or a kill the folder has the old output or the new one.
func (f *Folder) Replace(ctx context.Context, c Claim, files map[string][]byte) error {
	c.Needs = slices.AppendSeq(slices.Clip(c.Needs), maps.Keys(files))
	if err := f.Admit(c); err != nil {
		return err
	}
	if err := f.commit(ctx, c, files); err != nil {
		return fmt.Errorf("nothing was saved in %s: %w", f.dir, err)
	}
	return f.settle()
}

// commit puts every file on the disk, and then makes them the folder's output by one rename.
func (f *Folder) commit(ctx context.Context, c Claim, files map[string][]byte) error {
	old, err := f.inventory(".", c.Kind)
	if err := errors.Join(err, f.lock.held(), ctx.Err()); err != nil {
		return err
	}
	if err := f.root.RemoveAll(stagingDir); err != nil {
		return err
	}
	next := inventory{c.Origin, c.Series, map[string]string{}}
	for name, content := range files {
		if err := errors.Join(ctx.Err(), f.stage(name, content)); err != nil {
			return err
		}
		next.Files[name] = digest(content)
	}
	if err := errors.Join(f.stage(string(c.Kind), next.encode()), f.syncDirs(stagingDir, next.names())); err != nil {
		return err
	}
	for _, name := range c.Inherits {
		if old.Files[name] == "" && next.Files[name] == "" {
			if err := f.Retire(name, false); err != nil {
				return err
			}
		}
	}
	return errors.Join(f.rename(stagingDir, pendingDir), f.syncDirs(".", nil))
}

// settle moves a committed output into place, and retires the one before. It may be cut short and repeated.
func (f *Folder) settle() error {
	for _, kind := range f.kinds(pendingDir) {
		next, err := f.inventory(pendingDir, kind)
		if err != nil {
			return err
		} else if len(next.Files) == 0 {
			continue
		}
		old, err := f.inventory(".", kind)
		if err != nil {
			return err
		}
		names := slices.Compact(slices.Sorted(slices.Values(append(old.names(), next.names()...))))
		for _, name := range names {
			pending := filepath.Join(pendingDir, name)
			if next.Files[name] == "" {
				err = f.Retire(name, f.intact(name, old.Files[name]))
			} else if f.Has(pending) {
				err = f.install(pending, name, f.intact(name, old.Files[name]))
			}
			if err != nil {
				return err
			}
		}
		if err := f.syncDirs(".", names); err != nil {
			return err
		}
		if err := errors.Join(f.rename(filepath.Join(pendingDir, string(kind)), string(kind)), f.syncDirs(".", nil)); err != nil {
			return err
		}
	}
	return f.root.RemoveAll(pendingDir)
}

// Extend adds to an output those of the files whose names are free.
func (f *Folder) Extend(kind Kind, files map[string][]byte) error {
	inv, err := f.inventory(".", kind)
	for name, content := range files {
		if err == nil && !f.Has(name) {
			inv.Files[name] = digest(content)
			if err = f.put(string(kind), inv.encode(), true); err == nil {
				err = f.Put(name, content)
			}
		}
	}
	return err
}

// Put returns once a file is on the disk, and keeps any that had its name. The
// file is in no inventory. Put may be called from several goroutines.
func (f *Folder) Put(name string, content []byte) error { return f.put(name, content, false) }

func (f *Folder) put(name string, content []byte, overwrite bool) error {
	staged := rand.Text()
	if err := f.stage(staged, content); err != nil {
		return err
	}
	if err := f.install(filepath.Join(stagingDir, staged), name, overwrite); err != nil {
		return err
	}
	return f.syncDirs(".", []string{name})
}

// Retire frees a name. Its file is removed if it is intact, and otherwise kept under another name.
func (f *Folder) Retire(name string, intact bool) error {
	if err := f.lock.held(); err != nil || !f.Has(name) {
		return err
	} else if intact {
		return f.root.Remove(name)
	}
	return f.rename(name, f.keptName(name))
}

// keptName turns results.csv into results.kept.csv, or the first of results.kept-2.csv … that is free.
func (f *Folder) keptName(name string) string {
	ext := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ext) + ".kept"
	kept := stem + ext
	for n := 2; f.Has(kept); n++ {
		kept = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return kept
}

func (f *Folder) stage(name string, content []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the name %q leads out of the folder", name)
	}
	path := filepath.Join(stagingDir, name)
	if err := f.root.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := f.root.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

func (f *Folder) install(from, name string, overwrite bool) error {
	if !overwrite {
		if err := f.Retire(name, false); err != nil {
			return err
		}
	}
	if err := f.root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return f.rename(from, name)
}

func (f *Folder) rename(from, to string) error {
	if err := f.lock.held(); err != nil {
		return err
	}
	return f.root.Rename(from, to)
}

// syncDirs makes renames outlast a power cut, in a subfolder and in the folders of its named files.
func (f *Folder) syncDirs(sub string, names []string) (err error) {
	dirs := map[string]bool{sub: true}
	for _, name := range names {
		dirs[filepath.Join(sub, filepath.Dir(name))] = true
	}
	for dir := range dirs {
		err = errors.Join(err, syncDir(f.root.Open(dir)))
	}
	return err
}

// syncDir passes over a directory that cannot be read, or whose file system cannot sync one.
func syncDir(dir *os.File, err error) error {
	if err == nil {
		defer dir.Close()
		err = dir.Sync()
	}
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return unlessAbsent(err)
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
