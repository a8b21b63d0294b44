package derive

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// peak lies a fraction of a row after its highest sample. A row of −1 stands for those that a gap may hide.
type peak struct {
	row   int
	shift float64
}

// peaksOf returns the maxima that x rises to, and then falls from, by at least so much.
func peaksOf(x []float64, run data.Span, prominence float64) (found []peak) {
	low, top, rising := math.Inf(1), -1, false
	for t := run.Start; t < run.End; t++ {
		switch {
		case math.IsNaN(x[t]):
			if len(found) > 0 && found[len(found)-1].row >= 0 {
				found = append(found, peak{row: -1})
			}
			low, rising = math.Inf(1), false
		case !rising:
			low, top, rising = min(low, x[t]), t, x[t] >= low+prominence
		case x[t] > x[top]:
			top = t
		case x[t] <= x[top]-prominence:
			// The vertex of the parabola through three samples.
			found = append(found, peak{top, (x[top+1] - x[top-1]) / (2 * (2*x[top] - x[top-1] - x[top+1]))})
			low, rising = x[t], false
		}
	}
	return found
}

// at interpolates a column at the peak's time.
func (p peak) at(x []float64) float64 {
	if p.row < 0 {
		return math.NaN()
	}
	before, now, after := x[p.row-1], x[p.row], x[p.row+1]
	return now + p.shift*(after-before)/2 + p.shift*p.shift*(after+before-2*now)/2
}

// usualProminence, in SDs, is a quarter, or more if noise would make peaks of its own.
func usualProminence(x []float64, sd float64) float64 {
	// The median size of a fourth difference of white noise is this many of its SDs.
	const least, noises, perNoise = 0.25, 8, 5.64
	var sizes []float64
	for t := 4; t < len(x); t++ {
		sizes = append(sizes, math.Abs(x[t]-4*x[t-1]+6*x[t-2]-4*x[t-3]+x[t-4]))
	}
	if sizes = slices.Sorted(slices.Values(data.Present(sizes))); len(sizes) == 0 {
		return least
	}
	return min(max(least, noises*sizes[len(sizes)/2]/perNoise/sd), 1.5)
}

// aboveSideLobes raises a prominence into the last wide gap that has many peaks above it, if there
// is one. So a beat counts once, although it has lesser waves.
func aboveSideLobes(s data.Series, least, sd float64) float64 {
	// A gap spans three steps. Those above it are at least a fifth of the peaks, and ten.
	const step, gap, share, fewest = 1.15, 3, 5, 10
	var counts []int
	best := least
	for at := least; sd > 0; at *= step {
		count := 0
		for _, run := range s.Runs() {
			for _, p := range peaksOf(s.State[0].Values, run, at*sd) {
				count += min(1, p.row+1)
			}
		}
		if counts = append(counts, count); count < max(fewest, counts[0]/share) {
			break
		}
		// A peak or two may be lost at the ends.
		if k := len(counts) - 1 - gap; k >= 0 && counts[k]-count <= 1+count/100 && 10*count < 9*counts[0] {
			best = at / math.Pow(step, gap/2.0)
		}
	}
	return best
}

// ByPeak reports whether a recipe leaves a row for each peak.
func ByPeak(recipe string) bool {
	return strings.Contains(recipe, "peaks") || strings.Contains(recipe, "intervals")
}

// section keeps a row for each peak of the first column, with every column's value at that time, and returns those peaks by run.
func section(s data.Series, prominence float64) (out data.Series, runs [][]peak, said string, err error) {
	first := s.State[0]
	sd := stat.StdDev(data.Present(first.Values), nil)
	if prominence == 0 {
		prominence = aboveSideLobes(s, usualProminence(first.Values, sd), sd)
	}
	out, count := s, 0
	out.Clock, out.Replicates = data.Clock{Name: "peak", Start: 1, Step: 1, Row: "peak"}, nil
	for i, run := range s.Runs() {
		var own []peak
		if sd > 0 {
			own = peaksOf(first.Values, run, prominence*sd)
		}
		if s.Replicates != nil && own != nil {
			out.Replicates = append(out.Replicates, data.Replicate{Name: s.Replicates[i].Name, Row: count})
		}
		runs, count = append(runs, own), count+len(own)
	}
	if count < 2 {
		return s, nil, "", data.PrepareFlag.Errorf("%s has fewer than two peaks that stand out by %.2g SD", data.Quote(first.Name), prominence)
	}
	all := slices.Concat(runs...)
	sample := func(values []float64) []float64 {
		return data.Map(all, func(p peak) float64 { return p.at(values) })
	}
	out.State, out.Covariates = data.MapColumns(s.State, sample), data.MapColumns(s.Covariates, sample)
	found := len(data.Present(out.State[0].Values))
	return out, runs, fmt.Sprintf("the %d peaks of %s that stand out by %.2g SD (one in %.3g rows)", found, first.Name, prominence,
		float64(len(data.Present(first.Values)))/float64(found)), nil
}

func peaks(s data.Series, prominence float64) (data.Series, string, error) {
	out, _, said, err := section(s, prominence)
	if err == nil {
		out.State[0].Name = "peak " + out.State[0].Name
	}
	return out, "kept the values at " + said, err
}

func intervals(s data.Series, prominence float64) (data.Series, string, error) {
	out, runs, said, err := section(s, prominence)
	if err != nil {
		return s, "", err
	}
	var rows []float64
	for _, run := range runs {
		before := math.NaN()
		for _, p := range run {
			now := math.NaN()
			if p.row >= 0 {
				now = float64(p.row) + p.shift
			}
			rows, before = append(rows, now-before), now
		}
	}
	out.State[0] = data.Column{Name: "interval of " + s.State[0].Name, Values: rows}
	return out, "took the intervals, in rows, between " + said, nil
}
