package forecast

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/work"
)

const (
	mostOrigins = 2000
	// FewestScored is the number of forecasts below which there is no skill and no interval.
	FewestScored = 5
)

// Paths are the forecasts from some rows.
type Paths struct {
	Origins []int
	// States is indexed by method, origin and step; a state is nil where there is no forecast.
	States [Methods][][][]float64
}

// Test forecasts the held-out rows with methods fitted to the training rows.
// Each forecast sees the series only as far as its origin.
func (s *Series) Test(ctx context.Context, p *Plan, steps int, progress func(float64)) (*Paths, error) {
	var origins []int
	for t := p.options.Split - 1; t+s.Delay < len(s.State[0]); t++ {
		origins = append(origins, t)
	}
	return s.paths(ctx, p, spread(origins, mostOrigins), p.options.Split, steps, progress)
}

// Future forecasts from the last observed row of each run, with the settings of
// the plan. All rows now serve as neighbours, and for the linear model and the mean.
func (s *Series) Future(ctx context.Context, p *Plan, steps int, progress func(float64)) (*Paths, error) {
	var origins []int
	for _, run := range s.Runs {
		for t := run.End - 1; t >= run.Start; t-- {
			if s.Observed(t) {
				origins = append(origins, t)
				break
			}
		}
	}
	return s.paths(ctx, p, origins, len(s.State[0]), steps, progress)
}

func (s *Series) paths(ctx context.Context, p *Plan, origins []int, end, steps int, progress func(float64)) (*Paths, error) {
	out := &Paths{Origins: origins}
	for m := range Methods {
		predict, states := s.predictor(m, p, end, steps), make([][][]float64, len(origins))
		if err := work.Each(ctx, p.options.Jobs, len(origins), func(i int) { states[i] = predict(origins[i]) }); err != nil {
			return nil, err
		}
		out.States[m] = states
		progress(float64(m+1) / float64(Methods))
	}
	return out, nil
}

// Score compares the methods at one horizon, on the Count held-out rows that all of them forecast.
type Score struct {
	Horizon, Count int
	// Error is the root mean square, and Skill is 1 − MSE/MSE of the training mean. NaN is not computed.
	Error, Skill [Methods]float64
}

// Score scores test forecasts h steps ahead against s. A method with too few
// forecasts is left out, so that it does not take the others with it.
func (s *Series) Score(test *Paths, h int) Score {
	var rivals []Method
	for m := range Methods {
		if errors, _ := s.errors(test, m, h, 0); len(errors) >= FewestScored {
			rivals = append(rivals, m)
		}
	}
	score := Score{Horizon: h}
	var squares [Methods]float64
	for i, t := range test.Origins {
		if !s.followed(t, h, math.MaxInt) || slices.ContainsFunc(rivals, func(m Method) bool { return test.States[m][i][h-1] == nil }) {
			continue
		}
		score.Count++
		for _, m := range rivals {
			d := floats.Distance(test.States[m][i][h-1], s.at(t+h*s.Delay), 2)
			squares[m] += d * d
		}
	}
	for m := range Methods {
		score.Error[m], score.Skill[m] = math.NaN(), math.NaN()
		if score.Count >= FewestScored && slices.Contains(rivals, m) {
			score.Error[m], score.Skill[m] = math.Sqrt(squares[m]/float64(score.Count*len(s.State))), 1-squares[m]/squares[Mean]
		}
	}
	return score
}

// errors returns the sizes of a method's errors in coordinate c, and about how
// many of them are independent, since forecasts over several steps overlap.
func (s *Series) errors(test *Paths, m Method, h, c int) (sizes []float64, independent int) {
	free := 0
	for i, t := range test.Origins {
		if state := test.States[m][i][h-1]; state != nil && s.followed(t, h, math.MaxInt) {
			sizes = append(sizes, math.Abs(state[c]-s.State[c][t+h*s.Delay]))
			if t >= free {
				independent, free = independent+1, t+(h+1)/2*s.Delay
			}
		}
	}
	return sizes, independent
}

// Margin returns the half-width of a prediction interval for coordinate c, or
// NaN. It is the ⌈(n+1)·level⌉-th smallest of n held-out errors (split conformal
// prediction; Lei et al. 2018). Few errors say little about the tails, so it is
// then at least Student's t times their root mean square.
func (s *Series) Margin(test *Paths, m Method, h, c int, level float64) float64 {
	const enoughInTail = 5
	sizes, independent := s.errors(test, m, h, c)
	if len(sizes) < FewestScored || independent < 2 {
		return math.NaN()
	}
	slices.Sort(sizes)
	n := float64(len(sizes))
	margin := sizes[min(len(sizes), int(math.Ceil((n+1)*level)))-1]
	if float64(independent)*(1-level) < enoughInTail {
		t := distuv.StudentsT{Sigma: 1, Nu: float64(independent)}.Quantile((1 + level) / 2)
		margin = max(margin, t*floats.Norm(sizes, 2)/math.Sqrt(n))
	}
	return margin
}
