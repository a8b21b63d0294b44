// Package rescue manages the private folder that takes finished work when a
// screen ends without its user's say.
package rescue

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// Limit is the number of runs and tables that are kept. The oldest give way.
const Limit = 30

// unseenName marks that the user has yet to be told.
const unseenName = ".unseen"

// stamp starts each name, so that they sort by age. Nothing without it is ever removed.
const stamp = "2006-01-02-150405-"

var stamped = regexp.MustCompile(`^\d{4}-\d\d-\d\d-\d{6}-`)

// Dir returns the folder, which follows the XDG Base Directory Specification and may not exist.
func Dir() (string, error) {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "lyapscope", "recovered"), nil
}

// Keep has write fill a new folder, named after the time and name.
func Keep(name string, write func(dir string) error) error {
	root, err := Dir()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(root, 0o700); err != nil {
		return err
	}
	base := filepath.Join(root, time.Now().Format(stamp)+name)
	dir := base
	for n := 2; ; n++ {
		if err = os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
			break
		}
		dir = fmt.Sprintf("%s-%d", base, n)
	}
	if err != nil {
		return err
	}
	if err := write(dir); err != nil {
		return errors.Join(err, os.RemoveAll(dir))
	}
	err = os.WriteFile(filepath.Join(root, unseenName), nil, 0o600)
	kept := List()
	for _, old := range kept[:max(0, len(kept)-Limit)] {
		if old != dir { // The clock may have been set back.
			err = errors.Join(err, os.RemoveAll(old))
		}
	}
	return err
}

// List returns the folders that were kept, oldest first.
func List() (dirs []string) {
	root, err := Dir()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(root) // What cannot be read cannot be offered.
	for _, e := range entries {
		if e.IsDir() && stamped.MatchString(e.Name()) {
			dirs = append(dirs, filepath.Join(root, e.Name()))
		}
	}
	return dirs
}

// Announce reports, once, that work has been kept since it was last called.
func Announce() bool {
	root, err := Dir()
	return err == nil && os.Remove(filepath.Join(root, unseenName)) == nil && len(List()) > 0
}
