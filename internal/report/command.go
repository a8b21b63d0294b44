package report

import (
	"lyapscope/analysis"
	"lyapscope/data/table"
	"lyapscope/internal/option"
)

// Command returns the shell command that repeats an analysis.
func Command(source string, sel table.Selection, s analysis.Settings) string {
	return CommandFor([]string{source}, sel, s)
}

// CommandFor is Command for any number of sources, which share the flags.
func CommandFor(sources []string, sel table.Selection, s analysis.Settings) string {
	return option.Request{Selection: sel, Settings: s}.Command(sources...)
}
