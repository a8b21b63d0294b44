package report

import (
	"math"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// Times returns the place of each row on a time axis, and the axis. Replicates
// lie end to end on it, each named where it starts.
func Times(p *analysis.Prepared) ([]float64, chart.Axis) {
	series := p.Series
	clock, axis := series.Clock, chart.Axis{Label: "row", Tight: true}
	// Whole times have no halves, however few are on show.
	axis.Whole = clock.Step == math.Trunc(clock.Step) && clock.Start == math.Trunc(clock.Start)
	if clock.Name != "" {
		axis.Label = data.Printable(clock.Name)
	}
	if len(series.Replicates) > 1 {
		clock, axis = TimeClock(p), chart.Axis{Label: "replicate"}
		for _, r := range series.Replicates {
			axis.Ticks = append(axis.Ticks, chart.Tick{Value: clock.At(r.Row), Label: data.Printable(r.Name)})
		}
	}
	times := make([]float64, series.Len())
	for row := range times {
		times[row] = clock.At(row)
	}
	axis.Include = []float64{clock.At(0), clock.At(len(times) - 1)}
	return times, axis
}

// TimeClock places rows on the axis of Times.
func TimeClock(p *analysis.Prepared) data.Clock {
	if len(p.Series.Replicates) > 1 {
		return data.Clock{}
	}
	return p.Series.Clock
}

// TimeLine joins values that come every so many rows. It breaks at a gap, and
// between replicates.
func TimeLine(p *analysis.Prepared, times, values []float64, every int, tone style.Tone) chart.Line {
	room := len(values)/every + 1
	line := chart.Line{X: make([]float64, 0, room), Y: make([]float64, 0, room), Tone: tone}
	for _, run := range p.Series.Runs() {
		last := run.Start - every - 1
		for row := run.Start; row < run.End; row++ {
			if math.IsNaN(values[row]) {
				continue
			}
			if row-last > every {
				line.X, line.Y = append(line.X, times[row]), append(line.Y, math.NaN())
			}
			line.X, line.Y, last = append(line.X, times[row]), append(line.Y, values[row]), row
		}
	}
	return line
}
