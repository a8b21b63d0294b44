package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	mathrand "math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The lock needs nothing of a file system but files, since flock is missing on
// some cluster mounts and reaches only one node on others. Each writer creates
// a file of its own, and then lists the folder. Of two that overlap, at least
// one sees the other, and gives way. No name is used twice, so a dead writer's
// file can be removed without a race.
const (
	lockPrefix = hiddenPrefix + "lock-"
	// A writer renews its file six times in a lease. One that does not is taken for dead.
	lease = time.Minute
	// lockTries lets one of two writers win when both gave way.
	lockTries = 5
)

// flock is a variable so that tests can take it away.
var flock = syscall.Flock

// machine names the set of processes within which a process ID has a meaning.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return digest([]byte(host + namespace))[:12]
})

var errLocked = errors.New("another lyapscope is writing there: wait for it, or choose another folder")

type lock struct {
	root     *os.Root
	name     string
	file     *os.File
	released chan struct{}
}

// acquire waits while a writer on another machine is silent, since it may have been killed, as a requeued task's
// first run was. It fails once that writer renews its file.
func acquire(ctx context.Context, root *os.Root) (*lock, error) {
	renewed := map[string]time.Time{}
	for try := 1; ; try++ {
		name := fmt.Sprintf("%s%s-%d-%s", lockPrefix, machine(), os.Getpid(), rand.Text())
		file, err := root.Create(name)
		if err != nil {
			return nil, err
		}
		// Where flock works, it tells this machine at once of the writer's death.
		_ = flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		l := &lock{root, name, file, make(chan struct{})}
		other, err := l.alone()
		if err == nil {
			go l.renew()
			return l, nil
		}
		l.release()
		if other != nil && !strings.HasPrefix(other.Name(), lockPrefix+machine()) {
			if first, seen := renewed[other.Name()]; !seen || first.Equal(other.ModTime()) {
				renewed[other.Name()], try = other.ModTime(), 0
				select {
				case <-ctx.Done():
					return nil, ctx.Err()
				case <-time.After(lease / 200):
				}
			}
		}
		if try == lockTries {
			return nil, err
		}
		time.Sleep(mathrand.N(40 * time.Millisecond))
	}
}

// alone removes the files of dead writers, and fails with that of a live one.
func (l *lock) alone() (other fs.FileInfo, _ error) {
	// The time of the new file is the file server's, whatever this machine's clock says.
	own, errOwn := l.file.Stat()
	entries, err := fs.ReadDir(l.root.FS(), ".")
	if err := errors.Join(errOwn, err); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != l.name && strings.HasPrefix(name, lockPrefix) {
			if l.alive(name, own.ModTime()) {
				other, _ = l.root.Lstat(name) // If it has just gone, the next try gets in.
				return other, errLocked
			} else if err := unlessAbsent(l.root.Remove(name)); err != nil {
				return nil, err
			}
		}
	}
	return nil, l.held()
}

func (l *lock) alive(name string, now time.Time) bool {
	// On NFS, opening a file refreshes its cached time.
	file, err := l.root.Open(name)
	if err != nil {
		info, err := l.root.Lstat(name)
		return err == nil && now.Sub(info.ModTime()) < lease
	}
	defer file.Close()
	if rest, local := strings.CutPrefix(name, lockPrefix+machine()+"-"); local {
		if err := flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); err == nil || errors.Is(err, syscall.EWOULDBLOCK) {
			return err != nil
		}
		number, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(number); err == nil && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			return false
		}
	}
	info, err := file.Stat()
	return err != nil || now.Sub(info.ModTime()) < lease
}

func (l *lock) renew() {
	for {
		select {
		case <-l.released:
			return
		case <-time.After(lease / 6):
			// If this keeps failing, held tells of the consequence.
			_, _ = l.file.WriteAt([]byte{'\n'}, 0)
			_ = l.file.Sync()
		}
	}
}

// held fails if this writer was taken for dead, as a suspended one may be.
// It is asked before each change to the folder.
func (l *lock) held() error {
	file, err := l.root.Open(l.name)
	if err != nil {
		return fmt.Errorf("another lyapscope has taken over the folder, or it was removed: %w", err)
	}
	return file.Close()
}

// release closes the file first, since NFS keeps a removed file that is open under another name.
func (l *lock) release() {
	close(l.released)
	_ = errors.Join(l.file.Close(), l.root.Remove(l.name))
}
