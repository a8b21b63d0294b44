package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"lyapscope/analysis/kernel"
	"lyapscope/internal/check"
	"lyapscope/internal/option"
)

var commands = []func() *cobra.Command{
	newFitCommand, newCompareCommand, newSimulateCommand, newCoverageCommand, newMergeCommand,
	newSamplesizeCommand,
}

// usage is cobra's template, but with the flags in groups.
const usage = `Usage:{{if .Runnable}}
  {{.UseLine}}{{end}}{{if .HasAvailableSubCommands}}
  {{.CommandPath}} [command]{{end}}{{if .HasExample}}

Examples:
{{.Example}}{{end}}{{if .HasAvailableSubCommands}}

Available Commands:{{range .Commands}}{{if or .IsAvailableCommand (eq .Name "help")}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}

{{groupedFlags .LocalFlags .InheritedFlags}}{{if .HasAvailableSubCommands}}

Use "{{.CommandPath}} [command] --help" for more information about a command.{{end}}
`

func init() { cobra.AddTemplateFunc("groupedFlags", option.Help) }

// newProgram returns the root with all its commands.
func newProgram() *cobra.Command {
	root := newRootCommand()
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	for _, c := range check.All {
		root.AddCommand(newCheckCommand(c))
	}
	// Kernels round differently, so they belong with the version in a report of a result.
	root.SetVersionTemplate(fmt.Sprintf("lyapscope {{.Version}}\nkernels: %s (%s/%s)\n", kernel.Name(), runtime.GOOS, runtime.GOARCH))
	root.SetUsageTemplate(usage)
	return root
}
