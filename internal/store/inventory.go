package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lyapscope/data"
)

// Kind is a kind of output. Its value names the file of its inventory, so one
// kind never takes another's files for its own.
type Kind string

// The kinds of output.
const (
	KindRun    Kind = "lyapscope-files.json"
	KindBatch  Kind = ".lyapscope-batch.json"
	KindReport Kind = ".lyapscope-report.json"
)

// laterReport is the kind of a command's report, in a folder that has another's.
func laterReport(command string) Kind { return Kind(hiddenPrefix + "report-" + command + ".json") }

// kinds lists those that may have an inventory in a subfolder.
func (f *Folder) kinds(sub string) []Kind {
	all := []Kind{KindRun, KindBatch, KindReport}
	later, _ := fs.Glob(f.root.FS(), filepath.Join(sub, string(laterReport("*")))) // The pattern is sound.
	for _, name := range later {
		all = append(all, Kind(filepath.Base(name)))
	}
	return all
}

// Digest identifies the data of some series.
func Digest(series ...data.Series) string {
	sum := sha256.New()
	for _, s := range series {
		fmt.Fprint(sum, s.Group, s.State, s.Covariates, s.Births)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Claim describes the output that is to go in a folder.
type Claim struct {
	Kind Kind
	// Origin digests what is known of the work before it starts, and Series, if
	// known, the data that it was given.
	Origin, Series string
	// Inputs are what it reads, and so may not replace.
	Inputs []Input
	// Force lets it replace different work of its kind, or go beside other files.
	Force bool
	// Needs are names that it will write, and Inherits those that the work it
	// replaces may have written without a digest.
	Needs, Inherits []string
}

// inventory tells our files from the user's, and one piece of work from another.
type inventory struct {
	Origin string `json:"origin"`
	Series string `json:"series"`
	// Files has the SHA-256 of each file, by its path.
	Files map[string]string `json:"files"`
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func (inv inventory) names() []string { return slices.Sorted(maps.Keys(inv.Files)) }

func (inv inventory) encode() []byte {
	text, _ := json.MarshalIndent(inv, "", " ") // Strings always encode.
	return append(text, '\n')
}

// inventory reads the one in a subfolder. It lists nothing if there is none, or it is not ours.
func (f *Folder) inventory(sub string, kind Kind) (inv inventory, err error) {
	text, err := f.root.ReadFile(filepath.Join(sub, string(kind)))
	if json.Unmarshal(text, &inv) != nil || len(inv.Files) == 0 {
		inv = inventory{Files: map[string]string{}}
	}
	return inv, unlessAbsent(err)
}

// intact reports whether a name is that of a plain file with the digest.
func (f *Folder) intact(name, sum string) bool {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, err := f.root.ReadFile(name)
	return err == nil && digest(content) == sum
}

// Admit says why the claim's output may not be written here, or is nil.
func (f *Folder) Admit(c Claim) error {
	old, err := f.inventory(".", c.Kind)
	switch {
	case err != nil:
		return err
	case c.Kind == KindRun && f.Has(BatchFile):
		return fmt.Errorf("%s holds a batch, and cannot hold a single run too: choose another folder", f.dir)
	case c.Kind == KindBatch && f.Has(runFile):
		return fmt.Errorf("%s holds the saved run of one series, and cannot hold a batch too: choose another folder", f.dir)
	case !c.Force:
		if err := f.admitUnforced(old, c); err != nil {
			return err
		}
	}
	for _, name := range old.names() {
		if slices.ContainsFunc(c.Inputs, func(in Input) bool { return f.isInput(name, old.Files[name], in) }) {
			return fmt.Errorf("%s is the input, and would be replaced: choose another folder", filepath.Join(f.dir, name))
		}
	}
	if len(old.Files) == 0 {
		c.Needs = append(slices.Clip(c.Needs), string(c.Kind))
	}
	for _, name := range c.Needs {
		if _, err := f.root.Lstat(name); unlessAbsent(err) != nil {
			return fmt.Errorf("cannot write in %s: %w", f.dir, err)
		} else if err == nil && old.Files[name] == "" && !slices.Contains(c.Inherits, name) {
			return fmt.Errorf("%s is in the way, and is not from the work being replaced: move it, or choose another folder", filepath.Join(f.dir, name))
		}
	}
	return nil
}

// isInput knows the standard input by its content.
func (f *Folder) isInput(name, sum string, in Input) bool {
	ours, errOurs := f.root.Stat(name)
	theirs, err := os.Stat(in.Name)
	return errOurs == nil && (err == nil && os.SameFile(ours, theirs) || in.Name == "-" && in.Hash == sum)
}

// admitUnforced allows an empty folder, one with other work on the same series, and the same work if its files are as it left them.
func (f *Folder) admitUnforced(old inventory, c Claim) error {
	if len(old.Files)+len(c.Inherits) == 0 {
		for _, kind := range f.kinds(".") {
			if other, _ := f.inventory(".", kind); c.Series != "" && other.Series == c.Series {
				return nil
			}
		}
		entries, err := fs.ReadDir(f.root.FS(), ".")
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), hiddenPrefix) {
				return fmt.Errorf("%s is not empty (it has %s): choose another folder, or add --force to write beside what is there", f.dir, entry.Name())
			}
		}
		return err
	}
	if old.Origin != c.Origin || c.Series != "" && old.Series != c.Series {
		return fmt.Errorf("%s holds a different run (other data, settings or program version): choose another folder, or add --force to replace it", f.dir)
	}
	for _, name := range old.names() {
		if f.Has(name) && !f.intact(name, old.Files[name]) {
			return fmt.Errorf("%s has changed since it was saved: choose another folder, or add --force to keep it as %s", filepath.Join(f.dir, name), filepath.Base(f.keptName(name)))
		}
	}
	return nil
}
