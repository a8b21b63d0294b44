package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/analysis/coverage"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/internal/batch"
)

// maxRuns bounds the memory that a study's results take.
const maxRuns = 100_000

// studyFlags holds the flags of the coverage command.
type studyFlags struct {
	options
	system systemFlags
	runs   int
	asJSON bool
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
	flags.BoolVar(&f.asJSON, "json", false, "print JSON: the summary and each run")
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
		return usageError{fmt.Errorf("--runs must be from 1 to %d", maxRuns)}
	}
	if f.out.shard != batch.Whole && f.out.dir == "" {
		return usageError{errors.New("--shard needs --out, to keep the runs for merge")}
	}
	line := newProgress(cmd.ErrOrStderr())
	defer line.clear()
	s, notSystem := system.Find(args[0])
	if notSystem == nil {
		return f.studySystem(cmd, s, line)
	}
	err := f.studyFile(cmd, args[0], line)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w\nand there is %w", err, notSystem)
	}
	return err
}

func (f *studyFlags) studySystem(cmd *cobra.Command, s system.System, line *progress) error {
	if err := cmp.Or(refuseFlags(cmd, "a built-in system", "time", "by", "covariate", "replicate", "births"), f.Check()); err != nil {
		return err
	}
	if err := cmp.Or(f.system.complete(cmd, s), checkTruthHorizons(f.Settings.Horizons, maxTruthHorizon)); err != nil {
		return usageError{err}
	}
	sampling := s.Sampling(f.system.options.Params)
	if sampling.DT > 0 && cmd.Flags().Changed("dt") {
		return usageError{fmt.Errorf("%s is a flow: set its time between rows with --param dt=%g", s.Name, f.Settings.DT)}
	}
	f.Settings.DT = cmp.Or(f.Settings.DT, sampling.DT)
	if !cmd.Flags().Changed("season") {
		f.Settings.Season = sampling.Season
	}
	columns := f.Selection.Columns
	if len(columns) == 0 {
		columns = s.Columns
	}
	for i, name := range columns {
		if !slices.Contains(s.Columns, name) || slices.Contains(columns[:i], name) {
			return usageError{fmt.Errorf("--column takes each of %s's columns at most once: %s", s.Name, strings.Join(s.Columns, ", "))}
		}
	}
	journal, err := f.out.begin(cmd, batch.Manifest{Kind: batch.Coverage, Inputs: []batch.Input{{Name: s.Name}}, Total: f.runs})
	if err != nil {
		return err
	}
	defer closeJournal(journal)
	line.show("finding the truth,", 0)
	truth, err := f.systemTruth(cmd.Context(), s, columns)
	if err != nil {
		return err
	}
	study := coverage.Study{Truth: truth, Settings: f.Settings, Runs: f.runs}
	study.Draw = func(ctx context.Context, seed work.Seed) (data.Series, error) {
		options := f.system.options
		options.Seed = uint64(seed)
		orbit, err := s.Simulate(ctx, options)
		if err != nil {
			return data.Series{}, err
		}
		series := orbit.Series
		series.State = nil
		for _, name := range columns {
			series.State = append(series.State, orbit.Series.State[slices.Index(s.Columns, name)])
		}
		return series, nil
	}
	return f.conduct(cmd, journal, nil, []coverage.Study{study}, line)
}

// systemTruth has local exponents only if the columns are the system's state.
func (f *studyFlags) systemTruth(ctx context.Context, s system.System, columns []string) (coverage.Truth, error) {
	truth := coverage.Truth{Frame: coverage.Frame{Transform: data.Identity, Lags: 1, Delay: 1}}
	if !s.HasTruth() {
		truth.Exponent = math.NaN()
		return truth, nil
	}
	options := f.system.options
	options.N, options.ObsNoise, options.Seed = s.TruthRows(options.Params), 0, f.Settings.Seed
	orbit, err := s.Simulate(ctx, options)
	if err != nil {
		return truth, err
	}
	var horizons []int
	if orbit.Dim() == len(columns) && slices.Equal(columns, s.Columns) {
		horizons = f.Settings.Horizons
	}
	truth.Functionals, err = measureOrbit(ctx, orbit, horizons, cmp.Or(f.Settings.DT, 1))
	return truth, err
}

func (f *studyFlags) studyFile(cmd *cobra.Command, source string, line *progress) error {
	if err := refuseFlags(cmd, fmt.Sprintf("%q, which is taken as one series in a file", source), "length", "param", "noise", "obs-noise", "burn-in", "by"); err != nil {
		return err
	}
	if err := checkTruthHorizons(f.Settings.Horizons, maxTruthHorizon); err != nil {
		return usageError{err}
	}
	in, series, err := f.loadSeries(cmd, source)
	if err != nil {
		return err
	}
	m := batch.Manifest{Kind: batch.Coverage, Inputs: []batch.Input{identify(source, in.Table, series)}}
	for _, runs := range coverage.PowerRuns(f.runs, in.Settings.Interval) {
		m.Total += runs
	}
	journal, err := f.out.begin(cmd, m)
	if err != nil {
		return err
	}
	defer closeJournal(journal)
	result, err := analysis.Run(cmd.Context(), series[0], in.Settings, line.follow())
	if err != nil {
		return err
	}
	return f.conduct(cmd, journal, result, coverage.PowerStudies(result, f.runs), line)
}

// refuseFlags rejects flags that would otherwise be silently ignored.
func refuseFlags(cmd *cobra.Command, subject string, names ...string) error {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return usageError{fmt.Errorf("--%s does not apply to %s", names[i], subject)}
	}
	return nil
}
