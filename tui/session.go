package tui

import (
	"context"
	"errors"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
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
	if t := s.verdicts; t != nil && t.Sources != nil && len(t.Summaries()) > 0 {
		keep(stem(t.Title)+" verdicts", func(dir string) error { return t.Keep(context.Background(), dir) })
	}
	return kept, err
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
