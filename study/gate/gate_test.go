package gate

import (
	"os/exec"
	"slices"
	"testing"
)

func TestEveryGateIsStillInTheEngine(t *testing.T) {
	overlay, err := Overlay("../..", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if text, err := exec.CommandContext(t.Context(), "go", "build", "-overlay", overlay, "-gcflags=lyapscope/analysis/...=-N -l", "lyapscope/analysis").CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, text)
	}
}

func TestOnlyTheGateThatIsOutGivesWay(t *testing.T) {
	defer TakeOut(-1)
	TakeOut(1)
	if got := []int{Pick(0, 5, 6), Pick(1, 5, 6), Pick(2, 5, 5)}; !slices.Equal(got, []int{5, 6, 5}) {
		t.Errorf("picked %v", got)
	}
	if first, again := Met(), Met(); !slices.Equal(first, []int{0, 1}) || again != nil {
		t.Errorf("met %v, and then %v", first, again)
	}
}
