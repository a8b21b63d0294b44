package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
	"lyapscope/tui/results"
)

func (m *model) View() tea.View {
	v := tea.NewView(m.glyphs.Translate(m.screen(m.width, m.height)))
	v.AltScreen = true
	return v
}

// screen is the headline, the panes with any dialog over them, and the footer.
func (m *model) screen(w, h int) string {
	if w < 20 || h < 6 {
		return layout.Block(w, h, m.verdict(w), "Too small; q quits")
	}
	m.cache.StartFrame()
	headline, inputs := m.headline(w)
	head := append([]string{headline}, m.explanation(w, inputs)...)
	if slices.ContainsFunc(m.dialogs, func(d dialog.Dialog) bool { return d.Mode() == dialog.InImport }) {
		// The verdict is not that of the draft.
		head = []string{" " + style.Accent.Render("lyapscope") + "  " + data.Printable(m.edited().Source)}
	} else if m.tableShown() {
		head = m.verdicts.Head(w)
	}
	rest := h - len(head) - 1
	body := layout.Block(w, rest)
	if m.tableShown() {
		body = m.verdicts.View(w, rest, m.dialogs.Top() == nil)
	} else if m.run.Run != nil {
		body = m.panes(w, rest)
	}
	if d := m.dialogs.Top(); d != nil {
		body = layout.Over(body, d.View(w, rest))
	}
	return layout.Block(w, h, append(head, body, m.footer(w))...)
}

// headline gives the verdict all the room it needs, and the subject what is left.
// It also returns any inputs of the model that had no room.
func (m *model) headline(w int) (line, inputs string) {
	name := style.Accent.Render("lyapscope")
	if m.run.Run == nil {
		return " " + name, ""
	}
	verdict := m.verdict(w-2) + " "
	room := w - layout.Width(verdict) - 3
	subject := data.Printable(m.dataset.Series().Source)
	if p := m.run.Result.Data; p != nil {
		subject, inputs = report.Subject(p), strings.Join(report.Inputs(&m.run.Result), ", ")
	}
	if whole := subject + " · " + inputs; inputs != "" && layout.Width(whole) <= room {
		subject, inputs = whole, ""
	}
	parts := strings.Split(subject, " · ")
	short := layout.Parts(room, " · ", parts...)
	if short == "" && room > 8 {
		short = layout.Left(parts[0], room)
	}
	return layout.Between(" "+layout.FirstFit(room, name+"  "+subject, short), verdict, w), inputs
}

// verdict gives the outcome or, until there is one, the state of the run. No
// interval is shown before it is complete, as it would be too narrow.
func (m *model) verdict(w int) string {
	r := &m.run.Result
	badge := func(tone style.Tone, text string) string { return tone.Inverse(" " + text + " ") }
	stage, _ := r.Progress()
	label := badge(style.Muted, strings.ToUpper(stage.String())+"…")
	switch {
	case m.run.Run == nil:
		return ""
	case m.run.Err != nil && m.verdicts != nil: // As in its row of the table.
		return badge(style.Doubtful, report.VerdictLabel(verdict.CannotAssess))
	case m.run.Err != nil:
		return badge(style.Growing, "ERROR")
	case r.Finding != nil:
		label = badge(results.Tones[r.Finding.Verdict], report.Label(r))
	case m.stopped:
		label = badge(style.Doubtful, "STOPPED")
	}
	// A calibrated estimate comes from the draws, so the best model's own is not shown meanwhile.
	if r.Best == nil || r.Finding == nil && r.Settings.Interval == analysis.Calibrated {
		return label
	}
	exponent := interval.Point(r.Best.Exponent)
	if r.Finding != nil {
		exponent = r.Finding.Exponent
	}
	if math.IsInf(exponent.Estimate, -1) && math.IsNaN(exponent.Upper) {
		return label
	}
	value := label + " " + style.Strong.Render(report.Lambda(exponent))
	return layout.FirstFit(w, value+" per "+data.Printable(r.Data.Unit), value, label)
}

