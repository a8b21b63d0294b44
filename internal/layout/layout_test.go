package layout

import (
	"slices"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestWrapKeepsSignsAndFlagsWhole(t *testing.T) {
	if got, want := Wrap("value -0.76 use --transform", 12), []string{"value -0.76", "use", "--transform"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverKeepsTheWidthWhenItSplitsAWideCharacter(t *testing.T) {
	for _, line := range Lines(Over(Block(8, 3, "時間時間", "時間時間", "時間時間"), "ab")) {
		if Width(line) != 8 {
			t.Errorf("%q is %d wide", line, Width(line))
		}
	}
}

func TestFrameDropsTheLaterPartsOfItsCaption(t *testing.T) {
	got := ansi.Strip(Frame{Title: "T", Caption: []string{"one", "second"}, Legend: []string{"key"}}.Around("body", 14, 3))
	if want := "╭ T ──── one ╮\n│body        │\n╰ key ───────╯"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
