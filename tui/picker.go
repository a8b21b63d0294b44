package tui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/internal/batch"
	"lyapscope/internal/layout"
	"lyapscope/internal/store"
	"lyapscope/internal/style"
)

// filePicker offers the contents of a folder and, to open, the built-in examples.
type filePicker struct {
	list
	title, folder string
	entries       []pickerEntry
	// editor is set while a name or a path is being typed.
	editor *textinput.Model
	// chosen, if set, gets the file, which is then not opened.
	chosen func(m *model, path string) tea.Cmd
}

type pickerEntry struct {
	name, about, source string
	folder, table       bool
}

// tableExtensions are those of the files that are listed first.
var tableExtensions = []string{".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".gz"}

func newFilePicker(folder string) *filePicker {
	p := &filePicker{title: "Open"}
	p.enter(folder)
	return p
}

func (p *filePicker) enter(folder string) {
	p.folder, p.editor = folder, nil
	p.show(folder)
}

func (p *filePicker) show(folder string) {
	p.list = list{}
	if p.entries, p.problem = folderEntries(folder); folder != "." || p.chosen != nil {
		return
	}
	first := recoveredEntries()
	for _, e := range example.All() {
		first = append(first, pickerEntry{name: "example:" + e.Name, about: e.About, source: "example:" + e.Name})
	}
	p.entries = append(first, p.entries...)
}

// folderEntries lists tables, then folders, then other files.
func folderEntries(folder string) ([]pickerEntry, error) {
	files, err := os.ReadDir(folder)
	folders := []pickerEntry{{name: "../", source: filepath.Join(folder, ".."), folder: true}}
	var tables, others []pickerEntry
	for _, file := range files {
		e := pickerEntry{name: file.Name(), source: filepath.Join(folder, file.Name())}
		if strings.HasPrefix(e.source, "example:") || e.source == "-" {
			e.source = "./" + e.source
		}
		info, err := os.Stat(e.source) // A link counts as what it leads to.
		switch {
		case err != nil || strings.HasPrefix(e.name, "."):
		case info.IsDir():
			folders = append(folders, pickerEntry{name: e.name + "/", source: e.source, folder: true})
		case !info.Mode().IsRegular():
		case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(e.name))):
			e.table = true
			tables = append(tables, e)
		default:
			others = append(others, e)
		}
	}
	return slices.Concat(tables, folders, others), err
}

func (p *filePicker) mode() mode {
	if p.editor != nil {
		return inSearch
	}
	return inPicker
}

// typed lists the folder that the text leads to, narrowed by what follows its last slash.
func (p *filePicker) typed(msg tea.Msg) {
	if p.editor == nil || !retype(p.editor, msg) {
		return
	}
	folder, query := filepath.Split(p.editor.Value())
	if rest, fromHome := strings.CutPrefix(folder, "~/"); fromHome {
		home, _ := os.UserHomeDir()
		folder = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(p.folder, folder)
	}
	p.show(folder)
	query = strings.ToLower(query)
	p.entries = slices.DeleteFunc(p.entries, func(e pickerEntry) bool { return !hasWords(e.name, query) })
	// A name typed in full wins over those that hold it.
	p.cursor = max(0, slices.IndexFunc(p.entries, func(e pickerEntry) bool { return strings.EqualFold(strings.TrimSuffix(e.name, "/"), query) }))
}

// move takes left to the parent folder, and right into the entry.
func (p *filePicker) move(m *model, right, down int) tea.Cmd {
	switch {
	case right < 0:
		p.enter(filepath.Join(p.folder, ".."))
	case right > 0 && p.entries[p.cursor].folder:
		p.enter(p.entries[p.cursor].source)
	case right > 0:
		return p.accept(m)
	default:
		p.step(down, len(p.entries))
	}
	return nil
}

// accept opens the folder of a saved run or batch, and lists any other.
func (p *filePicker) accept(m *model) tea.Cmd {
	if len(p.entries) == 0 {
		return nil
	}
	e := p.entries[p.cursor]
	switch saved := e.folder && e.name != "../" && (store.Holds(e.source) || batch.Is(e.source)); {
	case e.folder && (!saved || p.chosen != nil):
		p.enter(e.source)
		return nil
	case p.chosen != nil:
		m.dismiss(p)
		return p.chosen(m, e.source)
	}
	p.problem = nil
	ctx, load := m.ctx, loader(m.load, e.source)
	return m.begin(opening{name: e.name}, func() opened { return read(ctx, load) })
}

func (p *filePicker) draw(_ *model, w, h int) string {
	w = min(w, pickerWidth)
	hint := "Choose a table (CSV, text or Excel). / finds a name or takes a path, and ← goes up a folder."
	if p.editor != nil {
		p.header = searchLine(p.editor, "part of a name, or a path", w)
	}
	if len(p.entries) == 0 {
		hint = "Nothing matches."
	}
	where, _ := filepath.Abs(p.folder)
	where = data.Printable(cmp.Or(where, p.folder))
	return p.box(p.title+" "+shortened(where, min(layout.Width(where), w-24)), len(p.entries), func(i int) string {
		name := data.Printable(p.entries[i].name)
		return p.name(i, layout.Left(name, max(18, layout.Width(name)+2))) + style.Muted.Render(p.entries[i].about)
	}, hint, w, min(h, 40))
}
