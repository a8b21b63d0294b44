package events

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

type event struct{ time, height float64 }

// train is a train of events: x[t] = c + Σ height · shape(t − time) + noise.
type train struct {
	x      []float64
	events []event
	// The shape is a sum of quadratic B-splines with these coefficients. They lie spacing rows apart, from so many rows before an event's time.
	shape           []float64
	before, spacing float64
	// residuals are by row, and 0 where x is missing.
	residuals      []float64
	variance, rows float64
	scratch        *[]float64
}

const mostKnots = 48

func newTrain(x, times []float64, scratch *[]float64) *train {
	t := &train{x: x, residuals: make([]float64, len(x)), variance: 1, rows: float64(len(data.Present(x))), scratch: scratch}
	for _, time := range times {
		t.events = append(t.events, event{time, 1})
	}
	length := min(max(1.2*float64(len(x))/float64(len(times)), 16), 2*mostKnots)
	t.span(0.4*length, length)
	t.fit()
	return t
}

// span lays out the knots.
func (t *train) span(before, length float64) {
	t.shape = make([]float64, max(4, min(mostKnots, int(2*length), len(t.x)/5)))
	t.before, t.spacing = before, length/float64(len(t.shape)-2)
}

// each visits the rows that an event at a time reaches, with the first of their three knots, and the share of the way to the next three.
func (t *train) each(time float64, visit func(row, knot int, share float64)) {
	start := time - t.before
	for row := max(0, int(math.Ceil(start))); row < len(t.x); row++ {
		place := (float64(row) - start) / t.spacing
		knot := int(place)
		if knot+3 > len(t.shape) {
			return
		}
		if !math.IsNaN(t.x[row]) {
			visit(row, knot, place-float64(knot))
		}
	}
}

func splines(u float64) (a, b, c float64) { return (1 - u) * (1 - u) / 2, 0.5 + u*(1-u), u * u / 2 }

// at returns the shape's value, and its slope per row.
func (t *train) at(knot int, u float64) (value, slope float64) {
	a, b, c := splines(u)
	s := t.shape[knot:][:3]
	return a*s[0] + b*s[1] + c*s[2], ((1-u)*(s[1]-s[0]) + u*(s[2]-s[1])) / t.spacing
}

// fit finds the shape by least squares, under a weak prior.
func (t *train) fit() {
	const priorSD = 1.5
	var e solver.Equations
	knots := len(t.shape)
	e.Reset(knots + 1)
	*t.scratch = solver.Resize(*t.scratch, len(t.x)*e.Stride)
	rows := *t.scratch
	clear(rows)
	for _, event := range t.events {
		t.each(event.time, func(row, knot int, share float64) {
			a, b, c := splines(share)
			own := rows[row*e.Stride+knot:][:3]
			own[0], own[1], own[2] = own[0]+event.height*a, own[1]+event.height*b, own[2]+event.height*c
		})
	}
	for row, v := range t.x {
		if !math.IsNaN(v) {
			rows[row*e.Stride+knots], rows[row*e.Stride+knots+1] = 1, v
		}
	}
	floats.AddConst(1/(priorSD*priorSD), e.Precision[:knots])
	e.AddRows(rows)
	// The prior keeps the equations definite. The last weight takes the values themselves, so that a product is minus a residual.
	weights := make([]float64, e.Stride)
	copy(weights, e.Solve(weights, t.variance, 0))
	t.shape, weights[knots+1] = weights[:knots], -1
	for row := range t.residuals {
		t.residuals[row] = -kernel.Dot(weights, rows[row*e.Stride:])
	}
	t.variance = floats.Dot(t.residuals, t.residuals)/t.rows + nnet.VarianceFloor
}

// take subtracts an event from the residuals.
func (t *train) take(e event) {
	t.each(e.time, func(row, knot int, share float64) {
		value, _ := t.at(knot, share)
		t.residuals[row] -= e.height * value
	})
}

