package tui

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// form changes the settings. Each change restarts the analysis at once.
type form struct {
	list
	// editor is set while a value is being typed.
	editor *textinput.Model
	// once closes the form as soon as a value is taken.
	once bool
}

func (f *form) mode() mode {
	if f.editor != nil {
		return inEditor
	}
	return inForm
}

func (f *form) field(m *model) field {
	all := fields(m.edited())
	f.cursor = min(f.cursor, len(all)-1)
	return all[f.cursor]
}

func (f *form) point(m *model, name string) {
	f.cursor = max(0, slices.IndexFunc(fields(m.edited()), func(field field) bool { return field.name == name }))
}

var flagPattern = regexp.MustCompile(`--[a-z-]+`)

// pointAtRemedy shows a problem, with the cursor on the first setting that it names.
func (f *form) pointAtRemedy(m *model, problem error) {
	flag := flagPattern.FindString(problem.Error())
	f.cursor = max(0, slices.IndexFunc(fields(m.edited()), func(field field) bool { return field.flag == flag }))
	f.problem = problem
}

func (f *form) move(m *model, right, down int) tea.Cmd {
	f.step(down, len(fields(m.edited())))
	field := f.field(m)
	switch {
	case right == 0:
		return nil
	case field.columns != nil:
		return f.accept(m)
	}
	if field.further != nil {
		field.presets = append(field.presets, field.further(m.edited())...)
	}
	n, at := len(field.presets), slices.Index(field.presets, field.get(m.edited()))
	if at < 0 && right < 0 {
		at = 0
	}
	return f.apply(m, field.presets[(at+right+n)%n])
}

func (f *form) accept(m *model) tea.Cmd {
	switch field := f.field(m); {
	case field.columns != nil:
		f.chooseColumns(m, field)
	case field.choose != nil && f.editor == nil:
		field.choose(m, f)
	case f.editor == nil:
		f.edit("", field.get(m.edited()))
	default:
		return f.apply(m, cmp.Or(strings.TrimSpace(f.editor.Value()), field.get(m.edited())))
	}
	return nil
}

// apply restarts the analysis with a field changed, unless the value is refused.
func (f *form) apply(m *model, text string) tea.Cmd {
	s, field := m.edited(), f.field(m)
	if f.problem = field.set(&s, text); f.problem == nil {
		f.problem = cmp.Or(s.Settings.Check(), s.Selection.Check())
	}
	if f.problem == nil && field.selects && field.get(s) != field.get(m.edited()) {
		s, f.problem = s.selecting(s.Selection)
	}
	if f.problem != nil {
		return nil
	}
	if f.once {
		m.dismiss(f)
	}
	if f.editor = nil; field.get(s) == field.get(m.edited()) {
		return nil
	}
	return m.restart(s)
}

func (f *form) chooseColumns(m *model, field field) {
	s := m.edited()
	// Names replace any numbers, and the column that was taken by default.
	sel := s.Selection
	if !s.stale {
		sel.Covariates = names(s.series().Covariates)
	}
	if !s.stale || len(sel.Columns) == 0 {
		sel.Columns = names(s.series().State)
	}
	current := *field.columns(&sel)
	offered := s.Table.Candidates(table.Selection{Time: sel.Time, By: sel.By, Replicate: sel.Replicate, Births: sel.Births})
	offered = slices.DeleteFunc(offered, func(name string) bool {
		return !slices.Contains(current, name) && slices.Contains(slices.Concat(sel.Columns, sel.Covariates), name)
	})
	for _, name := range current {
		if !slices.Contains(offered, name) {
			offered = append(offered, name)
		}
	}
	if len(offered) == 0 {
		f.problem = errors.New("the table has no other numeric column")
		return
	}
	hint := columnsHint
	if field.quota == anyNumber {
		hint = "Mark any number of columns with space, then press enter."
	}
	m.push(newChooser(field.name, hint, offered, current, field.quota, func(m *model, chosen []string) (tea.Cmd, error) {
		*field.columns(&sel) = chosen
		changed, err := s.selecting(sel)
		if err == nil && f.once {
			m.dismiss(f)
		}
		if err != nil || slices.Equal(chosen, current) {
			return nil, err
		}
		return m.restart(changed), nil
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
	f.editor, f.problem = &editor, nil
}

func (f *form) startTyping(m *model, digit int) {
	if field := f.field(m); field.set != nil {
		f.edit(strconv.Itoa(digit), field.get(m.edited()))
	}
}

func (f *form) stopEditing() { f.editor, f.problem = nil, nil }

func (f *form) typed(msg tea.Msg) {
	if f.editor != nil {
		retype(f.editor, msg)
	}
}

func (f *form) draw(m *model, w, h int) string {
	s, pointed, title := m.edited(), f.field(m), "Settings"
	if m.tableShown() {
		title = "Settings of all rows"
	}
	all, w := fields(s), min(w, dialogWidth)
	return f.box(title, len(all), func(i int) string {
		name := f.name(i, layout.Left(all[i].name, 12))
		value := cmp.Or(data.Printable(all[i].get(s)), "none")
		switch {
		case i != f.cursor:
			return layout.Between(name+" "+shortened(value, min(layout.Width(value), w-34))+m.resolved(all[i]), style.Muted.Render(all[i].flag)+" ", w-5)
		case f.editor != nil:
			return name + " " + f.editor.View()
		}
		return name + presetsAround(shortened(value, min(layout.Width(value), w-24)), all[i].presets, w-18)
	}, pointed.about, w, h)
}

// resolved tells what the run made of a setting that was left to it.
func (m *model) resolved(f field) string {
	s := m.study
	s.Settings = m.run.result.Settings
	if m.run.result.Finding == nil || f.get(m.study) != "auto" || f.get(s) == "auto" {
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
