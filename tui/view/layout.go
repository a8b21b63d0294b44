package view

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"lyapscope/internal/layout"
)

// tall is the height from which three rows of panes can be read, and a tallScreen always leaves that.
const tall, tallScreen = 36, 44

// places shares w×h cells among the panes.
func (v View) places(w, h int) (places []image.Rectangle) {
	rest, panes := image.Rect(0, 0, w, h), v.Panes
	for len(panes) > 1 && panes[0].Wide && (h >= tall || len(places) == 0 && !panes[0].Part.Yields) {
		height := h / 2
		if h >= tall && len(v.Panes) > 2 && (len(v.Panes) > 3 || v.Panes[1].Wide) {
			height = h / 3
		}
		places = append(places, image.Rect(0, rest.Min.Y, w, rest.Min.Y+height))
		rest.Min.Y, panes = rest.Min.Y+height, panes[1:]
	}
	left, right := rest, rest
	left.Max.X, right.Min.X = w/2, w/2
	switch n := len(panes); {
	case n < 3 || len(places) > 0 && h < tall:
		return append(places, inRow(rest, panes)...)
	case n == 3 && len(places) == 0:
		return append([]image.Rectangle{left}, halved(right)...)
	case n == 3:
		return append(append(places, halved(left)...), right)
	}
	rows := halved(rest)
	return slices.Concat(places, inRow(rows[0], panes[:2]), inRow(rows[1], panes[2:]))
}

func halved(r image.Rectangle) []image.Rectangle {
	top, bottom := r, r
	top.Max.Y, bottom.Min.Y = r.Min.Y+r.Dy()/2, r.Min.Y+r.Dy()/2
	return []image.Rectangle{top, bottom}
}

func inRow(r image.Rectangle, panes []Pane) (places []image.Rectangle) {
	edges := []int{0}
	for i, p := range panes {
		edges = append(edges, edges[i]+cmp.Or(p.Share, 10))
	}
	for i := range panes {
		places = append(places, image.Rect(r.Dx()*edges[i]/edges[len(panes)], r.Min.Y, r.Dx()*edges[i+1]/edges[len(panes)], r.Max.Y))
	}
	return places
}

// Arrange fills w×h cells with the blocks that draw gives for each pane.
func (v View) Arrange(w, h int, draw func(i, w, h int) string) string {
	lines := make([]string, h)
	// On each line the panes come from left to right.
	for i, at := range v.places(w, h) {
		for y, line := range layout.Lines(layout.Block(at.Dx(), at.Dy(), draw(i, at.Dx(), at.Dy()))) {
			lines[at.Min.Y+y] += line
		}
	}
	return strings.Join(lines, "\n")
}

// Neighbour returns the pane one step right or down from the i-th in w×h cells, or i if there is none.
func (v View) Neighbour(i, right, down, w, h int) int {
	places := v.places(w, h)
	beside := places[i].Add(image.Pt(right, down))
	for k, at := range places {
		if k != i && at.Overlaps(beside) {
			return k
		}
	}
	return i
}
