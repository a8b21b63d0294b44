package pane

import "lyapscope/data"

// Timeline is the user's place in time, which all linked panes share. The zero
// Timeline shows the whole series and no cursor.
type Timeline struct {
	// Row is under the cursor, if Pointing.
	Row      int
	Pointing bool
	// Anchor is the other end of the selected span, if Selecting.
	Anchor    int
	Selecting bool
	// Window is the rows on show, if Zoomed.
	Window data.Span
}

// Zoomed says whether only part of the series is on show.
func (t Timeline) Zoomed() bool { return t.Window != data.Span{} }

// Shown returns the rows on show, of n in all.
func (t Timeline) Shown(n int) data.Span {
	if t.Zoomed() {
		return t.Window
	}
	return data.Span{End: n}
}

// Selected returns the rows from the anchor to the cursor or, without a selection, those on show.
func (t Timeline) Selected(n int) data.Span {
	if t.Selecting {
		return data.Span{Start: min(t.Anchor, t.Row), End: max(t.Anchor, t.Row) + 1}
	}
	return t.Shown(n)
}
