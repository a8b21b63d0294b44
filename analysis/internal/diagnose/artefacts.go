package diagnose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Interpolated reports whether x is made of straight lines that meet at sharp
// corners, as when rows are filled in between sparse samples.
func Interpolated(x []float64) bool {
	const fewestCorners = 5
	// Rounding bends a line by up to twice the least difference between values.
	resolution := stats.LeastGap(lyapunov.Sorted(x))
	bend := func(t int) float64 { return math.Abs(x[t+1] - 2*x[t] + x[t-1]) }
	sloping := func(t int) bool { return x[t-1] != x[t] && x[t] != x[t+1] }
	corners, bent := 0, 0
	for t := 2; t < len(x)-2; t++ {
		beside := max(bend(t-1), bend(t+1))
		switch {
		case !(bend(t) > 2.5*resolution) || math.IsNaN(beside):
		case bend(t) > 10*beside && (sloping(t-1) || sloping(t+1)):
			corners, bent = corners+1, bent+1
		case bend(t) > 0.1*beside && bend(t) > 0.02*math.Abs(x[t]-x[t-1]):
			bent++
		}
	}
	return corners >= fewestCorners && 2*corners > bent
}

// Held reports whether x is a staircase whose steps are nearly all of one length
// or the next, as when each sample is carried forward to fill the rows after it.
func Held(x []float64) bool {
	const fewestSteps = 10
	steps, byLength := 0, map[int]int{}
	for start, end := 0, 0; start < len(x); start = end {
		for end = start + 1; end < len(x) && x[end] == x[start]; {
			end++
		}
		if !math.IsNaN(x[start]) {
			steps++
			byLength[end-start]++
		}
	}
	for length, count := range byLength {
		if length > 1 && steps >= fewestSteps && 10*(count+byLength[length+1]) >= 8*steps {
			return true
		}
	}
	return false
}

// Outlier returns the row of the most extreme value, if up to 2% of the values
// lie so many times further from all the rest than those lie from each other, or else -1.
func Outlier(x []float64, times float64) int {
	sorted := lyapunov.Sorted(x)
	last, few := len(sorted)-1, max(1, len(sorted)/50)
	for k := 1; k <= few && 2*few < last; k++ {
		switch {
		case sorted[last-k+1]-sorted[last-k] > times*(sorted[last-k]-sorted[few]):
			return slices.Index(x, sorted[last])
		case sorted[k]-sorted[k-1] > times*(sorted[last-few]-sorted[k]):
			return slices.Index(x, sorted[0])
		}
	}
	return -1
}

// Wraps reports whether x is a phase whose next value follows from the last by a
// rule that leaps from top to bottom, and that hardly stretches anywhere else.
func Wraps(x []float64, runs []data.Span) bool {
	type step struct{ from, to float64 }
	var steps []step
	for _, run := range runs {
		for t := run.Start + 1; t < run.End && len(steps) < 4096; t++ {
			if !math.IsNaN(x[t-1] + x[t]) {
				steps = append(steps, step{x[t-1], x[t]})
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.from, b.from) })
	// Chords this long rise above the noise.
	chord := max(2, len(steps)/10)
	if len(steps) <= chord {
		return false
	}
	span := steps[len(steps)-1].from - steps[0].from
	// The rule's scatter is far less round a circle than along a line.
	var alongLine, roundCircle float64
	for i, s := range steps[1:] {
		gap := math.Abs(s.to - steps[i].to)
		alongLine, roundCircle = alongLine+gap*gap, roundCircle+math.Pow(min(gap, span-gap), 2)
	}
	var stretches []float64
	for i, s := range steps[chord:] {
		if rise, run := math.Abs(s.to-steps[i].to), s.from-steps[i].from; rise <= span/2 && rise > 0 && run > 0 {
			stretches = append(stretches, math.Log(rise/run))
		}
	}
	return alongLine > 2*roundCircle && 4*len(stretches) > 3*(len(steps)-chord) && stat.Mean(stretches, nil) < threshold.WrapStretch
}

// Fills reports whether each fifth of the range of x has at least a twelfth of its values, as that of a turning phase has.
func Fills(x []float64) bool {
	sorted := lyapunov.Sorted(x)
	low, span := sorted[0], sorted[len(sorted)-1]-sorted[0]
	for fifth := range 5 {
		from, _ := slices.BinarySearch(sorted, low+span*float64(fifth)/5)
		if to, _ := slices.BinarySearch(sorted, low+span*float64(fifth+1)/5); 12*(to-from) < len(sorted) {
			return false
		}
	}
	return true
}

// Jumps reports whether x moves in small steps one way but for a minority of
// leaps back, with nothing in between. A smooth model bridges such a reset with a
// steep slope that the system need not have.
func Jumps(x []float64, runs []data.Span) bool {
	var steps []float64
	for _, run := range runs {
		for t := run.Start + 1; t < run.End; t++ {
			if step := x[t] - x[t-1]; !math.IsNaN(step) {
				steps = append(steps, step)
			}
		}
	}
	slices.SortFunc(steps, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	values := data.Present(x)
	gap := threshold.LeapGap * (slices.Max(values) - slices.Min(values))
	for i := max(1, 2*len(steps)/3); i < len(steps)-1; i++ {
		if leap, step := math.Abs(steps[i]), math.Abs(steps[i-1]); leap-step > gap && leap > 2*step {
			// oneWay is 1 if all steps rise, and −1 if all fall.
			oneWay := func(steps []float64) float64 { return floats.Sum(steps) / floats.Norm(steps, 1) }
			return oneWay(steps[i:])*oneWay(steps[:i]) < -threshold.OneWay
		}
	}
	return false
}

// LoneEvent returns the peak of an unbroken excursion to one side of the mean
// that holds three quarters of the variance, or else -1. What happened once
// cannot show that the dynamics come back and part again.
func LoneEvent(x []float64) int {
	mean := stat.Mean(data.Present(x), nil)
	var total, current, most float64
	peak, greatest := -1, -1
	for t, v := range x {
		if math.IsNaN(v) {
			continue
		}
		if peak < 0 || (v > mean) != (x[peak] > mean) {
			current, peak = 0, t
		} else if math.Abs(v-mean) > math.Abs(x[peak]-mean) {
			peak = t
		}
		total, current = total+(v-mean)*(v-mean), current+(v-mean)*(v-mean)
		if current > most {
			most, greatest = current, peak
		}
	}
	if most > threshold.LoneEvent*total {
		return greatest
	}
	return -1
}
