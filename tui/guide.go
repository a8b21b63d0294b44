package tui

import (
	"fmt"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// viewGuides tell in two sentences how to read each view.
var viewGuides = map[string]string{
	"Overview":       "The series, the models tried on it, and how sure their exponent λ is. Trust the verdict more if the close rivals in Models agree on the sign of λ.",
	"Predictability": "When, from which values and in which season forecasts go wrong fastest. The higher the local λ, the less predictable: m jumps to the worst time.",
	"Horizons":       "How the local exponents settle on λ as you look further ahead. A wide spread means that some times are much harder to predict than others.",
	"Dimension":      "How many variables it takes to describe the motion. Believe a number only where the local slopes have a level stretch in common.",
	"Forecast":       "What comes next, and how far ahead the series can be predicted. Skill of 1 is perfect, and 0 is no better than the mean.",
	"Surrogates":     "Whether linear noise could have made the series. Data that stand apart from their surrogates are nonlinear, though not always chaotic.",
	"Shadowing":      "How long the model, run without noise, can follow the data. Each break marks a shock or a fault of the model.",
	"Attractor":      "The series drawn against its own past, which shows the shape of its motion. Marks show the states from which forecasts go wrong fastest.",
	"Checks":         "What the best model fails to explain. Residuals should look like noise: any pattern is a reason to doubt the verdict.",
	"Compare":        "The pinned runs against the current one. Two differ only where the interval of their difference leaves out zero.",
	"Side by side":   "Each run's series and local exponents. A histogram further to the right belongs to a less predictable series.",
	"Candidate":      "One of the models tried, which need not be the best. If it fits about as well but its λ has the other sign, the verdict is fragile.",
}

const (
	tableGuide  = "Each row is a series, and support is the confidence that it is chaotic. Each verdict stands alone: among many series that are not chaotic, a few may be called so by chance."
	lambdaGuide = "The exponent λ is the rate at which small differences grow (above 0, which is chaos) or fade (below 0)."
)

var verdictGuides = map[analysis.Verdict]string{
	analysis.Chaotic:      "Small differences grow, so forecasts far ahead would fail even with perfect measurements.",
	analysis.NotChaotic:   "Small differences do not grow in the long run. The series may still be noisy, or unpredictable at times.",
	analysis.Inconclusive: "These data cannot tell chaos from its absence. That is no evidence for either.",
	analysis.CannotAssess: "The method does not apply to the series as it stands.",
}

// passage is a paragraph under its heading, and a blank line.
func passage(heading, text string, w int) []string {
	return append(append([]string{style.Strong.Render(heading)}, layout.Wrap(text, w)...), "")
}

func (m *model) viewGuide(w int) []string {
	if m.tableShown() {
		return passage("How to read the table", tableGuide, w)
	}
	name := m.currentView().name
	return passage("How to read "+name, viewGuides[name], w)
}

// guideText explains the view, the verdict and then each pane.
func guideText(m *model, w int) []string {
	lines := m.viewGuide(w)
	if m.tableShown() {
		return append(lines, layout.Wrap(lambdaGuide, w)...)
	}
	if f := m.run.Result.Finding; f != nil {
		interval := fmt.Sprintf("The brackets after it hold its %.4g%% confidence interval.", 100*m.study.Settings.Level)
		lines = append(lines, passage("What "+report.VerdictLabel(f.Verdict)+" means", verdictGuides[f.Verdict]+" "+lambdaGuide+" "+interval, w)...)
	}
	for i, p := range m.currentView().panes {
		lines = append(lines, passage(fmt.Sprintf("%d %s", i+1, p.title), p.about, w)...)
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
		lines = append([]string{m.verdict(w)}, layout.Wrap(report.Sentence(f.Reason), w)...)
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
	return append([]string{style.Strong.Render("The same analysis as a command")}, layout.Wrap(command, w)...)
}
