// Lyapscope tells whether a noisy time series is chaotic, when it is
// predictable, and how sure one may be.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"lyapscope/analysis/kernel"
	"lyapscope/data"
	"lyapscope/internal/check"
	"lyapscope/internal/option"
)

// Exit statuses. Any verdict is a success.
const (
	exitError       = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// ballast returns a block that keeps the collector from running all the time on a small heap, where
// it would take a core from the fit. It is never touched, so it costs no memory.
func ballast() []byte {
	// Until the first collection the goal is raised, or the block itself would set one off.
	usual := debug.SetGCPercent(500)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	return make([]byte, 8<<20)
}

func main() {
	block := ballast()
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// To listen for a hang-up would undo nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	status := run(ctx, os.Stdin, os.Stdout, os.Stderr, os.Args[1:])
	stop()
	runtime.KeepAlive(block)
	// A shell stops its loop only for a program that dies by the signal.
	if signal.Stop(interrupts); len(interrupts) > 0 && syscall.Kill(os.Getpid(), syscall.SIGINT) == nil {
		time.Sleep(time.Second) // Another thread may take the signal.
	}
	os.Exit(status)
}

func run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer, args []string) int {
	root := newProgram()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SilenceErrors, root.SilenceUsage = true, true
	// Whatever cobra rejects before a command starts is wrong usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if started = true; cmd.DisableFlagParsing { // A shell is asking for completions.
			return nil
		}
		return cmp.Or(option.Once(cmd.Flags(), args), chooseGlyphs(cmd), checkOut(cmd))
	}
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil:
		return 0
	}
	stderr = legible(stderr)
	fmt.Fprint(stderr, "lyapscope: ")
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(stderr, data.Printable(line))
	}
	if !started || option.IsUsage(err) {
		fmt.Fprintf(stderr, "See '%s --help'.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitError
}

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
