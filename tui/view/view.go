// Package view lists the screenfuls of panes, with the help on each, and lays them out.
package view

import (
	"slices"

	"lyapscope/data"
	"lyapscope/internal/check"
	"lyapscope/internal/layout"
	"lyapscope/tui/pane"
)

// View is a screenful of panes, laid out two to a row. Of three, the first has
// the left half to itself.
type View struct {
	// Guide tells in two sentences how to read the view.
	Name, Guide string
	Panes       []Pane
}

// Pane is a place in a View. It has one of Draw, Compared and Check.
type Pane struct {
	// About tells how to read the pane.
	Title, About string
	Draw         pane.Func
	Compared     pane.CompareFunc
	// Check gives the Doc of which the pane shows a Part.
	Check *check.Check
	Part  check.Pane
	// Live panes are redrawn at every step of a run; the others only when the
	// data, the model or the finding changes.
	Live bool
	// Grid gives the arrows to the cursor in the grid of candidates.
	Grid bool
	// Linked panes follow the time cursor, and give it the arrows.
	Linked bool
	// Births keeps the pane out of its view unless the series has births.
	Births bool
}

// For leaves out the panes that a series has nothing for.
func (v View) For(s data.Series) View {
	v.Panes = slices.DeleteFunc(slices.Clone(v.Panes), func(p Pane) bool { return p.Births && s.Births == nil })
	return v
}

// Arrange fills w×h cells with the blocks that draw gives for each pane.
func (v View) Arrange(w, h int, draw func(i, w, h int) string) string {
	n := len(v.Panes)
	if n == 3 {
		return layout.Beside(draw(0, w/2, h), layout.Block(w-w/2, h, draw(1, w-w/2, h/2), draw(2, w-w/2, h-h/2)))
	}
	rows := make([]string, (n+1)/2)
	for row := range rows {
		height := (h + row) / len(rows)
		if i := 2 * row; i == n-1 {
			rows[row] = draw(i, w, height)
		} else {
			rows[row] = layout.Beside(draw(i, w/2, height), draw(i+1, w-w/2, height))
		}
	}
	return layout.Block(w, h, rows...)
}

// Neighbour returns the pane one step right or down from the i-th, or i if there is none.
func (v View) Neighbour(i, right, down int) int {
	places := make([]int, len(v.Panes))
	for p := range places {
		places[p] = p
	}
	if len(v.Panes) == 3 {
		places = []int{0, 1, 0, 2}
	}
	at := slices.Index(places, i)
	column, row := at%2+right, at/2+down
	if column < 0 || column > 1 || row < 0 || 2*row+column >= len(places) {
		return i
	}
	return places[2*row+column]
}
