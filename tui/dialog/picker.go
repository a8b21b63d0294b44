package dialog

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
	"lyapscope/internal/rescue"
	"lyapscope/internal/store"
	"lyapscope/internal/style"
)

// pickerWidth leaves room for a note beside each name.
const pickerWidth = 110

// Picker offers the contents of a folder.
type Picker struct {
	List
	// inputs adds the examples and recovered results, and takes a saved run or batch as a file.
	inputs        bool
	title, folder string
	entries       []Entry
	// editor is set while a name or a path is being typed.
	editor *textinput.Model
	chosen func(Entry) tea.Cmd
}

// Entry is a row of a Picker.
type Entry struct {
	// Source is a path or "example:NAME".
	Name, Source string

	about         string
	folder, table bool
}

// tableExtensions are those of the files that are listed first.
var tableExtensions = []string{".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".gz"}

// NewPicker gives chosen a file, and closes.
func NewPicker(title, folder string, chosen func(Entry) tea.Cmd) *Picker {
	p := &Picker{title: title, chosen: chosen}
	p.enter(folder)
	return p
}

// NewInputPicker offers all that can be analysed. It stays open, to show the
// Problem if the choice cannot be read.
func NewInputPicker(chosen func(Entry) tea.Cmd) *Picker {
	p := &Picker{title: "Open", chosen: chosen, inputs: true}
	p.enter(".")
	return p
}

func (p *Picker) enter(folder string) {
	p.folder, p.editor = folder, nil
	p.show(folder)
}

func (p *Picker) show(folder string) {
	p.List = List{}
	if p.entries, p.Problem = folderEntries(folder); folder != "." || !p.inputs {
		return
	}
	var first []Entry
	if kept := rescue.List(); len(kept) > 0 {
		first = []Entry{{Name: "recovered/", about: data.Count(len(kept), "result") + " kept when a screen was cut off", Source: filepath.Dir(kept[0]), folder: true}}
	}
	for _, e := range example.All() {
		first = append(first, Entry{Name: "example:" + e.Name, about: e.About, Source: "example:" + e.Name})
	}
	p.entries = append(first, p.entries...)
}

// folderEntries lists tables, then folders, then other files.
func folderEntries(folder string) ([]Entry, error) {
	files, err := os.ReadDir(folder)
	folders := []Entry{{Name: "../", Source: filepath.Join(folder, ".."), folder: true}}
	var tables, others []Entry
	for _, file := range files {
		e := Entry{Name: file.Name(), Source: filepath.Join(folder, file.Name())}
		if strings.HasPrefix(e.Source, "example:") || e.Source == "-" {
			e.Source = "./" + e.Source
		}
		info, err := os.Stat(e.Source) // A link counts as what it leads to.
		switch {
		case err != nil || strings.HasPrefix(e.Name, "."):
		case info.IsDir():
			folders = append(folders, Entry{Name: e.Name + "/", Source: e.Source, folder: true})
		case !info.Mode().IsRegular():
		case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(e.Name))):
			e.table = true
			tables = append(tables, e)
		default:
			others = append(others, e)
		}
	}
	return slices.Concat(tables, folders, others), err
}

// Mode implements Dialog.
func (p *Picker) Mode() Mode {
	if p.editor != nil {
		return InSearch
	}
	return InPicker
}

// search lists the folder that the text leads to, narrowed by what follows its last slash.
func (p *Picker) search() {
	folder, query := filepath.Split(p.editor.Value())
	folder, _ = expandHome(folder) // Without a home, the listing shows what is left.
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(p.folder, folder)
	}
	p.show(folder)
	query = strings.ToLower(query)
	p.entries = slices.DeleteFunc(p.entries, func(e Entry) bool { return !hasWords(e.Name, query) })
	// A name typed in full wins over those that hold it.
	p.Cursor = max(0, slices.IndexFunc(p.entries, func(e Entry) bool { return strings.EqualFold(strings.TrimSuffix(e.Name, "/"), query) }))
}

// Update implements Dialog. Left leads to the parent folder, and right into the entry.
func (p *Picker) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case Move:
		switch {
		case msg.Right == 0:
			p.Step(msg.Down, len(p.entries))
		case msg.Right < 0:
			p.enter(filepath.Join(p.folder, ".."))
		case p.entries[p.Cursor].folder:
			p.enter(p.entries[p.Cursor].Source)
		default:
			return p.accept()
		}
	case Accept:
		return p.accept()
	case Find:
		p.editor = new(NewEditor(""))
	case Cancel:
		p.enter(p.folder)
	default:
		if p.editor != nil && Retype(p.editor, msg) {
			p.search()
		}
	}
	return nil
}

func (p *Picker) accept() tea.Cmd {
	if len(p.entries) == 0 {
		return nil
	}
	e := p.entries[p.Cursor]
	if e.folder && (!p.inputs || e.Name == "../" || !store.Holds(e.Source) && !batch.Is(e.Source)) {
		p.enter(e.Source)
		return nil
	}
	p.Problem, p.closed = nil, !p.inputs
	return p.chosen(e)
}

// View implements Dialog.
func (p *Picker) View(w, h int) string {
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
	return p.Box(p.title+" "+Shortened(where, min(layout.Width(where), w-24)), len(p.entries), func(i int) string {
		name := data.Printable(p.entries[i].Name)
		return p.Name(i, layout.Left(name, max(18, layout.Width(name)+2))) + style.Muted.Render(p.entries[i].about)
	}, hint, w, min(h, 40))
}
