package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// plots writes a file of logistic series, and returns a cheap command that fits them.
func plots(t *testing.T, names ...string) []string {
	t.Helper()
	rng, text := rand.New(rand.NewPCG(3, 4)), "plot,x\n"
	for _, name := range names {
		x := 0.2 + 0.6*rng.Float64()
		for range 40 {
			x = 3.9 * x * (1 - x)
			text += fmt.Sprintf("%s,%.4f\n", name, x+0.01*rng.NormFloat64())
		}
	}
	path := filepath.Join(t.TempDir(), "plots.csv")
	put(t, path, text)
	return []string{"fit", path, "--by", "plot", "--column", "x", "--lags", "1", "--units", "2", "--interval", "none"}
}

func numbered(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("p", i))
	}
	return names
}

func with(args []string, more ...string) []string { return slices.Concat(args, more) }

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// refused expects an error that holds each of the phrases.
func refused(t *testing.T, args []string, phrases ...string) {
	t.Helper()
	_, stderr, status := execute(t, "", args...)
	for _, phrase := range phrases {
		if status == 0 || !strings.Contains(stderr, phrase) {
			t.Errorf("%v: status %d, and no %q in %q", args, status, phrase, stderr)
		}
	}
}

// TestProgramInItsOwnProcess is the program that the tests below kill and starve.
func TestProgramInItsOwnProcess(t *testing.T) {
	args := os.Getenv("LYAPSCOPE_TEST_ARGS")
	if args == "" {
		t.Skip("run by other tests")
	}
	os.Exit(run(context.Background(), os.Stdin, os.Stdout, os.Stderr, strings.Split(args, "\n")))
}

func process(t *testing.T, prelude string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", prelude+`exec "$0" -test.run=TestProgramInItsOwnProcess`, os.Args[0])
	cmd.Env = append(os.Environ(), "LYAPSCOPE_TEST_ARGS="+strings.Join(args, "\n"))
	return cmd
}

func TestAKilledBatchResumes(t *testing.T) {
	// So much output fills the pipe, and the process cannot finish before it is killed.
	args, dir, whole := with(plots(t, numbered(80)...), "--rows"), t.TempDir(), t.TempDir()
	want := succeed(t, "", with(args, "--out", whole)...)
	args = with(args, "--out", dir, "--jobs", "1")
	child := process(t, "", args)
	pipe, err := child.StdoutPipe()
	if err != nil || child.Start() != nil {
		t.Fatal("cannot start", err)
	}
	if _, err := bufio.NewReader(pipe).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	refused(t, args, "another lyapscope")
	if child.Process.Signal(syscall.SIGKILL) != nil || child.Wait() == nil {
		t.Fatal("the process was not killed")
	}
	refused(t, []string{"fit", dir}, "unfinished")
	first := filepath.Join(dir, "records", "000001.rec")
	before, err := os.Stat(first)
	if err != nil {
		t.Fatal("a printed series was lost:", err)
	}
	if succeed(t, "", args...) != want || contentOf(t, dir, "results.csv") != contentOf(t, whole, "results.csv") {
		t.Error("the resumed run differs")
	}
	if after, err := os.Stat(first); err != nil || !os.SameFile(before, after) {
		t.Error("a finished series was fitted again")
	}
}

func TestAFullDiskAndDamageAreMended(t *testing.T) {
	args, dir := plots(t, "a", "b", "c"), t.TempDir()
	want := succeed(t, "", args...)
	args = with(args, "--out", dir)
	child := process(t, "ulimit -f 1; ", args)
	child.Stdout = io.Discard
	var stderr strings.Builder
	if child.Stderr = &stderr; child.Run() == nil || !strings.Contains(stderr.String(), "the same command") {
		t.Errorf("got %q", &stderr)
	}
	if got := succeed(t, "", args...); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	record := filepath.Join(dir, "records", "000002.rec")
	sound := contentOf(t, record)
	for _, damaged := range []string{"", sound[:len(sound)-1], strings.Replace(sound, `"b"`, `"x"`, 1), contentOf(t, dir, "records", "000001.rec")} {
		put(t, record, damaged)
		refused(t, []string{"merge", dir}, "again")
		if succeed(t, "", args...) != want || contentOf(t, record) != sound {
			t.Errorf("a record of %d bytes was not mended", len(damaged))
		}
	}
}

