package dimension

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/interval"
	"lyapscope/data"
)

// What counts as a plateau.
const (
	// agreeing is the number of successive embeddings, and narrowest the range of radii.
	agreeing  = 3
	narrowest = 2 * perOctave
	// roughest bounds the relative root mean square of the local slopes about
	// the estimate, and steepest the relative change from first to last embedding.
	roughest, steepest = 0.08, 0.08
	// vaguest bounds the relative root mean squared error.
	vaguest = 0.12
	// leastDimension tells an attractor from a few clusters.
	leastDimension = 0.4
	// room is by how much the first embedding must exceed the dimension.
	room = 0.7
	// noiseMargin is the least distance that is fitted, in reaches of the noise.
	noiseMargin = 1.5
	// unseen is the relative error allowed for a slope that goes on changing
	// below the distances that the data reach.
	unseen = 0.02
)

// window is a candidate plateau: radii low to high in successive embeddings.
type window struct {
	// sums have the noise removed if corrected, and raw never.
	sums, raw []Sum
	low, high int
	noise     NoiseFit
	corrected bool
	// standardError is the jackknife's, and bias combines the slope's unevenness,
	// its drift with the embedding, and half of any correction for noise.
	estimate, standardError, bias float64
}

func (w *window) error() float64 { return math.Hypot(w.standardError, w.bias) }

func (w *window) middle() float64 { return radius((w.low + w.high) / 2) }

// bestWindow returns the plateau above a floor with the least estimated squared bias plus variance, or nil.
func bestWindow(sums []Sum, floor, repeats float64) (best *window) {
	for first := 0; first+agreeing <= len(sums); first++ {
		w := window{sums: sums[first : first+agreeing]}
		w.raw = w.sums
		last := w.sums[agreeing-1]
		low, _ := last.usable(floor, repeats)
		_, high := w.sums[0].usable(floor, repeats)
		if high-low < narrowest || w.sums[0].Coordinates < 2 {
			continue
		}
		w.noise = fitNoise(w.sums, low, high)
		if reach := w.noise.reach(last.Coordinates); reach > radius(low) {
			w.corrected, w.sums = true, data.Map(w.sums, w.noise.clean)
			low, _ = last.usable(max(floor, noiseMargin*reach), repeats)
		}
		for w.high = high; w.high-low >= narrowest; w.high -= perOctave / 2 {
			for w.low = low; w.high-w.low >= narrowest; w.low += perOctave / 2 {
				if w.level() && (best == nil || w.score() < best.score()) {
					found := w
					best = &found
				}
			}
		}
	}
	return best
}

// score is the error, scaled down for a wide window: a narrow one may be level by chance.
func (w *window) score() float64 { return w.error() / math.Sqrt(float64(w.high-w.low)) }

// clean returns a sum as it would be without the noise.
func (f NoiseFit) clean(s Sum) Sum {
	remove := func(below []float64) []float64 { return f.remove(below, s.Coordinates) }
	s.below, s.without = remove(s.below), data.Map(s.without, remove)
	return s
}

// correct removes the noise from raw counts, if it was evident.
func (w *window) correct(below []float64, coordinates int) []float64 {
	if w.corrected {
		return w.noise.remove(below, coordinates)
	}
	return below
}

// level measures the window, and reports whether it is a plateau.
func (w *window) level() bool {
	var each [agreeing]float64
	for i, s := range w.sums {
		each[i] = likeliest(s.below, w.low, w.high)
	}
	w.estimate = stat.Mean(each[:], nil)
	drift := each[agreeing-1] - each[0]
	squares, count := 0.0, 0.0
	for _, s := range w.sums {
		for k := w.high; k-perOctave >= w.low; k -= perOctave / 2 {
			off := math.Log2(s.below[k]/s.below[k-perOctave]) - w.estimate
			squares, count = squares+off*off, count+1
		}
	}
	roughness := math.Sqrt(squares / count)
	if w.estimate < leastDimension || w.estimate+room > float64(w.sums[0].Coordinates) ||
		roughness > roughest*w.estimate || math.Abs(drift) > steepest*w.estimate {
		return false
	}
	correction := likeliest(w.raw[1].below, w.low, w.high) - each[1]
	w.bias = floats.Norm([]float64{roughness, drift, correction / 2}, 2)
	w.standardError = w.jackknife()
	return w.error() <= vaguest*w.estimate
}

// jackknife leaves out each block of time with all the pairs that it is in, so
// it does not assume that distances are independent.
func (w *window) jackknife() float64 {
	estimates := make([]float64, blocks)
	for b := range estimates {
		for _, s := range w.sums {
			estimates[b] += likeliest(s.without[b], w.low, w.high) / agreeing
		}
	}
	return math.Sqrt((blocks - 1) * stat.PopVariance(estimates, nil))
}

func (w *window) plateau(level float64) *Plateau {
	half := distuv.StudentsT{Sigma: 1, Nu: blocks - 1}.Quantile((1+level)/2) * math.Hypot(w.error(), unseen*w.estimate)
	p := &Plateau{Dimension: interval.Interval{Estimate: w.estimate, Lower: w.estimate - half, Upper: w.estimate + half},
		From: radius(w.low), To: radius(w.high), Noise: w.noise, Corrected: w.corrected}
	for _, s := range w.sums {
		p.Lags = append(p.Lags, s.Lags)
		p.Regression += regression(s.below, w.low, w.high) / agreeing
	}
	return p
}
