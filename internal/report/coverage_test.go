package report

import (
	"math"
	"testing"

	"lyapscope/analysis/check/coverage"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
)

func TestAStudyWithOnlyBoundsHasNoLineForItsMean(t *testing.T) {
	bound := interval.Interval{Estimate: math.Inf(-1), Lower: math.Inf(-1), Upper: -0.5}
	o := &coverage.Outcome{Exponent: coverage.Score(-1, []interval.Interval{bound})}
	o.Example = data.Series{State: []data.Column{{Values: []float64{1, 2}}}}
	for _, layer := range CoverageCharts(o)[0].Figure.Panels[0].Plot.Layers {
		if rule, ok := layer.(chart.HorizontalRule); ok && !math.IsNaN(rule.Y) {
			t.Errorf("the mean of no estimate is drawn at %g", rule.Y)
		}
	}
}
