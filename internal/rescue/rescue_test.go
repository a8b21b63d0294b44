package rescue

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOnlyTheOldestKeptWorkGivesWay(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	root, err := Dir()
	if err != nil {
		t.Fatal(err)
	}
	own, old := filepath.Join(root, "0-mine"), filepath.Join(root, "2001-01-01-000000-run")
	if err := errors.Join(os.MkdirAll(own, 0o700), os.Mkdir(old, 0o700)); err != nil {
		t.Fatal(err)
	}
	for range Limit {
		if err := Keep("run", func(string) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if Keep("failed", func(string) error { return os.ErrInvalid }) == nil {
		t.Error("a failed write was not reported")
	}
	if kept := List(); len(kept) != Limit || slices.Contains(kept, old) {
		t.Errorf("kept %q", kept)
	}
	if _, err := os.Stat(own); err != nil {
		t.Error(err)
	}
	if first, second := Announce(), Announce(); !first || second {
		t.Errorf("announced %v and then %v", first, second)
	}
}
