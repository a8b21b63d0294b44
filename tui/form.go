package tui

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
)

// form changes the settings. Each change restarts the analysis at once.
type form struct {
	dialog.List
	m *model
	// editor is set while a value is being typed.
	editor *textinput.Model
	// once closes the form as soon as a value is taken.
	once bool
}

// Mode implements Dialog.
func (f *form) Mode() dialog.Mode {
	if f.editor != nil {
		return dialog.InEditor
	}
	return dialog.InForm
}

func (f *form) field() field {
	all := fields(f.m.edited())
	f.Cursor = min(f.Cursor, len(all)-1)
	return all[f.Cursor]
}

func (f *form) point(name string) {
	f.Cursor = max(0, slices.IndexFunc(fields(f.m.edited()), func(field field) bool { return field.name == name }))
}

var flagPattern = regexp.MustCompile(`--[a-z-]+`)

// pointAtRemedy shows a problem, with the cursor on the first setting that it names.
func (f *form) pointAtRemedy(problem error) {
	flag := flagPattern.FindString(problem.Error())
	f.Cursor = max(0, slices.IndexFunc(fields(f.m.edited()), func(field field) bool { return field.flag == flag }))
	f.Problem = problem
}

func (f *form) move(right, down int) tea.Cmd {
	f.Step(down, len(fields(f.m.edited())))
	field := f.field()
	switch {
	case right == 0:
		return nil
	case field.columns != nil:
		return f.accept()
	}
	if field.further != nil {
		field.presets = append(field.presets, field.further(f.m.edited())...)
	}
	n, at := len(field.presets), slices.Index(field.presets, field.get(f.m.edited()))
	if at < 0 && right < 0 {
		at = 0
	}
	return f.apply(field.presets[(at+right+n)%n])
}

func (f *form) accept() tea.Cmd {
	switch field := f.field(); {
	case field.columns != nil:
		f.chooseColumns(field)
	case field.choose != nil && f.editor == nil:
		field.choose(f.m, f)
	case f.editor == nil:
		f.edit("", field.get(f.m.edited()))
	default:
		return f.apply(cmp.Or(strings.TrimSpace(f.editor.Value()), field.get(f.m.edited())))
	}
	return nil
}

// apply restarts the analysis with a field changed, unless the value is refused.
func (f *form) apply(text string) tea.Cmd {
	s, field := f.m.edited(), f.field()
	if f.Problem = field.set(&s, text); f.Problem == nil {
		f.Problem = cmp.Or(s.Settings.Check(), s.Selection.Check())
	}
	if f.Problem == nil && field.selects && field.get(s) != field.get(f.m.edited()) {
		s, f.Problem = s.Selecting(s.Selection)
	}
	if f.Problem != nil {
		return nil
	}
	if f.once {
		f.Close()
	}
	if f.editor = nil; field.get(s) == field.get(f.m.edited()) {
		return nil
	}
	return f.m.restart(s)
}

func (f *form) chooseColumns(field field) {
	s := f.m.edited()
	// Names replace any numbers, and the column that was taken by default.
	sel := s.Selection
	if !s.Stale {
		sel.Covariates = names(s.Series().Covariates)
	}
	if !s.Stale || len(sel.Columns) == 0 {
		sel.Columns = names(s.Series().State)
	}
	current := *field.columns(&sel)
	offered := s.Outline.Candidates(table.Selection{Time: sel.Time, By: sel.By, Replicate: sel.Replicate, Births: sel.Births})
	offered = slices.DeleteFunc(offered, func(name string) bool {
		return !slices.Contains(current, name) && slices.Contains(slices.Concat(sel.Columns, sel.Covariates), name)
	})
	for _, name := range current {
		if !slices.Contains(offered, name) {
			offered = append(offered, name)
		}
	}
	if len(offered) == 0 {
		f.Problem = errors.New("the table has no other numeric column")
		return
	}
	hint := dialog.ColumnsHint
	if field.quota == dialog.AnyNumber {
		hint = "Mark any number of columns with space, then press enter."
	}
	f.m.push(dialog.NewChooser(field.name, hint, offered, current, field.quota, func(chosen []string) (tea.Cmd, error) {
		*field.columns(&sel) = chosen
		changed, err := s.Selecting(sel)
		if err == nil && f.once {
			f.Close()
		}
		if err != nil || slices.Equal(chosen, current) {
			return nil, err
		}
		return f.m.restart(changed), nil
	}))
}

// edit starts the editor. The old value shows, dimmed, until something is typed.
func (f *form) edit(text, old string) {
	editor := textinput.New()
	editor.Prompt, editor.CharLimit = "", 200
	editor.SetStyles(textinput.Styles{Focused: textinput.StyleState{Placeholder: style.Muted.Style()}})
	editor.Placeholder = data.Printable(old)
	editor.SetWidth(30)
	editor.SetValue(text)
	editor.Focus()
	f.editor, f.Problem = &editor, nil
}

func (f *form) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case dialog.Move:
		return f.move(msg.Right, msg.Down)
	case dialog.Accept:
		return f.accept()
	case dialog.Cancel:
		f.editor, f.Problem = nil, nil
	default:
		if f.editor != nil {
			dialog.Retype(f.editor, msg)
		} else if key, is := msg.(tea.KeyPressMsg); is && len(key.Text) == 1 && unicode.IsDigit(key.Code) && f.field().set != nil {
			f.edit(key.Text, f.field().get(f.m.edited()))
		}
	}
	return nil
}

func (f *form) View(w, h int) string {
	s, pointed, title := f.m.edited(), f.field(), "Settings"
	if f.m.tableShown() {
		title = "Settings of all rows"
	}
	all, w := fields(s), min(w, dialog.Width)
	return f.Box(title, len(all), func(i int) string {
		name := f.Name(i, layout.Left(all[i].name, 12))
		value := cmp.Or(data.Printable(all[i].get(s)), "none")
		switch {
		case i != f.Cursor:
			return layout.Between(name+" "+dialog.Shortened(value, min(layout.Width(value), w-34))+f.m.resolved(all[i]), style.Muted.Render(all[i].flag)+" ", w-5)
		case f.editor != nil:
			return name + " " + f.editor.View()
		}
		return name + presetsAround(dialog.Shortened(value, min(layout.Width(value), w-24)), all[i].presets, w-18)
	}, pointed.about, w, h)
}

// resolved tells what the run made of a setting that was left to it.
func (m *model) resolved(f field) string {
	s := m.study
	s.Settings = m.run.Result.Settings
	if m.run.Result.Finding == nil || f.get(m.study) != "auto" || f.get(s) == "auto" {
		return ""
	}
	return style.Muted.Render(" (" + f.get(s) + ")")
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