func TestADifferentBatchIsRefused(t *testing.T) {
	dir := t.TempDir()
	args := with(plots(t, "a", "b"), "--out", dir)
	put(t, filepath.Join(dir, "notes.txt"), "mine")
	refused(t, args, "notes.txt")
	want := succeed(t, "", with(args, "--force")...)
	refused(t, with(args, "--seed", "2"), "--seed 2")
	refused(t, with(args, "--shard", "1/2"), "shard")
	refused(t, []string{"fit", dir, "--seed", "2"}, "--seed")
	refused(t, []string{"fit", "example:lynx", "--out", dir, "--force"}, "batch")
	refused(t, []string{"fit", "example:lynx", "--out", ""}, "--out")
	put(t, args[1], contentOf(t, args[1])+"c,1\n")
	refused(t, args, "has changed")
	if got := succeed(t, "", "fit", dir); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	succeed(t, "", with(args, "--force")...)
	if strings.Count(contentOf(t, dir, "results.csv"), "\n") != 4 || contentOf(t, dir, "notes.txt") != "mine" {
		t.Error("force did not replace the batch, and that alone")
	}
}

func TestForceSparesTheUsersFiles(t *testing.T) {
	for _, name := range []string{"batch.json", "results.csv", "records"} {
		dir := t.TempDir()
		put(t, filepath.Join(dir, name), "{}")
		refused(t, with(plots(t, "a"), "--out", dir, "--force"), name)
		if contentOf(t, dir, name) != "{}" {
			t.Errorf("%s was replaced", name)
		}
	}
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	for _, args := range [][]string{
		plots(t, numbered(5)...),
		plots(t, "fewer", "than shards"),
		strings.Fields("coverage logistic -n 40 --runs 4 --lags 1 --units 2 --interval none"),
		strings.Fields("coverage example:lynx --to 1850 --runs 2 --lags 2 --units 0"),
	} {
		root := t.TempDir()
		in := func(name string) string { return filepath.Join(root, name) }
		want := succeed(t, "", with(args, "--json", "--out", in("one"))...)
		for _, shard := range []string{"1", "2", "3"} {
			if _, stderr, status := execute(t, "", with(args, "--shard", shard+"/3", "--out", in(shard))...); status != 0 {
				t.Fatal(stderr)
			}
		}
		if got := succeed(t, "", "merge", in("3"), in("1"), in("2"), "--json", "--out", in("all")); got != want {
			t.Errorf("%v: got %s, want %s", args, got, want)
		}
		if contentOf(t, in("all"), "results.csv") != contentOf(t, in("one"), "results.csv") ||
			succeed(t, "", "fit", in("all")) != succeed(t, "", args...) || succeed(t, "", with(args, "--json", "--out", in("all"))...) != want {
			t.Errorf("%v: the merged folder differs", args)
		}
		execute(t, "", with(args, "--shard", "2/3", "--seed", "1", "--out", in("other"))...)
		refused(t, []string{"merge", in("1"), in("1"), in("other"), in("one")}, "1/3 is repeated", "--seed 1", "one of 1 shards", "missing or unfinished: 2-3")
		refused(t, []string{"merge", in("1"), in("2"), in("3"), "--out", in("1"), "--force"}, "one of the shards")
	}
}

func TestBadFilesAndHostileNamesGetTheirOwnLines(t *testing.T) {
	args, dir := plots(t, "=1+1", "../up", "\x1b[2J"), t.TempDir()
	put(t, args[1], contentOf(t, args[1])+"typo,oops\n")
	args = with(args, "absent.csv", "--out", dir)
	text := succeed(t, "", args...)
	if table, _, _ := strings.Cut(text, "\n\n"); strings.Count(table, "\n") != 5 || strings.Contains(text, "\x1b") || !strings.Contains(text, "oops") || !strings.Contains(text, "no such file") {
		t.Errorf("got %s", text)
	}
	lines := strings.Split(succeed(t, "", with(args, "--json")...), "\n")
	if got := decode[struct{ File, Verdict string }](t, lines[4]); got.File != "absent.csv" || got.Verdict != "cannot_assess" {
		t.Errorf("got %+v", got)
	}
	rows, err := csv.NewReader(strings.NewReader(contentOf(t, dir, "results.csv"))).ReadAll()
	if err != nil || len(rows) != 6 || rows[1][2] != "'=1+1" || rows[2][2] != "../up" {
		t.Errorf("got %q, %v", rows, err)
	}
	refused(t, []string{"fit", "absent.csv", "missing.csv"}, "absent.csv")
}

