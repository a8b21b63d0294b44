package store

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"lyapscope/data"
	"lyapscope/data/version"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

const originFile = "origin.json"

// Input identifies a file, an example or a system.
type Input struct {
	Name string `json:"name"`
	// Hash is of the file's content, and Births of the births, which may come
	// from another file. Hash is empty if there was nothing to read.
	Hash   string `json:"sha256,omitempty"`
	Births string `json:"births_sha256,omitempty"`
}

// Origin says what made a report. The store fills in Program and Files.
type Origin struct {
	Command string            `json:"command"`
	Program string            `json:"program"`
	Flags   map[string]string `json:"flags"`
	Inputs  []Input           `json:"inputs"`
	Files   []string          `json:"files"`
}

// Report is the locked folder of a cross-check or a comparison.
type Report struct {
	folder *Folder
	origin Origin
	// listing is the file of the origin.
	listing string
	claim   Claim
}

// ReserveReport locks and checks dir before the work on some series starts.
func ReserveReport(ctx context.Context, dir string, o Origin, series []data.Series, force bool) (*Report, error) {
	f, err := Lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	o.Program = version.String()
	c, listing := Claim{Kind: KindReport, Origin: digest(fmt.Appendf(nil, "%q", o)), Series: Digest(series...), Inputs: o.Inputs, Force: force}, originFile
	var old Origin
	text, _ := f.root.ReadFile(originFile) // Without one, this is the first report.
	if first := json.Unmarshal(text, &old) == nil && old.Program != ""; first && old.Command == o.Command {
		c.Inherits = slices.Concat(old.Files, []string{originFile})
	} else if first || f.Has(string(laterReport(o.Command))) {
		c.Kind, listing = laterReport(o.Command), o.Command+"-"+originFile
	}
	c.Needs = []string{listing, o.Command + ".json"}
	if err := f.Admit(c); err != nil {
		f.Close()
		return nil, err
	}
	return &Report{f, o, listing, c}, nil
}

// Write saves the command's JSON, figures and tables.
func (r *Report) Write(ctx context.Context, object []byte, attached report.Attachments, style export.Style) error {
	files, err := export.Render(ctx, attached, style)
	if err != nil {
		return err
	}
	files[r.origin.Command+".json"] = object
	r.origin.Files = slices.Sorted(maps.Keys(files))
	listing, err := json.MarshalIndent(r.origin, "", "  ")
	if err != nil {
		return err
	}
	files[r.listing] = append(listing, '\n')
	if err := r.folder.Replace(ctx, r.claim, files); err != nil {
		return err
	}
	return r.folder.root.RemoveAll(r.parts())
}

// parts is the folder that holds the finished parts of a report, until that is whole.
func (r *Report) parts() string { return hiddenPrefix + "parts-" + r.origin.Command }

// Parts are those of one series of a report. Their names have its origin, so other work never takes them up.
type Parts struct {
	folder *Folder
	prefix string
}

// Parts returns those of a group.
func (r *Report) Parts(group string) Parts {
	return Parts{r.folder, filepath.Join(r.parts(), digest([]byte(r.claim.Origin+group)))}
}

// Get returns nil for a part that is not there.
func (p Parts) Get(i int) []byte {
	content, _ := p.folder.root.ReadFile(fmt.Sprint(p.prefix, "-", i)) // It will be worked out again.
	return content
}

// Put returns once a part is on the disk.
func (p Parts) Put(i int, content []byte) error {
	return p.folder.put(fmt.Sprint(p.prefix, "-", i), content, true)
}

// Close unlocks the folder.
func (r *Report) Close() { r.folder.Close() }

// WriteNew adds files to dir, unless any of their names is taken.
func WriteNew(ctx context.Context, dir string, files map[string][]byte) error {
	f, err := Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer f.Close()
	names := slices.Sorted(maps.Keys(files))
	if i := slices.IndexFunc(names, f.Has); i >= 0 {
		return fmt.Errorf("%s is there already: choose another folder", filepath.Join(dir, names[i]))
	}
	for _, name := range names {
		if err := f.Put(name, files[name]); err != nil {
			return err
		}
	}
	return nil
}
