package pane

import (
	"math"
	"testing"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/layout"
)

func TestPredictabilityPanesFillAnySize(t *testing.T) {
	cases, births := make([]float64, 60), make([]float64, 60)
	for row := range cases {
		cases[row], births[row] = math.Exp(4+math.Sin(0.8*float64(row))+0.3*math.Sin(float64(row*row))), 300
	}
	cases[30] = math.NaN()
	series := data.Series{State: []data.Column{{Name: "cases", Values: cases}}, Births: births}
	r, err := analysis.Run(t.Context(), series, analysis.Settings{Season: 4, Horizons: []int{2, 25, 100}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, draw := range []Func{OverTime, ByState, BySeason, ByHorizon, Spread, ForecastErrors, Susceptibles} {
		for horizon := range r.Settings.Horizons {
			for _, size := range [][2]int{{1, 1}, {3, 2}, {12, 4}, {38, 8}, {78, 21}} {
				lines := layout.Lines(draw(Scene{Result: r, Fit: r.Best, Horizon: horizon}, size[0], size[1]).Body)
				if got := [2]int{layout.Width(lines[0]), len(lines)}; got != size {
					t.Errorf("pane %d at horizon %d is %v, want %v", i, horizon, got, size)
				}
			}
		}
	}
}