func TestABatchShowsItsColumnAndNotes(t *testing.T) {
	args, out := plots(t, "a", "b"), filepath.Join(t.TempDir(), "out")
	put(t, args[1], contentOf(t, args[1])+"Source: a survey\n")
	for _, text := range []string{succeed(t, "", with(args, "--out", out)...), succeed(t, "", "fit", out)} {
		if strings.Count(text, "Skipped the text below") != 1 || !strings.Contains(text, "column x") {
			t.Errorf("the column or the note is missing from\n%s", text)
		}
	}
	if text := contentOf(t, out, "results.csv"); strings.Count(text, "skipped the text below") != 2 || !strings.Contains(text, `,x,"read 40 rows`) {
		t.Errorf("the column or the note is missing from\n%s", text)
	}
}

func TestABatchOfFormatOneOpens(t *testing.T) {
	dir := filepath.Join("testdata", "batch-format-1")
	lines := strings.Split(succeed(t, "", "fit", dir, "--json"), "\n")
	// The first series is 40 steps of the logistic map at r = 4, and the second has a bad cell.
	if a, b := decode[fitOutput](t, lines[0]), decode[fitOutput](t, lines[1]); a.Group != "logistic" || a.N != 40 || a.Verdict != "chaotic" || b.Verdict != "cannot_assess" {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestOutKeepsOneRunAndReplacesNoOther(t *testing.T) {
	for command, file := range map[string]string{"fit": "", "forecast": "forecast.json"} {
		dir := t.TempDir()
		args := []string{command, "example:lynx", "--lags", "2", "--units", "0", "--interval", "none", "--json", "--out", dir}
		want := succeed(t, "", args...)
		refused(t, with(args, "--seed", "2"), "different run")
		if file == "" && succeed(t, "", "fit", dir, "--json") != want || file != "" && contentOf(t, dir, file) != want {
			t.Errorf("%s kept something else than it printed", command)
		}
	}
}

func TestAWrongSelectionIsWrongUsageForManySeriesToo(t *testing.T) {
	if _, stderr, status := execute(t, "", with(plots(t, "a", "b"), "--from", "soon")...); status != exitUsage {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestForceOnABatchLosesNothingOfTheUsers(t *testing.T) {
	fresh, released := t.TempDir(), t.TempDir()
	args := plots(t, "a", "b", "c")
	succeed(t, "", with(args, "--out", fresh)...)
	succeed(t, "", with(args, "--out", fresh, "--force", "--seed", "1")...)
	if kept, _ := filepath.Glob(filepath.Join(fresh, "*.kept*")); kept != nil {
		t.Errorf("unchanged files were kept: %q", kept)
	}
	if err := os.CopyFS(released, os.DirFS("testdata/batch-format-1")); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{fresh, released} {
		keptAs := map[string]string{"results.csv": "results.kept.csv", "records/000001.rec": "records/000001.kept.rec",
			"records/notes.txt": "records/notes.txt", "records/000009.rec": "records/000009.rec"}
		for name := range keptAs {
			put(t, filepath.Join(dir, name), "my "+name)
		}
		if want := succeed(t, "", with(plots(t, "z"), "--out", dir, "--force")...); succeed(t, "", "fit", dir) != want {
			t.Error("the old batch shows through the new")
		}
		for name, kept := range keptAs {
			if contentOf(t, dir, kept) != "my "+name {
				t.Errorf("%s was lost", name)
			}
		}
	}
}

func TestTwoChecksAtOnceLoseNothing(t *testing.T) {
	dir, statuses := t.TempDir(), map[string]*int{"forecast": new(int), "surrogate": new(int)}
	var both sync.WaitGroup
	for command, status := range statuses {
		child := process(t, "", []string{command, "example:lynx", "--lags", "2", "--units", "0", "--out", dir})
		both.Go(func() { _ = child.Run(); *status = child.ProcessState.ExitCode() })
	}
	both.Wait()
	for command, status := range statuses {
		if _, err := os.Stat(filepath.Join(dir, command+".json")); (err == nil) != (*status == 0) {
			t.Errorf("%s has status %d, and its file: %v", command, *status, err)
		}
	}
	if *statuses["forecast"]+*statuses["surrogate"] > exitError {
		t.Error("both were refused")
	}
}
