package coverage

import (
	"context"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// GoodPower is the customary share of right verdicts for a design to be adequate.
const GoodPower = 0.8

// Power answers "could these data have told?".
type Power struct {
	Data *analysis.Result
	// Outcomes are at the data's length and then, if the power is poor, at
	// Stretches times it. There are none if the data leave no model to simulate.
	Outcomes []*Outcome
}

// Stretches returns the multiples of the data's length that Power.Outcomes are for.
func Stretches() []int { return []int{1, 2, 4} }

// PowerRuns returns the number of runs at each stretch. Longer series get a
// quarter, so that they cost about as much as the rest, and none if there are
// no intervals to give a verdict.
func PowerRuns(runs int, interval analysis.Method) []int {
	sizes := []int{runs}
	for interval != analysis.NoInterval && len(sizes) < len(Stretches()) {
		sizes = append(sizes, max(min(runs, 10), runs/4))
	}
	return sizes
}

// PowerStudies returns the studies of an analysis's bootstrap, if it has one.
func PowerStudies(r *analysis.Result, runs int) (studies []Study) {
	bootstrap := BootstrapOf(r)
	if bootstrap == nil {
		return nil
	}
	study := Study{Truth: Truth{bootstrap.Truth(), Frame{r.Data.Transform, r.Best.Lags, max(1, bootstrap.Settings().Delay)}}, Settings: bootstrap.Settings()}
	for i, size := range PowerRuns(runs, r.Settings.Interval) {
		study.Runs = size
		study.Draw = func(_ context.Context, seed work.Seed) (data.Series, error) {
			return bootstrap.Draw(seed, Stretches()[i]), nil
		}
		studies = append(studies, study)
	}
	return studies
}
