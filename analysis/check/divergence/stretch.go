package divergence

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/interval"
	"lyapscope/data"
)

// Stretch is a range of steps, ends included.
type Stretch struct{ From, To int }

// Line fits a curve over the stretch by least squares. Both are NaN unless the curve covers it.
func (s Stretch) Line(curve []float64) (intercept, slope float64) {
	if s.To <= s.From || s.To >= len(curve) {
		return math.NaN(), math.NaN()
	}
	return stat.LinearRegression(s.steps(), curve[s.From:s.To+1], nil, false)
}

// Slope is that of Line.
func (s Stretch) Slope(curve []float64) float64 {
	_, slope := s.Line(curve)
	return slope
}

func (s Stretch) steps() []float64 {
	return floats.Span(make([]float64, s.To-s.From+1), float64(s.From), float64(s.To))
}

// bend is the logarithm of the ratio of the slopes over the first half and the second.
func (s Stretch) bend(curve []float64) float64 {
	return math.Log(Stretch{s.From, (s.From + s.To + 1) / 2}.Slope(curve) / Stretch{(s.From + s.To) / 2, s.To}.Slope(curve))
}

// denoised takes a squared distance off a curve. It is NaN where that is most of the distance.
func denoised(curve []float64, noise float64) []float64 {
	const leastRatio = 1.5
	return data.Map(curve, func(y float64) float64 {
		if squared := math.Exp(2 * y); squared >= leastRatio*noise {
			return math.Log(squared-noise) / 2
		}
		return math.NaN()
	})
}

// rising returns the stretch that takes in some least one, and goes on until the curve is 60% of the
// way to its top. It is zero if the first half of the curve is not known that far.
func rising(curve []float64, least Stretch) Stretch {
	const part = 0.6
	for len(curve) > 0 && math.IsNaN(curve[len(curve)-1]) {
		curve = curve[:len(curve)-1]
	}
	from := least.From
	for h, y := range curve {
		if math.IsNaN(y) {
			from = max(from, h+1)
		}
	}
	to := max(from+2, least.To)
	if to >= len(curve) || 2*from > len(curve) {
		return Stretch{}
	}
	top := curve[from] + part*(slices.Max(curve[from:])-curve[from])
	for to+1 < len(curve) && curve[to] < top {
		to++
	}
	return Stretch{from, to}
}

// early is the stretch on which a curve is judged. By the middle of the window, the choice of the neighbours has lost much of its hold.
func (r *Result) early() Stretch {
	return rising(r.Fitted, Stretch{(r.Window() + 1) / 2, r.Window() + 1})
}

// later is that on which the slope of a flow is then measured, since what is left of that hold makes the early one a tenth too steep.
func (r *Result) later() Stretch {
	if s := rising(r.Fitted, Stretch{(3*r.Window() + 1) / 4, 3*r.Window()/2 + 1}); r.Align && s.Slope(r.Fitted) > 0 && !math.IsNaN(s.bend(r.Fitted)) {
		return s
	}
	return r.Stretch
}

// objection says why the slope over the stretch is no exponent, if anything does.
func (r *Result) objection() string {
	const (
		// Past the window, the log distance must rise by this much within the stretch.
		leastRise = 0.5
		// A line must explain this share of the stretch's variance.
		leastStraight = 0.85
		// Over half as long again, the curve must keep this share of its slope. Diffusion flattens sooner.
		leastKept = 0.3
		// A flow whose stretch ends within so many windows parts quickly. By three times as long, if that is
		// chaos, it is within this of the distance between unrelated states. A jittered cycle is still in step.
		fewWindows, mostShort = 4, 0.6
	)
	s, y := r.Stretch, r.Fitted
	intercept, slope := s.Line(y)
	switch {
	case math.IsNaN(slope) && math.IsNaN(s.Slope(r.Closest)) && s != Stretch{}:
		return fmt.Sprintf("too few pairs can be followed for %s", data.Count(s.To, "row"))
	case math.IsNaN(slope) && r.Noise > 0 && len(data.Present(y)) < len(data.Present(r.Closest)):
		return "neighbours are hardly further apart than observation noise would put them"
	case math.IsNaN(slope):
		return "too few pairs can be followed past their delay vectors to fit a line"
	}
	own := stat.Mean(r.Closest[s.From:s.To+1], nil)
	if slices.ContainsFunc(r.Surrogates, func(c []float64) bool { return stat.Mean(c[s.From:s.To+1], nil) <= own }) && slope > 1e-9 {
		return "neighbours stay no closer than in linear noise with the same autocorrelations, whose curve rises too"
	}
	past := max(s.From, r.Window())
	if past >= s.To {
		return fmt.Sprintf("the range ends within the %s that the neighbours were chosen on, over which any curve rises", data.Count(r.Window()+1, "row"))
	}
	if rise := y[s.To] - y[past]; rise < leastRise {
		return fmt.Sprintf("past the rows that they were chosen on, neighbours part by a factor of only %.2f, and an exponent needs %.2f", math.Exp(rise), math.Exp(leastRise))
	}
	if straight := stat.RSquared(s.steps(), y[s.From:s.To+1], nil, intercept, slope); straight < leastStraight || math.IsNaN(s.bend(y)) {
		return fmt.Sprintf("the curve is not straight over rows %d to %d", s.From, s.To)
	}
	if after := max(1, (s.To-s.From)/2); s.To+after < len(y) && y[s.To+after]-y[s.To] < leastKept*slope*float64(after) {
		return "the curve flattens as soon as it has risen, as it does for a noisy cycle"
	}
	unrelated := math.Log(float64(2*r.Lags*len(r.Data.State))) / 2
	if later := y[min(3*s.To, len(y)-1)]; r.Align && s.To < fewWindows*r.Window() && unrelated-later > mostShort {
		return "neighbours part quickly at first and then only drift, as they do in a cycle whose length varies at random"
	}
	return ""
}

// exponent gives the slope an interval on a log scale. Its variance adds the sampling error, by a
// jackknife over blocks of time, to the method's own, which on known systems grows with the bend.
func (r *Result) exponent(level float64) interval.Interval {
	const straightSD, sdPerBend = 0.25, 0.6
	slope := r.Stretch.Slope(r.Fitted)
	slopes := data.Map(r.Without, func(curve []float64) float64 { return r.Stretch.Slope(denoised(curve, r.Noise)) })
	variance := straightSD*straightSD + math.Pow(sdPerBend*r.Stretch.bend(r.Fitted), 2)
	if slopes = data.Present(slopes); len(slopes) > 1 {
		variance += float64(len(slopes)-1) * stat.PopVariance(slopes, nil) / (slope * slope)
	}
	factor := math.Exp(distuv.UnitNormal.Quantile((1+level)/2) * math.Sqrt(variance))
	return interval.Interval{Estimate: slope, Lower: slope / factor, Upper: slope * factor}
}
