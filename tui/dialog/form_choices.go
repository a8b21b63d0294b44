package dialog

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
)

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
	hint, quota := "Mark any number of columns with space, then press enter.", AnyNumber
	if data.Flag(o.Name) == data.ColumnFlag {
		hint, quota = ColumnsHint, NeedOne
	}
	f.screen.Push(NewChooser(o.Title, hint, offered, current, quota, func(chosen []string) (tea.Cmd, error) {
		changed, err := s.WithColumns(o, chosen)
		if err != nil {
			return nil, err
		}
		return f.take(changed), nil
	}))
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
	for _, e := range Tables(folder) {
		if e.Source != filepath.Clean(s.Source) {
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
