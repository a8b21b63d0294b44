package tui

import (
	"testing"

	"lyapscope/data/table"
	"lyapscope/internal/layout"
)

func TestPinnedRunIsComparedWithTheNext(t *testing.T) {
	drive(t, sample(), table.Selection{Columns: []string{"x"}}, func(d *driver) {
		d.keys("p")
		d.shows(false, "pinned")
		d.settle()
		d.keys("p p [ [")
		d.shows(true, "1 pinned", "Compare", "Pinned.")
		d.keys("r")
		d.settle()
		d.shows(true, "A − B", "At no level", "same data")
		d.keys("+")
		d.shows(false, "A − B")
		d.settle()
		d.keys("3 z")
		d.shows(true, "not comparable")
		for _, keys := range []string{"z", "]"} {
			d.keys(keys)
			for _, size := range [][2]int{{20, 6}, {30, 9}, {60, 17}, {160, 48}} {
				if lines := layout.Lines(d.screen(size[0], size[1])); len(lines) != size[1] {
					t.Errorf("%d lines at %v", len(lines), size)
				}
			}
		}
		d.keys("P")
		d.shows(true, "Overview")
		d.shows(false, "pinned")
	})
}
