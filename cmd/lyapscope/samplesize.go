package main

import (
	"errors"

	"github.com/spf13/cobra"

	"lyapscope/analysis/check/samplesize"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

// sizeQuestion holds the flags of the samplesize command.
type sizeQuestion struct {
	dimension, rmse, n float64
	asJSON             bool
}

func newSamplesizeCommand() *cobra.Command {
	var q sizeQuestion
	cmd := &cobra.Command{
		Use:   "samplesize",
		Short: "How many points does a correlation dimension need?",
		Long: "Print the number of points needed to estimate a correlation dimension, or with\n" +
			"--n the largest dimension that they support. With neither, print Smith's table.",
		Example: "  lyapscope samplesize --dimension 5 --rmse 0.1\n  lyapscope samplesize --n 400",
		Args:    cobra.NoArgs,
		RunE:    q.run,
	}
	flags := cmd.Flags()
	flags.Float64Var(&q.dimension, "dimension", 0, "the true dimension")
	flags.Float64Var(&q.rmse, "rmse", 0.1, "the root mean squared error that you accept")
	flags.Float64VarP(&q.n, "n", "n", 0, "the number of points that you have")
	flags.BoolVar(&q.asJSON, "json", false, "print JSON")
	return cmd
}

func (q *sizeQuestion) run(cmd *cobra.Command, _ []string) error {
	given := cmd.Flags().Changed
	answers, err := q.answers(given)
	if err != nil {
		return option.Usage(err)
	} else if q.asJSON {
		return report.SampleSizeJSON(cmd.OutOrStdout(), answers)
	}
	return printText(cmd, report.SampleSize(answers, given("n")))
}

func (q *sizeQuestion) answers(given func(flag string) bool) ([]samplesize.Requirement, error) {
	dimensions, rmses := []float64{5, 10, 15, 20}, []float64{q.rmse}
	switch {
	case given("n") && given("dimension"):
		return nil, errors.New("give --dimension or --n, not both")
	case given("n"):
		answer, err := samplesize.ForLength(q.n, q.rmse)
		return []samplesize.Requirement{answer}, err
	case given("dimension"):
		dimensions = []float64{q.dimension}
	case !given("rmse"):
		rmses = []float64{0.1, 1}
	}
	return samplesize.Table(dimensions, rmses)
}
