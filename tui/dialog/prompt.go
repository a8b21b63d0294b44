package dialog

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// Prompt asks for the name of a folder.
type Prompt struct {
	List
	title, hint string
	editor      textinput.Model
	chosen      func(folder string) tea.Cmd
}

// NewPrompt gives chosen the folder that is typed, or else the usual one.
func NewPrompt(title, hint, usual string, chosen func(folder string) tea.Cmd) *Prompt {
	p := &Prompt{title: title, hint: hint, editor: NewEditor(""), chosen: chosen}
	p.editor.Placeholder = usual
	return p
}

// Again returns the prompt, open once more, with the reason why its answer failed.
func (p *Prompt) Again(problem error) *Prompt {
	p.List = List{Problem: problem}
	return p
}

// Mode implements Dialog.
func (*Prompt) Mode() Mode { return InPrompt }

// Update implements Dialog.
func (p *Prompt) Update(msg tea.Msg) tea.Cmd {
	switch msg.(type) {
	case Cancel:
		p.Close()
	case Accept:
		var folder string
		if folder, p.Problem = expandHome(cmp.Or(strings.TrimSpace(p.editor.Value()), p.editor.Placeholder)); p.Problem == nil {
			p.Close()
			return p.chosen(folder)
		}
	default:
		Retype(&p.editor, msg)
		p.Problem = nil
	}
	return nil
}

// View implements Dialog.
func (p *Prompt) View(w, h int) string {
	w = min(w, Width)
	p.editor.SetWidth(max(1, w-15))
	return p.Box(p.title, 1, func(int) string { return "Folder  " + p.editor.View() }, p.hint, w, h)
}

// expandHome reads a leading ~ as a shell does.
func expandHome(path string) (string, error) {
	rest, fromHome := strings.CutPrefix(path+"/", "~/")
	if !fromHome {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}
