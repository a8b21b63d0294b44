package tui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/check"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const (
	tableGuide  = "Each row is a series, and support is the probability that it is chaotic. Each verdict stands alone: among many series that are not chaotic, a few may be called so by chance."
	likelyGuide = "The data lean this way, with that probability if both answers were equally likely beforehand. It is too little for a firm verdict, so files say inconclusive."
	lambdaGuide = "The exponent λ is the rate at which small differences grow (above 0, which is chaos) or fade (below 0)."
)

var verdictGuides = map[verdict.Verdict]string{
	verdict.Chaotic:      "Small differences grow, so forecasts far ahead would fail even with perfect measurements.",
	verdict.NotChaotic:   "Small differences do not grow in the long run. The series may still be noisy, or unpredictable at times.",
	verdict.Inconclusive: "These data cannot tell chaos from its absence. That is no evidence for either.",
	verdict.CannotAssess: "The method does not apply to the series as it stands.",
}

// passage is a paragraph under its heading, and a blank line.
func passage(heading, text string, w int) []string {
	return append(append([]string{style.Strong.Render(heading)}, layout.Wrap(text, w)...), "")
}

func (m *model) viewGuide(w int) []string {
	if m.tableShown() {
		return passage("How to read the table", tableGuide, w)
	}
	v := m.currentView()
	return passage("How to read "+v.Name, v.Guide, w)
}

// guideText explains the view, the verdict and then each pane.
func guideText(m *model, w int) []string {
	lines := m.viewGuide(w)
	if m.tableShown() {
		return append(lines, layout.Wrap(lambdaGuide, w)...)
	}
	if f := m.run.Result.Finding; f != nil {
		interval := "The brackets after it hold its " + report.Level(m.dataset.Settings.Level) + " confidence interval."
		guide := verdictGuides[f.Verdict]
		if report.Likely(&m.run.Result) {
			guide = likelyGuide
		}
		lines = append(lines, passage("What "+report.Label(&m.run.Result)+" means", guide+" "+lambdaGuide+" "+interval, w)...)
	}
	for i, p := range m.currentView().Panes {
		lines = append(lines, passage(fmt.Sprintf("%d %s", i+1, p.Title), p.About, w)...)
	}
	return lines[:len(lines)-1]
}

func helpText(m *model, w int) []string {
	lines, here := append(m.viewGuide(w), style.Strong.Render("Keys")), onPanes
	if m.tableShown() {
		here = onTable
	}
	var later []string
	for _, b := range bindings() {
		if b.about == "" || b.in&here == 0 {
			continue
		}
		if row := layout.Hang(style.Accent.Render(b.label), 10, b.about, style.Plain, w); b.timed {
			later = append(later, row...)
		} else {
			lines = append(lines, row...)
		}
	}
	if len(later) > 0 {
		lines = append(append(lines, "", style.Strong.Render("The time cursor")), later...)
	}
	return lines
}

func notesText(m *model, w int) []string {
	lines := []string{"There is no verdict yet."}
	if m.run.Err != nil {
		lines = layout.Wrap(data.Printable(m.run.Err.Error()), w)
	}
	if f := m.run.Result.Finding; f != nil {
		lines = append([]string{m.verdict(w)}, layout.Wrap(strings.Join(report.Reasons(f), " "), w)...)
		for _, note := range f.Notes {
			lines = append(append(lines, ""), layout.Hang("•", 2, report.Sentence(note), style.Plain, w)...)
		}
	}
	lines = append(m.comparisonText(w), lines...)
	return append(append(lines, ""), commandText(m, w)...)
}

func commandText(m *model, w int) []string {
	command := m.command()
	if m.tableShown() {
		command = m.verdicts.command
	}
	lines := append([]string{style.Strong.Render("The same analysis as a command")}, layout.Wrap(command, w)...)
	if c := m.viewCheck(); c != nil && !m.tableShown() {
		own := "lyapscope " + c.Name
		for _, name := range slices.Sorted(maps.Keys(m.checkValues[c])) {
			if value := m.checkValues[c][name]; value != "" && value != check.Default {
				own += " --" + name + " " + option.Quote(value)
			}
		}
		lines = append(lines, layout.Wrap("For this view, give the same input to "+own, w)...)
	}
	return lines
}
