package tui

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/analysis/saved"
	"lyapscope/data"
	"lyapscope/data/version"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/rescue"
	"lyapscope/internal/store"
	"lyapscope/tui/dialog"
	"lyapscope/tui/glyph"
)

// session stands between the model and a real terminal. It fits each frame to
// the terminal's glyphs, and knows which finished runs would be lost with it.
type session struct {
	*model
	glyphs glyph.Set
	// runs has the current run and the pinned ones, once they have a verdict.
	runs map[*analysis.Finding]*finishedRun
}

type finishedRun struct {
	origin analysis.Origin
	onDisk bool
}

func newSession(m *model, glyphs glyph.Set) *session {
	return &session{m, glyphs, map[*analysis.Finding]*finishedRun{}}
}

func (s *session) View() tea.View {
	v := s.model.View()
	v.Content = s.glyphs.Translate(v.Content)
	return v
}

func (s *session) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if e, is := msg.(exported); is && e.err == nil {
		if run := s.runs[s.exporting.run]; run != nil {
			run.onDisk = true
		}
	}
	_, cmd := s.model.Update(msg)

	current := s.run.Result.Finding
	maps.DeleteFunc(s.runs, func(f *analysis.Finding, _ *finishedRun) bool {
		return f != current && !slices.ContainsFunc(s.pinned.Entries, func(e compare.Entry) bool { return e.Result.Finding == f })
	})
	if current != nil && s.runs[current] == nil {
		s.runs[current] = &finishedRun{s.study.Origin(s.command()), s.run.Saved}
	}
	return s, cmd
}

// keepFinished saves the finished work that is nowhere else, and says whether there was any.
func (s *session) keepFinished() (kept bool, err error) {
	keep := func(name string, write func(dir string) error) {
		failure := rescue.Keep(unusedFolder(name), write)
		kept, err = kept || failure == nil, errors.Join(err, failure)
	}
	for _, e := range s.finished().Entries {
		r := *e.Result
		if run := s.runs[r.Finding]; run != nil && run.onDisk {
			continue
		} else if run != nil {
			r.Origin = run.origin
		}
		keep(stem(r.Data.Series.Source)+" "+r.Data.Series.Group+" run", func(dir string) error {
			return store.Write(context.Background(), dir, store.Run{Result: &r, Bare: true})
		})
	}
	if t := s.verdicts; t != nil && t.origins != nil {
		if f := t.filling; f != nil {
			f.mu.Lock()
			t.merge(f.latest.rows)
			f.mu.Unlock()
		}
		if t.assessed() > 0 {
			keep(stem(t.title)+" verdicts", t.writeBatch)
		}
	}
	return kept, err
}

// writeBatch saves the assessed rows as a batch.
func (t *verdictTable) writeBatch(dir string) error {
	manifest := batch.Manifest{Program: version.String(), Kind: batch.Fit, Total: len(t.rows), Shard: batch.Whole}
	for _, from := range t.origins {
		manifest.Inputs = append(manifest.Inputs, store.Input{Name: data.Printable(from.name)})
	}
	journal, err := batch.Begin(context.Background(), dir, manifest, false)
	if err != nil {
		return err
	}
	defer journal.Close()
	for i, row := range t.rows {
		if !row.assessed {
			continue
		}
		summary, record := row.Row, row.record
		if summary.Index = i; record == nil {
			reason := "only the summary of this series was kept: open its file to fit it again"
			if row.Verdict == analysis.CannotAssess {
				reason = row.Reason
			}
			series := data.Series{Source: cmp.Or(row.File, t.origins[0].name), Group: row.Group}
			if record, err = saved.Save(analysis.Refused(series, analysis.Settings{}, errors.New(reason))); err != nil {
				return err
			}
		}
		if err := journal.Add(summary, record); err != nil {
			return err
		}
	}
	return nil
}

// recordBudget bounds the bytes of saved fits that a filling holds for writeBatch.
const recordBudget = 32 << 20

// recorder encodes a table's fits until the budget is spent.
type recorder struct{ spent atomic.Int64 }

// finish returns the row with the summary of r and, if there is room, its record.
func (c *recorder) finish(row *verdictRow, r *analysis.Result, s dataset.Dataset) *verdictRow {
	if row = row.with(r); c.spent.Load() < recordBudget {
		r.Origin = s.Origin(s.Command())
		row.record, _ = saved.Save(r) // Failing that, the summary remains.
		c.spent.Add(int64(len(row.record)))
	}
	return row
}

// announceRecovered tells of work that has been kept since the last start.
func (m *model) announceRecovered() {
	if !rescue.Announce() {
		return
	}
	m.notice = "Your last results were kept: o, then recovered/"
	if _, picking := m.top().(*dialog.Picker); picking {
		m.notice = "Your last results were kept in recovered/"
	}
}
