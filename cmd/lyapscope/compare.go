package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/data/system"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/job"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/tui"
)

// comparison holds the flags of the compare command.
type comparison struct {
	shared   seriesFlags
	onScreen bool
	design   job.Design
	out      output
}

func newCompareCommand() *cobra.Command {
	var c comparison
	cmd := &cobra.Command{
		Use:   "compare SERIES...",
		Short: "Set series side by side, with an interval for each difference",
		Long: "Compare analyses several series, and says where their exponents differ.\n\n" +
			"A SERIES is a file, -, example:NAME or sim:SYSTEM. Flags apply to every series;\n" +
			"to give one its own, put them in quotes with it. One file alone is split by\n" +
			"--by, or into its --column list.\n\n" +
			"With --against, any number of series are compared by a treatment or a dose. They\n" +
			"are the groups of --by, several files, or the folder of a batch that fit wrote.",
		Example: "  lyapscope compare north.csv south.csv --transform log\n" +
			"  lyapscope compare counts.csv --column hare --column lynx\n" +
			"  lyapscope compare nyc.csv 'london.csv --aggregate quarter --label London'\n" +
			"  lyapscope compare sim:ikeda 'sim:ikeda --param mu=0.75 --seed 2' --screen\n" +
			"  lyapscope compare jars.csv --column count --by jar --against dilution",
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	c.shared.add(cmd)
	cmd.Flags().StringVar(&c.design.Against, "against", "", "compare the series by this `column`, of labels or numbers, with one value for each; or FILE:COLUMN, whose first column names them")
	cmd.Flags().StringVar(&c.design.Paired, "paired", "", "with --against, the `column` that names each series' subject, for contrasts within subjects")
	cmd.Flags().BoolVar(&c.out.JSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&c.onScreen, "screen", false, "open the comparison on the screen")
	c.out.add(cmd, "write the JSON and the figures to this `folder`")
	cmd.MarkFlagsMutuallyExclusive("json", "screen")
	cmd.MarkFlagsMutuallyExclusive("out", "screen")
	cmd.MarkFlagsMutuallyExclusive("against", "screen")
	return cmd
}

func (c *comparison) run(cmd *cobra.Command, args []string) error {
	ctx, j := cmd.Context(), c.out.job(cmd)
	switch {
	case c.design.Against == "" && c.design.Paired != "":
		return option.Usage(errors.New("--paired needs --against"))
	case len(args) == 1 && batch.Is(args[0]):
		if c.design.Against == "" {
			return option.Usage(errors.New("a batch is compared by a column: give --against"))
		}
		fitting := slices.DeleteFunc(decisiveFlags(cmd), func(flag string) bool { return flag == "against" || flag == "paired" })
		if err := refuseFlags(cmd, "a batch, which is compared as it was fitted", fitting...); err != nil {
			return err
		}
		return j.AgainstSaved(ctx, args[0], c.design)
	case c.design.Against != "" && c.shared.Settings.Interval == analysis.NoInterval:
		return option.Usage(errors.New("--against needs each series' interval: leave out --interval none"))
	case c.design.Against != "":
		return j.Against(ctx, c.shared.reader(cmd), args, c.design)
	case c.onScreen && !isTerminal(cmd.OutOrStdout()):
		return option.Usage(errors.New("there is no terminal for --screen"))
	}
	subjects, err := c.shared.subjects(cmd, args)
	if err != nil {
		return err
	} else if !c.onScreen {
		return j.Compare(ctx, args, subjects)
	}
	// The screen runs the last series itself.
	last := subjects[len(subjects)-1]
	pinned, err := j.Entries(ctx, subjects[:len(subjects)-1])
	if err != nil {
		return err
	}
	return runScreen(cmd, tui.Options{
		Figures: c.out.Style,
		Sources: []string{last.Source}, Input: &last.Input, Pinned: pinned, Command: report.CompareCommand(append(args, option.Given(cmd.Flags(), "screen")...)),
		Load: func(source string) (dataset.Input, error) { return c.shared.reader(cmd).Load(cmd.Context(), source) },
	})
}

// seriesFlags are the flags that each compared series may have for itself.
type seriesFlags struct {
	options
	system systemFlags
	label  string
}

func (f *seriesFlags) add(cmd *cobra.Command) {
	f.AddFlags(cmd.Flags())
	f.system.add(cmd, "number of rows of a sim: series")
	cmd.Flags().StringVar(&f.label, "label", "", "the `name` that a series goes by")
}

// subjects reads every argument, before any analysis starts.
func (f *seriesFlags) subjects(cmd *cobra.Command, args []string) ([]job.Subject, error) {
	var all []job.Subject
	for _, arg := range args {
		subjects, err := f.read(cmd, arg, len(args) == 1)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		all = append(all, subjects...)
	}
	if len(all) < 2 || len(all) > compare.MaxSeries {
		return nil, option.Usage(fmt.Errorf("compare takes 2 to %d series, not %d: name files, or split one with --by or a list of --column", compare.MaxSeries, len(all)))
	}
	return all, nil
}

// read returns an argument's series. Those of a lone argument may be its columns.
func (f *seriesFlags) read(parent *cobra.Command, arg string, alone bool) ([]job.Subject, error) {
	source, words, err := option.SplitArgument(arg)
	if err != nil {
		return nil, option.Usage(err)
	}
	own, cmd, err := f.overridden(parent, words)
	if err != nil {
		return nil, option.Usage(err)
	}
	in, err := own.input(cmd, source)
	if err != nil {
		return nil, err
	}
	return job.Subjects(in, alone, func(source string) string {
		return cmp.Or(own.label, strings.Join(append([]string{source}, words...), " "))
	})
}

// overridden returns the shared flags with a series' own on top, and a command
// that knows which were given.
func (f *seriesFlags) overridden(parent *cobra.Command, words []string) (*seriesFlags, *cobra.Command, error) {
	own, cmd := new(seriesFlags), &cobra.Command{}
	cmd.SetContext(parent.Context())
	cmd.SetIn(parent.InOrStdin())
	own.add(cmd)
	*own = *f
	flags := cmd.Flags()
	flags.SetOutput(io.Discard)
	if err := cmp.Or(flags.Parse(words), option.Once(flags, words)); err != nil {
		return nil, nil, err
	}
	if flags.NArg() > 0 {
		return nil, nil, fmt.Errorf("%q belongs to no flag: put a value with spaces in double quotes", flags.Arg(0))
	}
	flags.VisitAll(func(flag *pflag.Flag) { flag.Changed = flag.Changed || parent.Flags().Changed(flag.Name) })
	return own, cmd, own.Check()
}

// input is load, and also takes "sim:SYSTEM" for the table that simulate would print.
func (f *seriesFlags) input(cmd *cobra.Command, source string) (dataset.Input, error) {
	name, simulated := strings.CutPrefix(source, "sim:")
	if !simulated {
		return f.reader(cmd).Load(cmd.Context(), source)
	}
	if f.system.options.Seed = 1; cmd.Flags().Changed("seed") {
		f.system.options.Seed = f.Settings.Seed
	}
	s, err := system.Find(name)
	if err == nil {
		err = f.system.complete(cmd, s)
	}
	if err != nil {
		return dataset.Input{}, option.Usage(err)
	}
	return f.reader(cmd).Simulate(cmd.Context(), source, s, f.system.options)
}
