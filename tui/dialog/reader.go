package dialog

import (
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/layout"
)

// Reader shows text that may need scrolling.
type Reader struct {
	List
	title string
	text  func(w int) []string
	port  viewport.Model
}

// NewReader shows the lines that text returns for a width. It asks for them at
// each frame, so they may follow a run.
func NewReader(title string, text func(w int) []string) *Reader {
	return &Reader{title: title, text: text, port: viewport.New()}
}

// NewMessage shows a paragraph of plain text.
func NewMessage(title, text string) *Reader {
	return NewReader(title, func(w int) []string { return layout.Wrap(data.Printable(text), w) })
}

// Mode implements Dialog.
func (*Reader) Mode() Mode { return InReader }

// Update implements Dialog.
func (r *Reader) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case Move:
		r.port.SetYOffset(r.port.YOffset() + msg.Down)
	case Accept:
		r.Close()
	}
	return nil
}

// View implements Dialog.
func (r *Reader) View(w, h int) string {
	w = min(w, Width)
	lines := r.text(w - 4)
	h = min(h, len(lines)+2)
	r.port.SetWidth(w - 4)
	r.port.SetHeight(max(0, h-2))
	r.port.SetContentLines(lines)
	frame := layout.Frame{Title: r.title, Focused: true}
	if !r.port.AtBottom() {
		frame.Legend = []string{"↓ more"}
	}
	return frame.Around(layout.Beside(" ", r.port.View()), w, h)
}
