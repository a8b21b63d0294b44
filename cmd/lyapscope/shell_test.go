//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"lyapscope/internal/check"
)

func TestAnInputIsNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	succeed(t, goldenMap(60), "fit", "-", "--figures", "none", "--out", dir)
	own := filepath.Join(dir, "tables", "series.csv")
	before, again := contentOf(t, own), []string{"--column", "value", "--out", dir, "--force"}
	refused(t, with([]string{"fit", own}, again...), "is the input")
	if _, _, status := execute(t, before, with([]string{"fit", "-"}, again...)...); status == 0 || contentOf(t, own) != before {
		t.Errorf("status %d, or the input has changed", status)
	}
}

func TestChecksOfOneSeriesShareAFolder(t *testing.T) {
	dir := t.TempDir()
	flags := []string{"-", "--figures", "svg", "--out", dir}
	for i, c := range check.All {
		if succeed(t, goldenMap(200), with([]string{c.Name}, flags...)...); i == 1 {
			succeed(t, goldenMap(200), with([]string{"fit"}, flags...)...)
		}
	}
	if _, stderr, _ := execute(t, goldenMap(90), with([]string{"surrogate"}, flags...)...); !strings.Contains(stderr, "--force") {
		t.Errorf("another series: %q", stderr)
	}
	succeed(t, goldenMap(90), with([]string{"surrogate", "--force"}, flags...)...)
	for _, c := range check.All {
		contentOf(t, dir, c.Name+".json")
	}
}

func TestAStepOfNoTimeIsRefused(t *testing.T) {
	refused(t, []string{"fit", "example:lynx", "--dt", "0days"}, "above zero")
}

func TestARefusalPointsToTheImportView(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	put(t, path, "x\n1\n2\nbad\n4\n")
	refused(t, []string{"fit", path}, "press I: lyapscope "+path)
}

func TestTheSlurmScriptTakesJobsAndMergeListsUnfinishedShards(t *testing.T) {
	binary, dir := screenBinary(t), t.TempDir()
	for shard, jobs := range [][]string{nil, {"--jobs", "2"}, {"--jobs=2"}} {
		task := exec.CommandContext(t.Context(), "sh", with(with([]string{"../../contrib/slurm-array.sh", "4", dir}, plots(t, numbered(8)...)...), jobs...)...)
		task.Args[5], task.Dir = filepath.Base(task.Args[5]), filepath.Dir(task.Args[5])
		task.Args[1], _ = filepath.Abs(task.Args[1])
		task.Env = append(os.Environ(), "LYAPSCOPE="+binary, fmt.Sprint("SLURM_ARRAY_TASK_ID=", shard+1))
		if out, err := task.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", jobs, err, out)
		}
	}
	records, _ := filepath.Glob(filepath.Join(dir, "3", "records", "*"))
	if err := os.Remove(records[0]); err != nil {
		t.Fatal(err)
	}
	refused(t, []string{"merge", filepath.Join(dir, "1"), filepath.Join(dir, "2"), filepath.Join(dir, "3")}, "missing or unfinished: 3-4")
}

func TestAnInterruptEndsTheProgramByItsSignal(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	cmd := exec.CommandContext(t.Context(), screenBinary(t), "coverage", "ikeda", "--runs", "5000", "--out", dir)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < screenPatience; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, "batch.json")); err == nil {
			break
		}
	}
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
	locks, _ := filepath.Glob(filepath.Join(dir, ".lyapscope-lock-*"))
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); !status.Signaled() || status.Signal() != syscall.SIGINT || len(locks) > 0 {
		t.Errorf("it ended with %v, and left %q", cmd.ProcessState, locks)
	}
}

func TestCtrlZWithoutJobControlLeavesTheScreenAlive(t *testing.T) {
	s := startTerminal(t, screenBinary(t), 80, 24, "", "example:lynx")
	s.await("done")
	s.press("\x1a", "no shell to suspend to")
	s.press("\rq")
	s.exits(0)
}

func TestTheImportViewTakesThePlaceOfARefusal(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "runs.txt"), "Two runs\nt|a|t|b\n"
	for i, x := range strings.Fields(goldenMap(80))[1:] {
		text += fmt.Sprintf("%d|%d|%d|%s\n", i+i/40, i%7, 2*i, x)
	}
	put(t, path, text)
	s := startTerminal(t, screenBinary(t), 80, 24, "", path, "--column", "b")
	s.await("Import", "80 rows separated by bars", "header on line 2", "clocks", "unused +unused +unused +series", `\b82 +80 +2 +158`)
	s.press("ht", "unused +unused +time +series", "0 to 158, every 2", "--time +number:3")
	s.press("\r", "CHAOTIC", "done")
	s.press(":import\r", "Import", "column 4 of 4")
	s.press(",", "--separator +comma", "the file as text", `2 +t\|a\|t\|b`)
	s.press(",,,", "separated by bars", "--column +b")
	s.press("j", "header on line 3", "--header +3")
	s.press("k", "header on line 2", "--column +b")
	s.press("\x1b", "CHAOTIC")
	s.press("q")
	s.exits(0)
}

func TestTheImportViewOpensFromTheChoiceOfAColumn(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "two.csv"), "a,b\n"
	for i, x := range strings.Fields(goldenMap(80))[1:] {
		text += fmt.Sprintf("%s,%d\n", x, i*i%11)
	}
	put(t, path, text)
	refused(t, []string{"fit", path}, "press I")
	s := startTerminal(t, screenBinary(t), 80, 24, "", path)
	s.await("Which column", "I import")
	s.press("I", "Import", "unused +unused")
	s.press(" ", "series +unused", "--column +a")
	s.press("\r", "CHAOTIC", "done")
	s.press("q")
	s.exits(0)
}

func TestTheTableComparesItsSeriesAgainstAColumn(t *testing.T) {
	s := startTerminal(t, screenBinary(t), 80, 40, "", jars(t), "--column", "x", "--by", "jar")
	s.await("j5 +300 +chaotic")
	s.settle()
	s.press(":against\r", "which column", "food")
	s.press("j\r", "high less low", "mean of high")
	s.press("\x03")
	s.exits(0)
}
