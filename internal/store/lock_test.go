package store

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

// eachFileSystem runs a test where flock works, and where it is missing.
func eachFileSystem(t *testing.T, test func(t *testing.T)) {
	defer func() { flock = syscall.Flock }()
	t.Run("flock", test)
	for _, missing := range []error{syscall.ENOSYS, syscall.ENOLCK} {
		flock = func(int, int) error { return missing }
		t.Run(missing.Error(), test)
	}
}

func TestAFolderHasOneWriterAtATime(t *testing.T) {
	eachFileSystem(t, func(t *testing.T) {
		dir := t.TempDir()
		var inside, entered atomic.Int32
		var writers sync.WaitGroup
		for range 8 {
			writers.Go(func() {
				_ = locked(dir, func(*Folder) error {
					if entered.Add(1); inside.Add(1) > 1 {
						t.Error("two writers hold the lock")
					}
					time.Sleep(5 * time.Millisecond)
					inside.Add(-1)
					return nil
				})
			})
		}
		if writers.Wait(); entered.Load() == 0 || len(contents(t, dir)) > 0 {
			t.Errorf("%d writers got in, and left %q", entered.Load(), contents(t, dir))
		}
	})
}

func TestOnlyADeadWritersLockIsTakenOver(t *testing.T) {
	ended := exec.CommandContext(t.Context(), "true")
	check(t, ended.Run())
	eachFileSystem(t, func(t *testing.T) {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s%s-%d-A", lockPrefix, machine(), ended.Process.Pid)), nil, 0o600))
		check(t, WriteNew(t.Context(), dir, map[string][]byte{"a.csv": nil}))

		remote := filepath.Join(dir, lockPrefix+"elsewhere-1-A")
		check(t, os.WriteFile(remote, nil, 0o600))
		renewal := time.AfterFunc(lease/400, func() { _ = os.Chtimes(remote, time.Time{}, time.Now()) })
		defer renewal.Stop()
		refused(t, dir, "another lyapscope", func() error { return WriteNew(t.Context(), dir, map[string][]byte{"b.csv": nil}) })
		// A task that was requeued waits out the rest of its first run's lease.
		check(t, os.Chtimes(remote, time.Time{}, time.Now().Add(lease/400-lease)))
		check(t, WriteNew(t.Context(), dir, map[string][]byte{"b.csv": nil}))
		if got := contents(t, dir); len(got) != 2 {
			t.Errorf("the folder has %q", got)
		}
	})
}

func TestAWriterThatWasTakenForDeadWritesNothing(t *testing.T) {
	dir := t.TempDir()
	slow := must(ReserveReport(t.Context(), dir, Origin{Command: "dimension"}, nil, true))
	defer slow.Close()
	refused(t, dir, "another lyapscope", func() error {
		_, err := ReserveReport(t.Context(), dir, Origin{Command: "forecast"}, nil, true)
		return err
	})
	check(t, os.Remove(filepath.Join(dir, slow.folder.lock.name)))
	refused(t, dir, "taken over", func() error { return slow.Write(t.Context(), []byte("{}"), report.Attachments{}, export.Style{}) })
}
