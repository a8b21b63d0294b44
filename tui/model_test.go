package tui

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lyapscope/analysis"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/layout"
	"lyapscope/internal/live"
	"lyapscope/internal/option"
	"lyapscope/tui/dialog"
	"lyapscope/tui/view"
)

// driver stands in for Bubble Tea, and holds messages back until told to deliver them.
type driver struct {
	*model
	t     *testing.T
	queue chan tea.Msg
}

// drive opens a table in a bubble of fake time, where waiting costs nothing.
func drive(t *testing.T, csv string, sel table.Selection, test func(d *driver)) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		tab, err := table.Read(strings.NewReader(csv), "test.csv")
		if err != nil {
			t.Fatal(err)
		}
		in := dataset.Input{Source: "test.csv", Table: tab, Selection: sel, Settings: analysis.Settings{
			Lags: analysis.Range{Min: 1, Max: 2, Given: true}, Units: analysis.Range{Max: 2, Given: true}}}
		load := func(string) (dataset.Input, error) { return in, nil }
		d := &driver{newModel(t.Context(), load), t, make(chan tea.Msg, 1000)}
		d.width, d.height, d.cache.Wake = 80, 24, func() { d.queue <- redraw{} }
		d.send(d.openDataset(dataset.New(in), false)())
		test(d)
		d.settle()
	})
}

func (d *driver) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		msg := cmd()
		if batch, ok := msg.(tea.BatchMsg); ok {
			for _, c := range batch {
				d.start(c)
			}
		} else if msg != nil {
			d.queue <- msg
		}
	}()
}

func (d *driver) send(msg tea.Msg) {
	_, cmd := d.Update(msg)
	d.start(cmd)
}

// held waits for the work under way, and returns its messages undelivered.
func (d *driver) held() (msgs []tea.Msg) {
	time.Sleep(time.Second)
	for len(d.queue) > 0 {
		msgs = append(msgs, <-d.queue)
	}
	return msgs
}

func (d *driver) deliver(msgs []tea.Msg) {
	for _, msg := range msgs {
		d.send(msg)
	}
}

func (d *driver) settle() {
	for msgs := d.held(); len(msgs) > 0; msgs = d.held() {
		d.deliver(msgs)
	}
}

// keyNamed returns the press whose String is name.
func keyNamed(t *testing.T, name string) tea.KeyPressMsg {
	if r := []rune(name); len(r) == 1 {
		return tea.KeyPressMsg{Code: r[0], Text: name}
	}
	for _, mod := range []tea.KeyMod{0, tea.ModCtrl, tea.ModShift, tea.ModAlt} {
		for i := range rune(128) {
			for _, code := range []rune{i, tea.KeyUp + i} {
				if key := (tea.KeyPressMsg{Code: code, Mod: mod}); key.String() == name {
					if name == "space" {
						key.Text = " "
					}
					return key
				}
			}
		}
	}
	t.Fatalf("no key is called %q", name)
	return tea.KeyPressMsg{}
}

func (d *driver) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		d.send(keyNamed(d.t, name))
	}
}

// randomKey draws from the key table, mostly among the keys that work now.
func (d *driver) randomKey(rng *rand.Rand) string {
	table := bindings()
	if rng.IntN(5) > 0 {
		table = slices.DeleteFunc(table, func(b binding) bool { return !b.active(d.model) })
	}
	table = slices.DeleteFunc(table, func(b binding) bool { return len(b.keys) == 0 })
	keys := table[rng.IntN(len(table))].keys
	if d.mode() == dialog.InPrompt {
		// Figures take seconds, and random keys could name any folder.
		d.dialogs[len(d.dialogs)-1] = dialog.NewPrompt("Export", "", "folder", func(string) tea.Cmd { return nil })
	}
	return keys[rng.IntN(len(keys))]
}

// toField moves down the open settings to a field.
func (d *driver) toField(name string) {
	d.keys(strings.Repeat("j ", slices.IndexFunc(d.dataset.Options(), func(o option.Option) bool { return o.Title == name })))
}

func (d *driver) shows(want bool, texts ...string) {
	d.t.Helper()
	screen := ansi.Strip(d.View().Content)
	for _, text := range texts {
		if strings.Contains(screen, text) != want {
			d.t.Errorf("shows %q: want %v in\n%s", text, want, screen)
		}
	}
}

// sample has a noisy logistic map x, white noise, a constant, and two groups.
func sample() string {
	rng := rand.New(rand.NewPCG(1, 2))
	csv, x := "x,noise,flat,site\n", 0.3
	for i := range 80 {
		x = min(max(3.9*x*(1-x)+0.005*rng.NormFloat64(), 0.01), 0.99)
		csv += fmt.Sprintf("%g,%g,7.5,%s\n", x, rng.NormFloat64(), []string{"north", "south"}[i/40])
	}
	return csv
}

func column(name string) table.Selection { return table.Selection{Columns: []string{name}} }

func TestResultsOfAReplacedJobNeverAppear(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		stale := d.held()
		d.keys("+")
		d.deliver(stale)
		d.shows(false, "λ =", "over 4 steps")
		d.settle()
		d.deliver(stale)
		d.shows(true, "λ =", "over 5 steps")
	})
}

func TestAnAbandonedInspectionNeverAppears(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		d.keys("2 k k enter")
		stale := d.held()
		d.keys("esc j enter")
		d.deliver(stale)
		d.shows(true, "Inspecting 1 lag, linear", "Fitting this candidate")
		d.keys("+")
		d.settle()
		d.shows(true, "Inspecting 1 lag, linear", "over 5 steps", "R²")
	})
}

