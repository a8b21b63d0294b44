package dialog

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/internal/style"
)

// Subject is what a Form changes.
type Subject struct {
	dataset.Dataset
	Title string
	// Settled has the settings as the finished run resolved them, or is nil.
	Settled *analysis.Settings
	// Own, if not nil, are a check's options, which take the place of the dataset's. SetOwn gives one a value.
	Own    []option.Option
	SetOwn func(o option.Option, text string) error
}

// Options returns the form's rows.
func (s Subject) Options() []option.Option {
	if s.Own != nil {
		return s.Own
	}
	return s.Dataset.Options()
}

// Settings connects forms to the screen.
type Settings struct {
	// Subject is asked at each key, since the run goes on behind the form.
	Subject func() Subject
	// Restart analyses a changed dataset.
	Restart func(dataset.Dataset) tea.Cmd
	Push    func(Dialog)
}

// Form has a row for each option. Each change restarts the analysis at once.
type Form struct {
	List
	screen Settings
	// editor is set while a value is being typed.
	editor *textinput.Model
	// once closes the form as soon as a value is taken.
	once bool
}

// Open shows a form. If there is a problem, the cursor is on the option that would mend it.
func (s Settings) Open(problem error) {
	f := s.open(string(data.FlagOf(problem)), false)
	if f.Problem = problem; data.FlagOf(problem) == "" {
		f.Cursor = 0
	}
}

func (s Settings) open(name string, once bool) *Form {
	f := &Form{screen: s, once: once}
	f.Cursor = max(0, slices.IndexFunc(s.Subject().Options(), func(o option.Option) bool { return o.Name == name }))
	s.Push(f)
	return f
}

// Mode implements Dialog.
func (f *Form) Mode() Mode {
	if f.editor != nil {
		return InEditor
	}
	return InForm
}

// Option returns the one under the cursor.
func (f *Form) Option() option.Option {
	all := f.screen.Subject().Options()
	f.Cursor = min(f.Cursor, len(all)-1)
	return all[f.Cursor]
}

// Update implements Dialog.
func (f *Form) Update(msg tea.Msg) tea.Cmd {
	s := f.screen.Subject()
	switch msg := msg.(type) {
	case Move:
		if f.Step(msg.Down, len(s.Options())); msg.Right != 0 {
			return f.stepPreset(s, msg.Right)
		}
	case Accept:
		if f.editor != nil {
			return f.apply(cmp.Or(strings.TrimSpace(f.editor.Value()), s.Get(f.Option())))
		}
		if !f.offerChoices(s) {
			f.edit("", s.Get(f.Option()))
		}
	case Cancel:
		f.editor, f.Problem = nil, nil
	default:
		if f.editor != nil {
			Retype(f.editor, msg)
		} else if key, is := msg.(tea.KeyPressMsg); is && len(key.Text) == 1 && unicode.IsDigit(key.Code) && !s.Lists(f.Option()) {
			f.edit(key.Text, s.Get(f.Option()))
		}
	}
	return nil
}

func (f *Form) stepPreset(s Subject, right int) tea.Cmd {
	o := f.Option()
	if s.Lists(o) {
		f.chooseColumns(s.Dataset, o)
		return nil
	}
	n, at := len(o.Presets), slices.Index(o.Presets, s.Get(o))
	if n == 0 {
		return nil
	}
	if at < 0 && right < 0 {
		at = 0
	}
	return f.apply(o.Presets[(at+right+n)%n])
}

// apply sets the option under the cursor, unless the value is refused.
func (f *Form) apply(text string) tea.Cmd {
	if set := f.screen.Subject().SetOwn; set != nil {
		if f.Problem = set(f.Option(), text); f.Problem == nil {
			f.editor = nil
		}
		return nil
	}
	changed, err := f.screen.Subject().With(f.Option(), text)
	if f.Problem = err; err != nil {
		return nil
	}
	return f.take(changed)
}

// take restarts the analysis, if the option under the cursor has changed.
func (f *Form) take(changed dataset.Dataset) tea.Cmd {
	if f.editor = nil; f.once {
		f.Close()
	}
	if o := f.Option(); changed.Get(o) == f.screen.Subject().Get(o) {
		return nil
	}
	return f.screen.Restart(changed)
}

// edit starts the editor. The old value shows, dimmed, until something is typed.
func (f *Form) edit(text, old string) {
	editor := NewEditor(text)
	editor.Placeholder = data.Printable(old)
	editor.SetWidth(30)
	f.editor, f.Problem = &editor, nil
}

// View implements Dialog.
func (f *Form) View(w, h int) string {
	s, hint := f.screen.Subject(), f.Option().About
	all, w := s.Options(), min(w, Width)
	return f.Box(s.Title, len(all), func(i int) string {
		o := all[i]
		name, value := f.Name(i, layout.Left(o.Title, 12)), cmp.Or(data.Printable(s.Get(o)), "none")
		switch {
		case i != f.Cursor:
			return layout.Between(name+" "+Shortened(value, min(layout.Width(value), w-34))+s.resolved(o), style.Muted.Render(o.Flag())+" ", w-5)
		case f.editor != nil:
			return name + " " + f.editor.View()
		}
		return name + presetsAround(Shortened(value, min(layout.Width(value), w-24)), o.Presets, w-18)
	}, hint, w, h)
}

