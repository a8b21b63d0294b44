package clock

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// tolerance is how far, in steps, rounding may move a time, as it does decimal years.
const tolerance = 0.15

// sampledQuantile is the quantile q of up to a thousand or so of n values, evenly spread.
func sampledQuantile(n int, q float64, value func(i int) float64) float64 {
	var sample []float64
	for i := 0; i < n; i += 1 + n/1009 {
		sample = append(sample, value(i))
	}
	slices.Sort(sample)
	return sample[int(q*float64(len(sample)-1))]
}

// typicalStep is the mean of the shorter steps. Those that are rarer than one in three are stray samples.
func typicalStep(times []float64) float64 {
	if len(times) == 1 {
		return 1
	}
	steps := differences(times)
	short := sampledQuantile(len(steps), 1.0/3, func(i int) float64 { return steps[i] })
	return stat.Mean(slices.DeleteFunc(steps, func(step float64) bool { return step < short/1.5 || step > 1.5*short }), nil)
}

// Beat counts the steps of about some length from the first of sorted times to each.
type Beat struct{ times, Places []float64 }

// BeatOf rounds each step on its own, so that an error in the length does not add up.
func BeatOf(times []float64, step float64) Beat {
	b := Beat{times, make([]float64, len(times))}
	for i := 1; i < len(times); i++ {
		b.Places[i] = b.Places[i-1] + max(1, math.Round((times[i]-times[i-1])/step))
	}
	return b
}

// step is the median slope between times that lie half the record apart.
func (b Beat) step() float64 {
	half := len(b.times) / 2
	return sampledQuantile(len(b.times)-half, 0.5, func(i int) float64 { return (b.times[i+half] - b.times[i]) / (b.Places[i+half] - b.Places[i]) })
}

// Stray returns how many steps the furthest time lies from a steady beat. The times keep that beat if this is under 0.3, or if it is
// under 1 and each step is within a third of a whole number. A few times must be closer. If they do not, bad ends the most uneven step.
func (b Beat) Stray(step float64) (worst float64, bad int) {
	const few = 12
	low, high, before, lurch := 0.0, 0.0, 0.0, 0.0
	for i, time := range b.times {
		off := (time-b.times[0])/step - b.Places[i]
		if math.Abs(off-before) > lurch {
			lurch, bad = math.Abs(off-before), i
		}
		low, high, before = min(low, off), max(high, off), off
	}
	if worst = (high - low) / 2; max(worst, lurch) <= tolerance || len(b.times) >= few && (worst < 0.3 || worst < 1 && lurch <= 1.0/3) {
		bad = 0
	}
	return worst, bad
}

// roundStep returns the round step that the mean step stands for, if there is
// one that stays about as close to the times over the whole series.
func (r Reading) roundStep(b Beat) float64 {
	mean := b.step()
	stray, _ := b.Stray(mean)
	var round []float64
	if r.Calendar == data.Weekdays {
		return data.WeekdaySeconds
	}
	if r.Unit == Year {
		round = append(round, 1/math.Round(1/mean))
	}
	if r.Calendar != data.Plain {
		round = append(round, math.Round(mean/data.DaySeconds)*data.DaySeconds, math.Round(mean/60)*60)
	}
	for digits := range 6 {
		step, _ := strconv.ParseFloat(strconv.FormatFloat(mean, 'e', digits, 64), 64)
		round = append(round, step)
	}
	slack := tolerance*2/3 + 2*stray
	if r.Calendar == data.Plain && r.Unit != Year && b.times[0] == math.Trunc(b.times[0]) && mean == math.Trunc(mean) {
		slack = 0
	}
	for _, step := range round {
		if off := math.Abs(step - mean); off*b.Places[len(b.Places)-1] <= slack*mean && off < 0.002*mean || step == mean {
			return step
		}
	}
	return mean
}

// MostlyEven reports whether four fifths of the steps are alike and not zero.
func MostlyEven(values []float64) bool {
	if len(values) < 3 {
		return false
	}
	steps := differences(values)
	slices.Sort(steps)
	median := steps[len(steps)/2]
	alike := floats.Count(func(step float64) bool { return math.Abs(step-median) < tolerance*math.Abs(median) }, steps)
	return 5*alike >= 4*len(steps)
}

func differences(values []float64) []float64 {
	n := len(values) - 1
	return floats.SubTo(make([]float64, n), values[1:], values[:n])
}
