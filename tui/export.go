package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"
	"weak"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
	"lyapscope/internal/rescue"
	"lyapscope/internal/store"
	"lyapscope/tui/dialog"
	"lyapscope/tui/render"
)

// exportable is what the export key would write, as it stood when it was pressed.
type exportable struct {
	// contents says what, in words, and stem starts the default folder's name.
	contents, stem string
	write          func(ctx context.Context, dir string) error
}

// exportJob is an export under way. Its wait does the work, once.
type exportJob struct {
	prompt *dialog.Prompt
	// run is the verdict on show when the export was asked for, if any.
	run  *analysis.Finding
	dir  string
	wait func() error
}

func (m *model) askExport() {
	var what exportable
	switch {
	case m.exporting != nil:
		m.tell("Export", "The export to "+m.exporting.dir+" is still being written.")
		return
	case m.tableShown() && m.verdicts.Assessed() > 0:
		what = m.verdicts.exportable(m.figures)
	case m.run.Result.Finding != nil:
		what = m.runExportable()
	default:
		m.tell("Export", "There is no verdict to export yet.")
		return
	}
	job := &exportJob{run: m.run.Result.Finding}
	job.prompt = dialog.NewPrompt("Export", "Writes "+what.contents+". Press enter, or type another folder.", unusedFolder(what.stem), func(dir string) tea.Cmd {
		job.dir, job.wait, m.exporting = dir, sync.OnceValue(func() error { return what.write(m.ctx, dir) }), job
		return func() tea.Msg {
			err := job.wait()
			return render.Ready(func() { m.finishExport(err) })
		}
	})
	m.dialogs.Push(job.prompt)
}

func (m *model) runExportable() exportable {
	r := m.result()
	if r.Settings.AlsoSet && (m.running() || m.stopped) {
		r.Set = nil // Half a set would give too narrow an interval.
	}
	var extra report.Attachments
	contents := "the run, a page to send, tables, figures and a methods paragraph"
	checked := false
	for _, run := range m.checks {
		if run.doc != nil {
			extra.Add(run.doc.Attachments)
			checked = true
		}
	}
	if checked {
		contents += ", and the cross-checks' figures"
	}
	var compared []*compare.Comparison
	if c := m.comparison(); c != nil {
		compared, contents = append(compared, c), contents+", and the comparison's"
	}
	return exportable{contents, runStem(&r), func(ctx context.Context, dir string) error {
		compared := report.Attachments{Charts: export.CompareCharts(compared...)}
		compared.Add(extra)
		return store.Write(ctx, dir, store.Run{Result: &r, Extra: compared, Style: m.figures})
	}}
}

func runStem(r *analysis.Result) string {
	return stem(r.Data.Series.Source) + " " + r.Data.Series.Group + " run"
}

// stem is a source's name without its folder or extensions.
func stem(source string) string {
	name, _, _ := strings.Cut(filepath.Base(strings.TrimPrefix(source, "example:")), ".")
	return name
}

// unusedFolder makes a name of the words in text, which nothing in the current folder has.
func unusedFolder(text string) string {
	const longest = 48
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	letters := []rune(strings.Join(words, "-"))
	base := string(letters[:min(len(letters), longest)])
	for name, n := base, 2; ; name, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// finishExport says where the files went, or asks again with the reason why they did not.
func (m *model) finishExport(err error) {
	job := m.exporting
	if m.exporting = nil; err != nil {
		reason, _, _ := strings.Cut(err.Error(), ", or add --force") // Only a command line could take that advice.
		m.dialogs.Push(job.prompt.Again(errors.New(reason)))
		return
	}
	m.exports = append(m.exports, job.dir)
	m.onDisk[weak.Make(job.run)] = true
	m.notice = "Exported to " + data.Printable(job.dir)
}

// awaitExports waits for any export under way, and lists all that were written.
func (m *model) awaitExports() (text string, err error) {
	if job := m.exporting; job != nil {
		if err = job.wait(); err == nil {
			m.exports = append(m.exports, job.dir)
		}
	}
	for _, dir := range slices.Compact(m.exports) {
		text += "Exported to " + data.Printable(dir) + "\n"
	}
	return text, err
}

// keepFinished saves the finished work that is nowhere else, and says whether there was any.
func (m *model) keepFinished() (kept bool, err error) {
	keep := func(name string, write func(dir string) error) {
		failure := rescue.Keep(unusedFolder(name), write)
		kept, err = kept || failure == nil, errors.Join(err, failure)
	}
	for _, e := range m.finished().Entries {
		if r := e.Result; !m.onDisk[weak.Make(r.Finding)] {
			keep(runStem(r), func(dir string) error {
				return store.Write(context.Background(), dir, store.Run{Result: r, Bare: true})
			})
		}
	}
	if t := m.verdicts; t != nil && t.Sources != nil && len(t.Summaries()) > 0 {
		keep(stem(t.Title)+" verdicts", func(dir string) error { return t.Keep(context.Background(), dir) })
	}
	return kept, err
}