// resolved tells what the run made of a setting that was left to it.
func (s Subject) resolved(o option.Option) string {
	if s.Settled == nil || s.Get(o) != "auto" {
		return ""
	}
	if s.Settings = *s.Settled; s.Get(o) == "auto" {
		return ""
	}
	return style.Muted.Render(" (" + s.Get(o) + ")")
}

// presetsAround shows a value among its alternatives, if they fit.
func presetsAround(value string, presets []string, w int) string {
	current := style.Accent.Inverse(" " + value + " ")
	line := ""
	if !slices.Contains(presets, value) {
		line = current
	}
	for _, preset := range presets {
		if preset == value {
			line += current
		} else {
			line += style.Muted.Render(" " + data.Printable(preset) + " ")
		}
	}
	return layout.FirstFit(w, line, current+style.Muted.Render(" ← →"))
}

// offerChoices opens a dialog in place of the editor, if the option under the cursor has one.
func (f *Form) offerChoices(s Subject) bool {
	switch o := f.Option(); {
	case s.Lists(o):
		f.chooseColumns(s.Dataset, o)
	case data.Flag(o.Name) == data.BirthsFlag:
		f.chooseBirths(s.Dataset)
	default:
		return false
	}
	return true
}

func (f *Form) chooseColumns(s dataset.Dataset, o option.Option) {
	offered, current := s.Choices(o)
	if len(offered) == 0 {
		f.Problem = errors.New("the table has no other numeric column")
		return
	}
	c := NewChooser(o.Title, ColumnsHint, offered, func(chosen []string) (tea.Cmd, error) {
		changed, err := s.WithColumns(o, chosen)
		if err != nil {
			return nil, err
		}
		return f.take(changed), nil
	})
	if c.marked = slices.Clone(current); data.Flag(o.Name) != data.ColumnFlag {
		c.hint, c.optional = "Mark any number of columns with space, then press enter.", true
	} else if len(current) == 1 {
		// A lone choice is shown by the cursor, so that moving it is enough to choose another.
		c.Cursor, c.marked = slices.Index(offered, current[0]), nil
	}
	f.screen.Push(c)
}

// chooseBirths offers the spare columns and the tables beside the series' file, with likely names first.
func (f *Form) chooseBirths(s dataset.Dataset) {
	item := func(value, tag, about string) Item {
		return Item{Name: value, Tag: tag, About: about, Do: func() tea.Cmd { return f.apply(value) }}
	}
	folder := filepath.Dir(s.Source)
	var likely, others []Item
	add := func(it Item) {
		if strings.Contains(strings.ToLower(it.Name), "birth") {
			likely = append(likely, it)
		} else {
			others = append(others, it)
		}
	}
	for _, name := range s.SpareColumns() {
		add(item(name, "column", "Take the births from this column of the same table."))
	}
	beside, _ := folderEntries(folder) // An unreadable folder has no tables.
	for _, e := range beside {
		if e.table && e.Source != filepath.Clean(s.Source) {
			it := item(e.Source, "file", "Take the births from this file. They are matched by time, so yearly births suit monthly cases.")
			it.Name = e.Name
			add(it)
		}
	}
	browse := Item{Name: "another folder…", About: "Look for the file elsewhere.", Do: func() tea.Cmd {
		f.screen.Push(NewPicker("Births", folder, func(e Entry) tea.Cmd { return f.apply(e.Source) }))
		return nil
	}}
	f.screen.Push(NewMenu("Births", "type to search, or give a number or FILE:COLUMN",
		slices.Concat(likely, []Item{item("none", "", "Do not model susceptibles."), browse}, others),
		func(text string) (Item, bool) {
			return item(text, "as typed", "A number is the births in each row of the file as read."), true
		}))
}

// Items are a menu's rows that open the form at an option or, like "Aggregate quarter", set it at once.
func (s Settings) Items() (items []Item) {
	for _, o := range s.Subject().Options() {
		items = append(items, Item{Name: o.Title, Tag: o.Flag(), About: o.About, Do: func() tea.Cmd {
			f := s.open(o.Name, false)
			f.once = f.offerChoices(s.Subject())
			return nil
		}})
		for _, preset := range o.Presets {
			items = append(items, s.valueItem(o, preset))
		}
	}
	return items
}

// TypedItem reads an option's title or flag, then any value: "season 9.6".
func (s Settings) TypedItem(text string) (Item, bool) {
	subject := s.Subject()
	for _, o := range subject.Options() {
		for _, name := range []string{o.Title + " ", o.Flag() + " "} {
			if n := len(name); !subject.Lists(o) && len(text) > n && strings.EqualFold(text[:n], name) {
				return s.valueItem(o, strings.TrimSpace(text[n:])), true
			}
		}
	}
	return Item{}, false
}

func (s Settings) valueItem(o option.Option, value string) Item {
	return Item{Name: o.Title + " " + value, Tag: o.Flag(), About: "Set it, and run again.", Unlisted: true,
		Do: func() tea.Cmd { return s.open(o.Name, true).apply(value) }}
}
