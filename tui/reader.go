package tui

import (
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// reader shows text that may need scrolling.
type reader struct {
	title string
	text  func(m *model, w int) []string
	first int
}

// tell shows paragraphs of plain text.
func (m *model) tell(title string, paragraphs ...string) {
	m.push(&reader{title: title, text: func(_ *model, w int) (lines []string) {
		for _, text := range paragraphs {
			lines = append(lines, layout.Wrap(data.Printable(text), w)...)
		}
		return lines
	}})
}

func (*reader) mode() mode { return inReader }

func (r *reader) move(_ *model, _, down int) tea.Cmd {
	r.first = max(0, r.first+down)
	return nil
}

func (r *reader) accept(m *model) tea.Cmd {
	m.dismiss(r)
	return nil
}

func (r *reader) draw(m *model, w, h int) string {
	w = min(w, dialogWidth)
	lines := r.text(m, w-4)
	h = min(h, len(lines)+2)
	// Only here is the end of the text known.
	r.first = max(0, min(r.first, len(lines)-(h-2)))
	frame := layout.Frame{Title: r.title, Focused: true}
	if r.first+h-2 < len(lines) {
		frame.Legend = []string{"↓ more"}
	}
	return frame.Around(layout.Beside(" ", layout.Block(w-4, h-2, lines[r.first:]...)), w, h)
}

// hanging wraps text beside a label that is indent cells wide.
func hanging(label, text string, indent, w int) []string {
	lines := layout.Wrap(text, w-indent)
	for i := range lines {
		lines[i], label = layout.Left(label, indent)+lines[i], ""
	}
	return lines
}

func notesText(m *model, w int) []string {
	lines := []string{"There is no verdict yet."}
	if m.run.err != nil {
		lines = layout.Wrap(data.Printable(m.run.err.Error()), w)
	}
	if f := m.run.result.Finding; f != nil {
		lines = append([]string{m.verdict(w)}, layout.Wrap(report.Sentence(f.Reason), w)...)
		for _, note := range f.Notes {
			lines = append(append(lines, ""), hanging("•", report.Sentence(note), 2, w)...)
		}
	}
	lines = append(m.comparisonText(w), lines...)
	return append(append(lines, ""), commandText(m, w)...)
}

func commandText(m *model, w int) []string {
	command := m.command()
	if m.tableShown() {
		command = m.verdicts.command
	}
	return append([]string{style.Strong.Render("The same analysis as a command")}, layout.Wrap(command, w)...)
}
