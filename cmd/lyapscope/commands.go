package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"lyapscope/analysis/kernel"
)

var commands = []func() *cobra.Command{
	newFitCommand, newCompareCommand, newSimulateCommand, newCoverageCommand, newMergeCommand,
	newDimensionCommand, newSamplesizeCommand, newForecastCommand, newSurrogateCommand, newShadowCommand,
}

// newProgram returns the root with all its commands.
func newProgram() *cobra.Command {
	root := newRootCommand()
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	// Kernels round differently, so they belong with the version in a report of a result.
	root.SetVersionTemplate(fmt.Sprintf("lyapscope {{.Version}}\nkernels: %s (%s/%s)\n", kernel.Name(), runtime.GOOS, runtime.GOARCH))
	return root
}
