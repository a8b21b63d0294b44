package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"lyapscope/data/system"
	"lyapscope/internal/job"
	"lyapscope/internal/option"
	"lyapscope/internal/simulation"
)

// maxRuns bounds the memory that a study's results take.
const maxRuns = 100_000

// studyFlags holds the flags of the coverage command.
type studyFlags struct {
	options
	system systemFlags
	runs   int
	out    output
}

func newCoverageCommand() *cobra.Command {
	var f studyFlags
	cmd := &cobra.Command{
		Use:   "coverage SYSTEM|FILE",
		Short: "Measure how often intervals cover and verdicts are right",
		Long: "Coverage analyses many simulated series whose true exponents are known.\n\n" +
			"They come from a built-in SYSTEM (see lyapscope simulate), or from the model\n" +
			"fitted to FILE, which answers: could these data have told? FILE may be - or\n" +
			"example:NAME; write ./NAME for a file that is named like a system.",
		Example: "  lyapscope coverage ikeda --runs 200\n" +
			"  lyapscope coverage logistic -n 50 --obs-noise 0.2\n" +
			"  lyapscope coverage example:lynx",
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&f.runs, "runs", 100, "the `number` of simulated series")
	f.system.add(cmd, "number of rows in each series of a SYSTEM")
	f.AddFlags(cmd.Flags())
	flags.BoolVar(&f.out.JSON, "json", false, "print JSON: the summary and each run")
	f.out.add(cmd, "keep each finished run in this `folder`; the same command then resumes")
	f.out.addShard(cmd)
	// The paper's study is of five-step exponents.
	f.Settings.Horizons, flags.Lookup("horizon").DefValue = []int{5}, "5"
	flags.Lookup("column").Usage = "the series' `columns` (default: all of a SYSTEM's, or a FILE's one numeric column)"
	flags.Lookup("by").Hidden = true
	return cmd
}

func (f *studyFlags) run(cmd *cobra.Command, args []string) error {
	if f.runs < 1 || f.runs > maxRuns {
		return option.Usage(fmt.Errorf("--runs must be from 1 to %d", maxRuns))
	}
	isShard := f.out.Shard.Count > 1
	if isShard && f.out.Dir == "" {
		return option.Usage(errors.New("--shard needs --out, to keep the runs for merge"))
	}
	var err error
	if s, notSystem := system.Find(args[0]); notSystem == nil {
		err = f.studySystem(cmd, s)
	} else if err = f.studyFile(cmd, args[0]); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w\nand there is %w", err, notSystem)
	}
	if err == nil && isShard {
		_, err = fmt.Fprintf(cmd.ErrOrStderr(), "Shard %s is done. To see the study, merge the shards' folders.\n", f.out.Shard)
	}
	return err
}

func (f *studyFlags) studySystem(cmd *cobra.Command, s system.System) error {
	if err := cmp.Or(refuseFlags(cmd, "a built-in system", "time", "by", "covariate", "replicate", "births"), f.Check()); err != nil {
		return err
	}
	if err := cmp.Or(f.system.complete(cmd, s), simulation.CheckHorizons(f.Settings.Horizons, simulation.MaxHorizon)); err != nil {
		return option.Usage(err)
	}
	return f.out.job(cmd).CoverSystem(cmd.Context(), job.Simulation{System: s, Options: f.system.options, Columns: f.Selection.Columns, Settings: f.Settings}, f.runs)
}

func (f *studyFlags) studyFile(cmd *cobra.Command, source string) error {
	if err := refuseFlags(cmd, fmt.Sprintf("%q, which is taken as one series in a file", source), "length", "param", "noise", "obs-noise", "burn-in", "by"); err != nil {
		return err
	}
	if err := simulation.CheckHorizons(f.Settings.Horizons, simulation.MaxHorizon); err != nil {
		return option.Usage(err)
	}
	tasks, inputs, err := job.Read(cmd.Context(), f.reader(cmd), []string{source})
	if err != nil {
		return err
	}
	return f.out.job(cmd).CoverFit(cmd.Context(), tasks[0], inputs[0], f.runs)
}
