package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"lyapscope/data/version"
	"lyapscope/internal/batch"
	"lyapscope/internal/export"
)

const originName = "origin.json"

// bundle is the --out folder of a cross-check or a comparison. Its origin file
// tells one run from another, and a run's files from the user's.
type bundle struct {
	output
	origin origin
}

type origin struct {
	Command string            `json:"command"`
	Program string            `json:"program"`
	Flags   map[string]string `json:"flags"`
	Inputs  []batch.Input     `json:"inputs"`
	Files   []string          `json:"files"`
}

// reserve checks the folder before the work starts. Without --out the bundle is nil.
func (o *output) reserve(cmd *cobra.Command, inputs []batch.Input) (*bundle, error) {
	if o.dir == "" {
		return nil, nil
	}
	b := &bundle{*o, origin{Command: cmd.Name(), Program: version.String(), Flags: decisiveFlags(cmd), Inputs: inputs}}
	if err := os.MkdirAll(o.dir, 0o777); err != nil {
		return nil, err
	}
	_, err := b.admit()
	return b, err
}

// admit returns the files of the run that is there, if this one may follow it.
func (b *bundle) admit() (owned []string, err error) {
	text, err := os.ReadFile(filepath.Join(b.dir, originName))
	if errors.Is(err, fs.ErrNotExist) {
		entries, err := os.ReadDir(b.dir)
		if len(entries) > 0 && !b.force {
			return nil, fmt.Errorf("%s is not empty: choose another --out, or add --force to write beside what is there", b.dir)
		}
		return nil, err
	} else if err != nil {
		return nil, err
	}
	var old origin
	if json.Unmarshal(text, &old) != nil || old.Program == "" {
		return nil, b.inTheWay(originName)
	}
	owned, old.Files = old.Files, nil
	if !b.force && !reflect.DeepEqual(old, b.origin) {
		return nil, fmt.Errorf("%s holds a different run (other data, settings or program version): choose another --out, or add --force to replace it", b.dir)
	}
	return owned, nil
}

func (b *bundle) inTheWay(name string) error {
	return fmt.Errorf("%s is in the way, and is not a run's file: move it, or choose another --out", filepath.Join(b.dir, name))
}

// write adds the files that the folder lacks. Only force replaces those of an earlier run.
func (b *bundle) write(ctx context.Context, object []byte, charts []export.Chart) error {
	files, err := export.Render(ctx, charts)
	if err != nil {
		return err
	}
	files[b.origin.Command+".json"] = object
	owned, err := b.admit()
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(b.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	exists := func(name string) bool { _, err := root.Lstat(name); return err == nil }
	next := b.origin
	next.Files = slices.Sorted(maps.Keys(files))
	for _, name := range next.Files {
		if exists(name) && !slices.Contains(owned, name) {
			return b.inTheWay(name)
		}
	}
	for _, name := range owned {
		if b.force && exists(name) {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	listing, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	// The origin goes first, so that the same command can complete a write that was cut short.
	err = renameio.WriteFile(filepath.Join(b.dir, originName), append(listing, '\n'), 0o666)
	for _, name := range next.Files {
		if err == nil && !exists(name) {
			if err = root.MkdirAll(filepath.Dir(name), 0o777); err == nil {
				err = renameio.WriteFile(filepath.Join(b.dir, name), files[name], 0o666)
			}
		}
	}
	return err
}