// explanation is up to three lines under the headline. They start with any inputs that it left out.
func (m *model) explanation(w int, inputs string) []string {
	r := &m.run.Result
	text, tone, aside := "", style.Plain, ""
	switch {
	case m.run.Run == nil:
		text, tone = "Is this noisy time series chaotic, and how sure may you be?", style.Muted
	case m.inspection != nil:
		c := m.inspection.cell
		text, tone = "Inspecting "+report.Cell(c.Lags, c.Units)+". The verdict rests on all models.", style.Modelled
	case m.run.Err != nil:
		text, tone = data.Printable(m.run.Err.Error())+". Press s to change the settings, or I to see the file.", style.Growing
	case r.Finding != nil:
		text = strings.Join(report.Reasons(r.Finding), " ")
	case m.stopped:
		text = "Stopped, so there is no verdict. Press r to run again."
	case r.Best != nil:
		text, tone = "The best model has "+report.Winner(r.Best)+". Finding how sure its exponent is…", style.Muted
	default:
		text, tone = "Fitting candidate models…", style.Muted
	}
	if inputs != "" && r.Finding != nil {
		text = "With " + inputs + ". " + text
	}
	if f := r.Finding; f != nil {
		var more []string
		if len(f.Flags) > 1 {
			more = append(more, data.Count(len(f.Flags), "flag"))
		}
		if len(f.Notes) > 0 {
			more = append(more, data.Count(len(f.Notes), "note"))
		}
		if len(more) > 0 {
			aside = " " + style.Doubtful.Render(" n: "+strings.Join(more, ", ")+" ") + " "
		}
	}
	// What λ means in time, or to a newcomer, is added if that takes no more than a second line.
	if r.Finding != nil && r.Best != nil && m.inspection == nil {
		for _, more := range glosses(r) {
			if glossed := text + " " + more; more != "" && len(layout.Wrap(glossed+strings.Repeat("x", layout.Width(aside)), w-2)) <= 2 {
				text = glossed
				break
			}
		}
	}
	// The reason has the whole width, and the badge follows its last line.
	const most = 3
	lines := layout.Wrap(text, w-2)
	if layout.Width(lines[len(lines)-1])+layout.Width(aside) >= w {
		lines = layout.Wrap(text, w-1-layout.Width(aside))
	}
	if len(lines) > most {
		lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
	}
	for i, line := range lines {
		lines[i] = " " + tone.Render(line)
	}
	lines[len(lines)-1] = layout.Between(lines[len(lines)-1], aside, w)
	return lines
}

// glosses are what may follow the reason, the most useful first. A flagged exponent is not dwelt on.
func glosses(r *analysis.Result) []string {
	const newcomer = "(λ is how fast errors grow; above 0 is chaos.)"
	if len(r.Finding.Flags) > 0 {
		return []string{newcomer}
	}
	return []string{report.Sentence(report.Pace(r)), report.Sentence(report.PerClock(r)), newcomer}
}

// status tells how far the run has got.
func (m *model) status(w int) string {
	stage, share := m.run.Result.Progress()
	if r := &m.run.Result; r.Finding != nil && m.running() && r.Best != nil {
		// The verdict is in, and the likelihood set is still filling.
		if stage, share = analysis.Sampling, 0; r.Set != nil {
			share = min(1, float64(len(r.Set.Members))/float64(r.Set.Size))
		}
	}
	seconds := fmt.Sprintf("%.2f s", m.run.Elapsed.Seconds())
	switch {
	case m.run.Saved:
		return style.Muted.Render("saved run")
	case m.running() && w >= 120:
		return fmt.Sprintf("%s %s %3.0f%% · %s", stage, layout.Gauge(share, 12), 100*share, seconds)
	case m.running():
		return fmt.Sprintf("%s %.0f%%", stage, 100*share)
	case m.stopped:
		return style.Muted.Render("stopped")
	case stage == analysis.Done && w < 100:
		return style.Muted.Render("done")
	case stage == analysis.Done:
		return style.Muted.Render("done " + seconds)
	}
	return ""
}

func (m *model) footer(w int) string {
	left := " " + style.Strong.Render(m.currentView().Name) + " "
	if m.inspection == nil {
		left += fmt.Sprintf("%d/%d ", m.view+1, len(m.views()))
	}
	left += m.status(w)
	switch {
	case m.notice != "":
		left = " " + style.Settled.Render("✓ ") + m.notice
	case m.opening != nil:
		left = " Reading " + layout.Cut(data.Printable(m.opening.name)+"…", w/3)
	case m.tableShown():
		left = " " + style.Strong.Render("Table") + " " + m.verdicts.Status()
	case m.run.Run == nil:
		left = ""
	}
	if m.exporting != nil {
		left += " · exporting…"
	}
	if n := len(m.pinned.Entries); n > 0 {
		left += style.Muted.Render(fmt.Sprintf(" · %d pinned", n))
	}
	return layout.Between(left, m.hints(w-layout.Width(left)-3)+" ", w)
}
