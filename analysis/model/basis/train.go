package basis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/model"
	"lyapscope/analysis/work"
)

// trainer fits one expansion by Gauss–Newton steps on the filter's innovations.
type trainer struct {
	params
	rows *embed.Design
	// matrices has each fold's normal equations at the last linearisation, and then roughness, the penalty's.
	matrices, roughness []float64
	factor              []float64
	// last is the pass at the weights, and states has each row's inputs at the last linearisation.
	last   pass
	states []float64
	// move is the factor by which the ratio is next tried.
	move float64
}

// params are what a fit settles.
type params struct {
	fitted
	// penalty is s, in standard deviations of the series, and ratio that of
	// process to observation variance.
	penalty, ratio float64
}

// ridge is a slight weight decay, against the penalty, for bases that overlap.
const ridge = 0.01

func newTrainer(p params, rows *embed.Design) *trainer {
	size, stride, features := sizeFor(len(p.weights)), strideFor(len(p.weights)), p.features()
	t := &trainer{params: p, rows: rows, matrices: make([]float64, (foldCount+1)*size), factor: make([]float64, size), states: make([]float64, len(rows.Starts)*p.inputs)}
	// The directions need not be independent of anything, so one stream serves all.
	own := p.roughness(rows, strideFor(features), work.Seed(0).Stream())
	t.roughness = t.matrices[foldCount*size:]
	for i := range p.weights {
		copy(t.roughness[i*stride+i/features*features:], own[i%features*strideFor(features):][:features])
		t.roughness[i*stride+i] += ridge
	}
	return t
}

// pull returns R w.
func (t *trainer) pull(weights []float64) []float64 {
	out := make([]float64, strideFor(len(weights)))
	kernel.Combine(out, t.roughness, weights)
	return out[:len(weights)]
}

// lossOf is the logarithm of the innovations' typical variance plus the penalty.
func (t *trainer) lossOf(weights []float64, got pass) float64 {
	return math.Log(got.squares*math.Exp(got.logSpread) + t.penalty*t.penalty*floats.Dot(weights, t.pull(weights))/max(1, got.count))
}

// try keeps weights and a ratio if they lower the loss.
func (t *trainer) try(weights []float64, ratio float64) bool {
	got := filter(fitted{t.expansion, weights}, t.rows, ratio, nil, nil)
	better := t.lossOf(weights, got) < t.lossOf(t.weights, t.last)
	if better {
		t.weights, t.ratio, t.last = weights, ratio, got
	}
	return better
}

func (t *trainer) linearise() {
	s := newSensitivity(len(t.weights), t.inputs-len(t.rows.Forcing), t.matrices[:foldCount*len(t.factor)])
	t.last = filter(t.fitted, t.rows, t.ratio, s, t.states)
}

// step returns the Gauss–Newton step without one fold, or with all if without is
// negative. It is nil if rounding has left the equations indefinite.
func (t *trainer) step(without int) []float64 {
	count, stride, strength := len(t.weights), strideFor(len(t.weights)), t.penalty*t.penalty*math.Exp(-t.last.logSpread)
	shares := append(slices.Repeat([]float64{1}, foldCount), strength)
	if without >= 0 {
		shares[without] = 0
	}
	kernel.Combine(t.factor, t.matrices, shares)
	for i, pull := range t.pull(t.weights) {
		t.factor[i*stride+i] *= 1 + 1e-11
		t.factor[i*stride+count] -= strength * pull
	}
	if !kernel.Cholesky(t.factor, stride, count) {
		return nil
	}
	step := make([]float64, count)
	for i := range step {
		step[i] = t.factor[i*stride+count]
	}
	kernel.BackSolve(t.factor, stride, step)
	return step
}

// start fits a plain regression, which is the filter without observation noise.
func (t *trainer) start() bool {
	const regression, firstRatio, ratioStep = 1e6, 0.3, 3.0
	t.ratio = regression
	t.linearise()
	if t.weights, t.ratio, t.move = t.step(-1), firstRatio, 1/ratioStep; t.weights == nil {
		return false
	}
	t.linearise()
	return !math.IsNaN(t.last.squares)
}

// train takes so many steps under a penalty, each with one in the ratio, and leaves the normal equations at the result.
func (t *trainer) train(ctx context.Context, penalty float64, steps int) {
	const halvings, negligible = 3, 0.003
	for t.penalty = penalty; steps > 0 && ctx.Err() == nil; steps-- {
		before, step := t.lossOf(t.weights, t.last), t.step(-1)
		for i := 0; i < halvings && step != nil && !t.try(floats.AddTo(make([]float64, len(step)), t.weights, step), t.ratio); i++ {
			floats.Scale(0.5, step)
		}
		if !t.try(t.weights, t.ratio*t.move) {
			t.move = 1 / t.move
		}
		if t.linearise(); before-t.lossOf(t.weights, t.last) < negligible {
			break
		}
	}
}

// leftOut returns the maps that the data would have given without each fold, to
// first order, or nil; and the GCV that their innovations on that fold imply.
func (t *trainer) leftOut() (maps []embed.Map, variance float64) {
	all := t.step(-1)
	for k := range foldCount {
		step := t.step(k)
		if step == nil || all == nil {
			return nil, 0
		}
		fold, count := t.matrices[k*len(t.factor):], len(step)
		for i, s := range step {
			row := fold[i*strideFor(count):]
			variance += s * (s*row[i] + 2*floats.Dot(row[i+1:count], step[i+1:]) - 2*row[count])
		}
		floats.Sub(step, all)
		floats.Add(step, t.weights)
		maps = append(maps, fitted{t.expansion, step})
	}
	// No fit that spends all its weights is more optimistic than this. Any more error lies in
	// some region that one fold alone visits, and says little of the rest.
	n := float64(len(t.rows.Starts))
	most := math.Pow(1-min(0.9, 2*float64(t.features())/n), -2)
	optimism := min(most, 1+max(0, variance)/max(1, t.last.count)/t.last.squares)
	return maps, t.last.squares * math.Exp(t.last.logSpread) * math.Pow(optimism, model.Cost)
}
