package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// folder is a run's directory, locked against other writers. No name or link
// leads out of its root.
type folder struct {
	path   string
	root   *os.Root
	handle *os.File
}

// lock opens a folder, and completes any write that was cut short there.
func lock(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	handle, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	f := &folder{dir, root, handle}
	// Any other error is from a network file system that has no such locks.
	if errors.Is(syscall.Flock(int(handle.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		err = fmt.Errorf("another lyapscope is writing to %s", dir)
	} else {
		err = f.settle()
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) close() { _ = errors.Join(f.handle.Close(), f.root.Close()) }

func write(ctx context.Context, dir string, m manifest, files map[string][]byte, force bool) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	f, err := lock(dir)
	if err != nil {
		return err
	}
	defer f.close()
	if err := f.admit(m, force); err != nil {
		return err
	}
	if err := f.commit(ctx, m, files); err != nil {
		return errors.Join(fmt.Errorf("nothing was saved in %s: %w", dir, err), f.root.RemoveAll(stagingDir))
	}
	return f.settle()
}

// commit puts every file on the disk, and then makes them the folder's run by one rename.
func (f *folder) commit(ctx context.Context, m manifest, files map[string][]byte) error {
	if err := f.root.RemoveAll(stagingDir); err != nil {
		return err
	}
	for name, content := range files {
		if err := errors.Join(ctx.Err(), f.stage(name, content)); err != nil {
			return err
		}
	}
	listing, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	if err := f.stage(manifestFile, append(listing, '\n')); err != nil {
		return err
	}
	return f.root.Rename(stagingDir, pendingDir)
}

func (f *folder) stage(name string, content []byte) error {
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

// settle moves a committed run's files into place, and drops those that only
// the run before had. It may be cut short and repeated.
func (f *folder) settle() error {
	next, err := f.manifest(pendingDir)
	if err != nil {
		return err
	}
	if next.Files != nil {
		old, err := f.manifest(".")
		if err != nil {
			return err
		}
		for _, name := range old.names() {
			if _, kept := next.Files[name]; !kept {
				if err := unlessAbsent(f.root.Remove(name)); err != nil {
					return err
				}
			}
		}
		for _, name := range append(next.names(), manifestFile) {
			if err := f.root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
				return err
			}
			if err := unlessAbsent(f.root.Rename(filepath.Join(pendingDir, name), name)); err != nil {
				return err
			}
		}
	}
	if _, err := f.root.Lstat(pendingDir); err != nil {
		return unlessAbsent(err)
	}
	return f.root.RemoveAll(pendingDir)
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
