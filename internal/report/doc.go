package report

import (
	"fmt"
	"slices"
	"strings"

	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Doc is an answer in all its forms: a printed report, panes, figures and JSON.
type Doc struct {
	// Subject says what was analysed, and Headline, if any, gives the answer in a line.
	Subject, Headline string
	// Answer has the paragraphs that say it in words.
	Answer []string
	// Blocks are the tables and paragraphs that follow, in the order of print.
	Blocks []Block
	Attachments
	// InputNotes are about the reading of the series, which the screen tells elsewhere.
	InputNotes, Notes []string
	JSON              Object
}

// Attachments are what an export writes as figures and tables.
type Attachments struct {
	Charts  []Chart
	Sheets  []Sheet
	Methods []Method
}

// Method is a paragraph for a manuscript, named after the chart that it explains.
type Method struct {
	Name Part
	Text string
}

// Add appends others.
func (a *Attachments) Add(more Attachments) {
	a.Charts, a.Sheets = append(a.Charts, more.Charts...), append(a.Sheets, more.Sheets...)
	a.Methods = append(a.Methods, more.Methods...)
}

// Sheet is a tidy table. Sheets of one name are written one below another, to one file.
type Sheet struct {
	// Name is that of its file, and Header its first line.
	Name, Header string
	Rows         func(add func(cells ...string))
}

// SheetOf has a row for each item.
func SheetOf[T any](name, header string, items []T, row func(T) []string) Sheet {
	return Sheet{name, header, func(add func(...string)) {
		for _, item := range items {
			add(row(item)...)
		}
	}}
}

// Part names a Block or a Chart, so that a pane can ask for it.
type Part string

// The parts that every Doc has.
const (
	AnswerPart Part = "answer"
	NotesPart  Part = "notes"
)

// Frame is the text on the edges of a pane.
type Frame struct{ Caption, Legend []string }

// Block is a table or a paragraph.
type Block struct {
	// Name is empty if no pane shows the block, and Title is for print alone.
	Name  Part
	Title string
	Frame
	// Lines sets the block in w cells and, if it can be shortened, h lines. In print h is 0.
	Lines func(w, h int) []string
}

// Table aligns rows whose cells are separated by tabs.
func Table(name Part, title string, rows ...string) Block {
	return fixed(name, title, Columns(rows...))
}

// fixed is a block that is laid out already.
func fixed(name Part, title, text string) Block {
	return Block{Name: name, Title: title, Lines: func(_, _ int) []string { return layout.Lines(strings.TrimSuffix(text, "\n")) }}
}

// Paragraph wraps a text.
func Paragraph(name Part, text string) Block {
	return Block{Name: name, Lines: func(w, _ int) []string { return layout.Wrap(text, w) }}
}

// Facts is a list of names, each with a text that wraps beside it.
type Facts [][2]string

// Add appends a fact.
func (f *Facts) Add(name, format string, args ...any) {
	*f = append(*f, [2]string{name, fmt.Sprintf(format, args...)})
}

// Block sets the texts so many cells in.
func (f Facts) Block(name Part, indent int) Block {
	return Block{Name: name, Lines: func(w, _ int) (lines []string) {
		for _, fact := range f {
			lines = append(lines, layout.Hang(fact[0], indent, fact[1], style.Plain, w)...)
		}
		return lines
	}}
}

func (b Block) text() string {
	lines := b.Lines(width, 0)
	if b.Title != "" {
		lines = slices.Insert(lines, 0, b.Title)
	}
	return ended(lines...)
}

// ended puts a line break after each line.
func ended(lines ...string) string {
	return Join(lines, "", func(line string) string { return line + "\n" })
}

// Text returns the printed report.
func (d *Doc) Text() string {
	head := filled(append([]string{Wrap(d.Subject), d.Headline}, List(d.Answer, Wrap)...))
	return Sections(ended(head...), Sections(List(d.Blocks, Block.text)...), Notes(slices.Concat(d.InputNotes, d.Notes)))
}

// Draw sets one chart, or any other parts one below another, in w×h cells. It
// is false if the Doc has none of them.
func (d *Doc) Draw(parts []Part, w, h int) (body string, frame Frame, found bool) {
	if i := slices.IndexFunc(d.Charts, func(c Chart) bool { return slices.Contains(parts, c.Name) }); i >= 0 {
		return d.Charts[i].Render(w, h), d.Charts[i].Frame, true
	}
	var lines []string
	for _, part := range parts {
		b := d.block(part)
		if b.Lines == nil {
			continue
		}
		frame = Frame{append(frame.Caption, b.Caption...), append(frame.Legend, b.Legend...)}
		more := b.Lines(w-2, max(1, h))
		// A blank line parts them, unless it would cost a line of text.
		if found && len(more) > 0 && len(lines)+len(more) < h {
			lines = append(lines, "")
		}
		lines, found = append(lines, more...), true
	}
	if h > 1 && len(lines) > h {
		lines[h-1] = style.Muted.Render("… enter shows the rest")
	}
	return layout.Block(w, h, " "+strings.Join(lines, "\n ")), frame, found
}

// block is zero if there is none of that name.
func (d *Doc) block(name Part) Block {
	prose := func(headline string, paragraphs []string) Block {
		return Block{Lines: func(w, _ int) (lines []string) {
			if headline != "" {
				lines = List(layout.Wrap(headline, w), style.Strong.Render)
			}
			for _, p := range paragraphs {
				lines = append(lines, layout.Wrap(p, w)...)
			}
			return lines
		}}
	}
	switch i := slices.IndexFunc(d.Blocks, func(b Block) bool { return b.Name == name }); {
	case name == AnswerPart:
		return prose(d.Headline, d.Answer)
	case name == NotesPart:
		return prose("", List(d.Notes, Sentence))
	case i >= 0:
		return d.Blocks[i]
	}
	return Block{}
}
