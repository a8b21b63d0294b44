package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"lyapscope/analysis/kernel"
	"lyapscope/internal/check"
)

var commands = []func() *cobra.Command{
	newFitCommand, newCompareCommand, newSimulateCommand, newCoverageCommand, newMergeCommand,
	newSamplesizeCommand,
}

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
	return root
}
