package dialog

import (
	"errors"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func typeText(s *Stack, text string) { s.Update(tea.PasteMsg{Content: text}) }

func TestAReaderScrollsNoFurtherThanItsText(t *testing.T) {
	s := Stack{NewReader("Text", func(int) []string { return strings.Fields("one two three four five") })}
	for _, step := range []struct {
		down  int
		shown string
		more  bool
	}{{0, "one", true}, {99, "five", false}, {-1, "two", true}} {
		s.Update(Move{Down: step.down})
		if box := s.Top().View(40, 5); !strings.Contains(box, step.shown) || strings.Contains(box, "more") != step.more {
			t.Errorf("after a move by %d:\n%s", step.down, box)
		}
	}
}

func TestAMenuClosesButNotTheDialogThatItOpens(t *testing.T) {
	var s Stack
	next := NewMessage("Next", "text")
	s.Push(NewMenu("Menu", "", []Item{{Name: "first"}, {Name: "second", Do: func() tea.Cmd { s.Push(next); return nil }}}, nil))
	typeText(&s, "sec")
	if s.Update(Accept{}); len(s) != 1 || s.Top() != next {
		t.Errorf("the stack is %v", s)
	}
}

func TestAPromptKeepsItsTextWhenItAsksAgain(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	var folder string
	p := NewPrompt("Export", "", "usual", func(chosen string) tea.Cmd { folder = chosen; return nil })
	s := Stack{p}
	typeText(&s, "~/runs")
	if s.Update(Accept{}); folder != "/home/ada/runs" || len(s) > 0 {
		t.Errorf("chose %q, and left %d dialogs", folder, len(s))
	}
	s.Push(p.Again(errors.New("disk full")))
	if box := s.Top().View(60, 10); p.Closed() || !strings.Contains(box, "~/runs") || !strings.Contains(box, "disk full") {
		t.Errorf("asked again:\n%s", box)
	}
}
