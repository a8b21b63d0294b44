package forecast

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/model"
	"lyapscope/analysis/work"
)

// ErrTooFew says that the training rows cannot support a forecast.
var ErrTooFew = errors.New("too few points in sequence")

const (
	fewestPairs    = 12
	mostQueries    = 300
	mostNeighbours = 256
)

// Options say how to make a Plan.
type Options struct {
	// Split is the first row that is held out.
	Split            int
	MinLags, MaxLags int
	// Model may be nil.
	Model *Model
	// Drifting says that the series moves on to states that it has never had.
	Drifting bool
	Seed     work.Seed
	Jobs     int
	// Progress is told the share of the work that is done.
	Progress func(done float64)
}

// Choice is a method's settings, and its root mean square error one step ahead
// on the training rows: cross-validated, or with GCV's charge for parameters.
type Choice struct {
	Lags, Neighbours int
	Error            float64
}

// Available reports whether the method could be set up.
func (c Choice) Available() bool { return !math.IsInf(c.Error, 1) }

// Plan holds every setting. It depends on the training rows alone.
type Plan struct {
	Choices [Methods]Choice
	// Curve is the local linear error against the number of neighbours, at the chosen lags.
	Curve []Choice
	// Ranking lists the available methods, best first. Where errors are close, the simpler leads.
	Ranking []Method

	options Options
}

// Tune chooses the lags and neighbours of each method on the training rows.
func (s *Series) Tune(ctx context.Context, o Options) (*Plan, error) {
	rows, maxLags := s.tuningRows(o)
	if len(rows) < max(fewestPairs, s.inputs(o.MinLags)+4) {
		return nil, ErrTooFew
	}
	p := &Plan{options: o}
	for m := range Methods {
		p.Choices[m].Error = math.Inf(1)
	}
	offer := func(m Method, c Choice) bool {
		// A larger embedding must earn its place.
		better := c.Error < 0.98*p.Choices[m].Error
		if better {
			p.Choices[m] = c
		}
		return better
	}
	queries, n := spread(rows, mostQueries), float64(len(rows))
	charged := func(predict predictor, load float64) float64 {
		return s.miss(queries, func(i int) []float64 { return predict(queries[i])[0] }) / max(0.01, 1-load)
	}
	for lags := o.MinLags; lags <= maxLags; lags++ {
		l := s.library(lags, o.Split)
		simplex, curve, err := l.crossValidate(ctx, queries, o.Jobs)
		if err != nil {
			return nil, err
		}
		offer(Simplex, simplex)
		if len(curve) > 0 && offer(LocalLinear, slices.MinFunc(curve, func(a, b Choice) int { return cmp.Compare(a.Error, b.Error) })) {
			p.Curve = curve
		}
		offer(Linear, Choice{Lags: lags, Error: charged(s.linear(l.Points, lags, o.Split, 1), float64(s.inputs(lags)+1)/n)})
		o.Progress(float64(lags-o.MinLags+1) / float64(maxLags-o.MinLags+1))
	}
	if m := o.Model; m != nil {
		offer(Net, Choice{Lags: m.Lags, Error: charged(s.iterated(m, o.Split, 1, o.Seed), model.Cost*m.Load)})
	}
	offer(LastValue, Choice{Lags: 1, Error: charged(s.lastValue(1), 0)})
	offer(Mean, Choice{Error: charged(s.mean(o.Split, 1), 1/n)})
	for m := range Methods {
		if p.Choices[m].Available() {
			p.Ranking = append(p.Ranking, m)
		}
	}
	// The more settings a method has tried, the more its least error owes to chance.
	handicap := [Methods]float64{Simplex: 1.05, LocalLinear: 1.05, Net: 1.03, Linear: 1.02, LastValue: 1, Mean: 1}
	// Cross-validation only interpolates, so it flatters the methods that cannot extrapolate.
	if o.Drifting {
		handicap[Simplex], handicap[LocalLinear], handicap[Net] = 2, 2, 2
	}
	slices.SortStableFunc(p.Ranking, func(a, b Method) int {
		return cmp.Compare(handicap[a]*p.Choices[a].Error, handicap[b]*p.Choices[b].Error)
	})
	return p, nil
}

// tuningRows returns the rows on which all embeddings are compared, and the most
// lags that leave enough of them.
func (s *Series) tuningRows(o Options) (rows []int, lags int) {
	const rowsPerInput = 5
	for t := range o.Split {
		if s.followed(t, 1, o.Split) && s.vector(t, o.MinLags) != nil {
			rows = append(rows, t)
		}
	}
	all := len(rows)
	for lags = o.MinLags; lags < o.MaxLags; lags++ {
		left := slices.DeleteFunc(slices.Clone(rows), func(t int) bool { return s.vector(t, lags+1) == nil })
		if 3*len(left) < 2*all || len(left) < max(fewestPairs, rowsPerInput*s.inputs(lags+1)) {
			break
		}
		rows = left
	}
	return rows, lags
}

// crossValidate forecasts each query one step ahead from outside its exclusion window.
func (l *library) crossValidate(ctx context.Context, queries []int, jobs int) (simplex Choice, curve []Choice, err error) {
	inputs := l.inputs(l.lags)
	most := min(max(mostNeighbours, 4*inputs), len(l.Points)-1)
	for k := inputs + 2; k < most; k += max(1, k/2) {
		curve = append(curve, Choice{Lags: l.lags, Neighbours: k})
	}
	curve = append(curve, Choice{Lags: l.lags, Neighbours: most})
	states := make([][][]float64, len(queries))
	err = work.Each(ctx, jobs, len(queries), func(i int) {
		query := l.vector(queries[i], l.lags)
		near := l.Nearest(nil, query, most, func(row int) bool { return l.usable(row, queries[i], 1) })
		for _, c := range curve {
			states[i] = append(states[i], l.localLinear(query, near[:min(c.Neighbours, len(near))], 1))
		}
		states[i] = append(states[i], l.simplex(query, near, 1))
	})
	if err != nil {
		return Choice{}, nil, err
	}
	for j := range curve {
		curve[j].Error = l.miss(queries, func(i int) []float64 { return states[i][j] })
	}
	return Choice{l.lags, inputs + 1, l.miss(queries, func(i int) []float64 { return states[i][len(curve)] })}, curve, nil
}

// miss returns the root mean square error one step after the queries, or
// infinity if fewer than half of them have a forecast.
func (s *Series) miss(queries []int, forecast func(i int) []float64) float64 {
	sum, n := 0.0, 0
	for i, t := range queries {
		if state := forecast(i); state != nil {
			d := floats.Distance(state, s.at(t+s.Delay), 2)
			sum, n = sum+d*d, n+1
		}
	}
	if 2*n < len(queries) {
		return math.Inf(1)
	}
	return math.Sqrt(sum / float64(n*len(s.State)))
}