func TestInterruptStopsTheJobFirstAndTheProgramSecond(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		if d.interrupt() != nil {
			t.Error("the first interrupt quit")
		}
		d.settle()
		d.shows(true, "STOPPED")
		if cmd := d.interrupt(); cmd == nil || cmd() != tea.Quit() {
			t.Error("the second interrupt did not quit")
		}
		d.keys("r")
		d.settle()
		d.shows(true, "λ =")
	})
}

func TestStoppingTheLikelihoodSetKeepsTheVerdict(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		news := d.held()[0].(live.Progress)
		if news.Result.Set == nil || !news.Result.Set.Filled() {
			t.Fatal("the set was not filled beside the calibrated interval")
		}
		// Wind the run back to the moment of its verdict.
		news.Ended, news.Result.Set = false, nil
		d.Update(news)
		d.shows(true, "CHAOTIC", "sampling 0%")
		d.shows(false, "done")
		if d.interrupt() != nil {
			t.Error("the interrupt quit while the set was filling")
		}
		d.shows(true, "CHAOTIC", "stopped")
		if got := d.exitSummary(); !strings.Contains(got, "CHAOTIC") {
			t.Errorf("the exit summary is %q", got)
		}
	})
}

func TestReplicatesCanBeChosenInTheSettings(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.keys("s")
		d.toField("Replicate")
		d.keys("l esc")
		d.settle()
		d.shows(true, "2 replicates", "north", "south")
		if got := d.exitSummary(); !strings.Contains(got, "--replicate site") {
			t.Errorf("the exit summary is %q", got)
		}
	})
}

func TestTheScreenAsksForAColumnAndTheCommandNamesIt(t *testing.T) {
	drive(t, sample(), table.Selection{By: "site"}, func(d *driver) {
		d.shows(true, "Which column")
		d.keys("j space k space enter")
		d.settle()
		d.keys("j enter")
		d.settle()
		if got := d.exitSummary(); !strings.Contains(got, "--column noise,x --by site") || !strings.Contains(got, "south") {
			t.Errorf("the exit summary is %q", got)
		}
	})
}

func TestBadSettingsAreExplainedAndCanBeUndone(t *testing.T) {
	drive(t, sample(), column("noise"), func(d *driver) {
		d.settle()
		before := d.run.Run
		d.keys("s j j j j j 9 9 enter")
		d.shows(true, "between 1 and")
		if d.run.Run != before {
			t.Error("a refused value restarted the run")
		}
		d.keys("esc k k h")
		d.settle()
		d.shows(true, "ERROR", "negative")
		d.keys("l")
		d.settle()
		d.shows(false, "ERROR")
	})
}

func TestNoModel(t *testing.T) {
	drive(t, sample(), column("flat"), func(d *driver) {
		d.settle()
		d.shows(true, "CANNOT ASSESS", "No model could be fitted")
	})
}

func TestRandomKeysAndSizesAlwaysFillTheScreen(t *testing.T) {
	t.Chdir(t.TempDir())
	csv := strings.Replace(sample(), "noise", "\x1b[31m騒音", 1)
	for seed, sel := range []table.Selection{column("1"), column("2"), column("3"), {Columns: []string{"1"}, By: "site"}} {
		drive(t, csv, sel, func(d *driver) {
			rng := rand.New(rand.NewPCG(uint64(seed), 3))
			for range 250 {
				if d.keys(d.randomKey(rng)); rng.IntN(4) == 0 {
					d.settle()
				}
				w, h := int(math.Pow(170, math.Sqrt(rng.Float64()))), 1+rng.IntN(50)
				d.send(tea.WindowSizeMsg{Width: w, Height: h})
				screen := d.View().Content
				lines := layout.Lines(screen)
				if len(lines) != h || slices.ContainsFunc(lines, func(l string) bool { return layout.Width(l) != w }) || strings.Contains(screen, "\x1b[31m騒") {
					t.Fatalf("not %d×%d, or not escaped:\n%s", w, h, screen)
				}
			}
		})
	}
}

func (d *driver) showShadowing() {
	d.view = slices.IndexFunc(view.Main, func(v view.View) bool { return v.Name == "Shadowing" })
	d.keys("1")
}

func TestACrossCheckWaitsUntilShownAndRunsOnce(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		if d.settle(); len(d.checks) > 0 {
			t.Error("a check ran unseen")
		}
		d.showShadowing()
		d.shows(true, "shadowing ")
		d.settle()
		d.view = 0
		d.keys("1")
		d.showShadowing()
		d.shows(true, "RMS  ends")
	})
}

func TestACrossCheckOfAReplacedRunNeverAppears(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		d.showShadowing()
		stale := d.held()
		d.keys("r")
		d.deliver(stale)
		d.shows(false, "RMS  ends")
		d.settle()
		d.shows(true, "RMS  ends")
	})
}

func TestACrossCheckStopsAndResumesWithoutTheRun(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		job := d.run.Run
		if d.showShadowing(); d.interrupt() != nil {
			t.Error("the interrupt quit")
		}
		d.settle()
		d.shows(true, "Stopped. Press r", "CHAOTIC")
		d.keys("r")
		d.settle()
		if d.shows(true, "RMS  ends"); d.run.Run != job {
			t.Error("the analysis was repeated")
		}
	})
}