// match returns the height of the event at a time that fits the residuals best, and a Gauss–Newton step in the time of one of some height.
func (t *train) match(e event) (height, step float64) {
	var byValue, values, bySlope, slopes float64
	t.each(e.time, func(row, knot int, share float64) {
		value, slope := t.at(knot, share)
		byValue, values = byValue+value*t.residuals[row], values+value*value
		bySlope, slopes = bySlope+slope*(t.residuals[row]-e.height*value), slopes+slope*slope
	})
	return byValue / (values + t.variance), min(max(-bySlope/(e.height*slopes+t.variance), -t.spacing), t.spacing)
}

// heights returns that of an event at each row, were no value missing.
func (t *train) heights() []float64 {
	var shape []float64
	before := int(math.Floor(t.before))
	for place := (t.before - float64(before)) / t.spacing; int(place)+3 <= len(t.shape); place += 1 / t.spacing {
		value, _ := t.at(int(place), place-math.Floor(place))
		shape = append(shape, value)
	}
	heights, size := make([]float64, len(t.x)), floats.Dot(shape, shape)+t.variance
	for row := range heights {
		if from, to := max(0, row-before), min(len(t.x), row-before+len(shape)); from < to {
			heights[row] = floats.Dot(t.residuals[from:to], shape[from-row+before:][:to-from]) / size
		}
	}
	return heights
}

// improve fits each event against the others, drops those that are not there, adds by matching pursuit those that
// the onsets missed, and fits the shape again. Heights are free in the later half of the rounds.
func (t *train) improve(round int) {
	// An event has at least so much of the usual height.
	const least = 0.35
	var events []event
	settle := func(e event) {
		for range 2 {
			_, step := t.match(e)
			e.time += step
		}
		if height, _ := t.match(e); height > least {
			if 2*(round+1) >= len(runners) {
				e.height = height
			}
			t.take(e)
			events = append(events, e)
		}
	}
	for _, e := range t.events {
		t.take(event{e.time, -e.height})
		settle(e)
	}
	heights := t.heights()
	for len(events)*fewestRows < len(t.x) {
		row := floats.MaxIdx(heights)
		if heights[row] < 1-least {
			break
		}
		// An event that was added since may have taken it.
		heights[row] = 0
		if left, _ := t.match(event{float64(row), 1}); left >= 1-least {
			settle(event{float64(row), 1})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	if t.events = events; round == 1 {
		t.trim()
	}
	t.fit()
}

// trim spends the knots where the shape stands clear of its errors.
func (t *train) trim() {
	floor := max(floats.Norm(t.shape, math.Inf(1))/30, 3*math.Sqrt(t.variance/float64(len(t.events))/t.spacing))
	first, last := len(t.shape), 0
	for knot := range len(t.shape) - 2 {
		if value, _ := t.at(knot, 0.5); math.Abs(value) > floor {
			first, last = min(first, knot), knot
		}
	}
	if first <= last {
		margin := 1 + 0.15*float64(last-first)
		t.span(t.before-(float64(first)-margin)*t.spacing, (float64(last+1-first)+2*margin)*t.spacing)
	}
}

// cost is a GCV for steps of so many rows. The noise may have a memory of one step. Each event is charged what it takes to state its
// time and its height as finely as the data fix them, given their spread: Laplace's approximation to the likelihood of independent draws.
func (t *train) cost(delay int) float64 {
	var intervals, heights []float64
	for k, e := range t.events[1:] {
		intervals, heights = append(intervals, e.time-t.events[k].time), append(heights, e.height)
	}
	memory := stat.Correlation(t.residuals[delay:], t.residuals[:len(t.x)-delay], nil)
	variance, values, slopes := t.variance*(1-memory*memory), 0.0, 0.0
	for knot := range len(t.shape) - 2 {
		value, slope := t.at(knot, 0.5)
		values, slopes = values+value*value*t.spacing, slopes+slope*slope*t.spacing
	}
	stated := func(spread, information float64) float64 {
		return 1 + math.Log1p(spread*information/float64(delay)/variance)
	}
	charge := stated(stat.Variance(intervals, nil), slopes)
	if spread := stat.Variance(heights, nil); spread > 0 {
		charge += stated(spread, values)
	}
	return model.GCV(variance, float64(len(t.shape)+2), int(t.rows)) * math.Exp(charge*float64(len(t.events)*delay)/t.rows)
}
