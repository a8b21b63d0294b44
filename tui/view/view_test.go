package view

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryViewIsExplainedInTwoSentences(t *testing.T) {
	for _, v := range slices.Concat(Main, Comparison, []View{Candidate}) {
		if strings.Count(v.Guide+" ", ". ") != 2 {
			t.Errorf("%s: %q", v.Name, v.Guide)
		}
	}
}

func TestArrowsLeadToThePaneBeside(t *testing.T) {
	// For each pane, where left, right, up and down lead.
	for _, want := range [][][4]int{
		{{0, 1, 0, 0}, {0, 1, 1, 1}},
		{{0, 1, 0, 0}, {0, 1, 1, 2}, {0, 2, 1, 2}},
		{{0, 1, 0, 2}, {0, 1, 1, 3}, {2, 3, 0, 2}, {2, 3, 1, 3}},
	} {
		v := View{Panes: make([]Pane, len(want))}
		for i := range want {
			if got := [4]int{v.Neighbour(i, -1, 0), v.Neighbour(i, 1, 0), v.Neighbour(i, 0, -1), v.Neighbour(i, 0, 1)}; got != want[i] {
				t.Errorf("from %d of %d: got %v, want %v", i, len(want), got, want[i])
			}
		}
	}
}
