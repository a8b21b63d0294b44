package smap

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Regression is the local model that forecasts one row from all the others.
type Regression struct {
	// Intercept and Coefficients, one for each lag, are those of the form's response.
	Intercept    float64
	Coefficients []float64
	// Slopes are the derivatives of the forecast of x itself by each lag of x: the Jacobian's first row.
	Slopes []float64
}

// series holds rescaled values.
type series struct {
	values []float64
	runs   []data.Span
}

// lagged lists the rows that have all their lags.
func (x series) lagged(lags, delay int) (rows []int) {
	known := data.Streaks(x.values, x.runs, delay, math.IsNaN)
	for _, run := range x.runs {
		for t := run.Start + delay; t < run.End; t++ {
			if known[t-delay] >= lags {
				rows = append(rows, t)
			}
		}
	}
	return rows
}

// library holds the rows that a regression draws on, for forms that share their predictors.
type library struct {
	series
	embedding
	rows []int
	// predictors has a column for each lag, less its mean in centre.
	predictors [][]float64
	centre     []float64
	// products has a column for each entry of the normal equations, so that each weighted sum is one dot product.
	products [][]float64
}

func (x series) library(e embedding) *library {
	l := &library{series: x, embedding: e}
	l.rows = slices.DeleteFunc(x.lagged(e.lags, e.delay), func(t int) bool { return math.IsNaN(x.values[t]) })
	column := func(value func(t int) float64) []float64 {
		c := make([]float64, solver.RoundUp(len(l.rows), kernel.Lanes))
		for i, t := range l.rows {
			c[i] = value(t)
		}
		return c
	}
	for j := range e.lags {
		c := column(func(t int) float64 { return l.predictor(t, j) })
		l.centre = append(l.centre, stat.Mean(c[:len(l.rows)], nil))
		floats.AddConst(-l.centre[j], c[:len(l.rows)])
		l.predictors = append(l.predictors, c)
	}
	columns := slices.Concat([][]float64{column(func(int) float64 { return 1 })}, l.predictors)
	for _, form := range e.forms {
		columns = append(columns, column(func(t int) float64 {
			if form == Difference {
				return x.values[t] - x.values[t-e.delay]
			}
			return math.Log(x.values[t] / x.values[t-e.delay])
		}))
	}
	for i, a := range columns[:1+e.lags] {
		for _, b := range columns[i:] {
			l.products = append(l.products, floats.MulTo(make([]float64, len(a)), a, b))
		}
	}
	return l
}

// predictor is lag j+1 of row t.
func (l *library) predictor(t, j int) float64 {
	if l.forms[0] == LogGrowth {
		return math.Log(l.values[t-(j+1)*l.delay])
	}
	return l.values[t-(j+1)*l.delay]
}

// regressor solves a library's regressions, one row at a time.
type regressor struct {
	*library
	row int
	// at has 1 and the row's predictors.
	at []float64
	// reach has two columns: 1 for each other row, and its distance in units of their mean.
	reach                 []float64
	weights, sums, factor []float64
	// solutions has the intercept and the coefficients of each form.
	solutions [][]float64
}

func (l *library) regressor() *regressor {
	n, p := len(l.products[0]), 1+l.lags
	g := &regressor{library: l, at: make([]float64, p), reach: make([]float64, 2*n), weights: make([]float64, n),
		sums: make([]float64, len(l.products)), factor: make([]float64, solver.RoundUp(p, 4)*solver.RoundUp(p+1, kernel.Lanes))}
	for range l.forms {
		g.solutions = append(g.solutions, make([]float64, p))
	}
	return g
}

// moveTo measures the distances from row t, which is itself left out.
func (g *regressor) moveTo(t int) {
	g.row, g.at[0] = t, 1
	distances := g.reach[len(g.weights):][:len(g.rows)]
	clear(distances)
	for j, column := range g.predictors {
		centre := g.predictor(t, j) - g.centre[j]
		g.at[1+j] = centre
		for i, x := range column[:len(distances)] {
			distances[i] += (x - centre) * (x - centre)
		}
	}
	for i, square := range distances {
		distances[i] = math.Sqrt(square)
	}
	others := g.reach[:len(g.weights)]
	copy(others, g.products[0])
	if own, found := slices.BinarySearch(g.rows, t); found {
		others[own] = 0
	}
	if total := floats.Sum(distances); total > 0 {
		floats.Scale(floats.Sum(others)/total, distances)
	}
}

// solve fits each form, with each row of the regression multiplied by exp(−θ d).
func (g *regressor) solve(theta float64) {
	// So far out in its tail, the vector sigmoid is an exponential to nine digits. The common factor cancels.
	const tail = -20
	kernel.Sigmoid(g.weights, g.reach, []float64{tail, -2 * theta})
	for k, product := range g.products {
		g.sums[k] = kernel.Dot(g.weights, product)
	}
	p := 1 + g.lags
	stride := solver.RoundUp(p+1, kernel.Lanes)
	for f, solution := range g.solutions {
		sums, trace := g.sums, 0.0
		for i := range p {
			copy(g.factor[i*stride+i:], sums[:p-i])
			g.factor[i*stride+p], trace = sums[p-i+f], trace+sums[0]
			sums = sums[p-i+len(g.forms):]
		}
		// The ridge does what rEDM does by dropping singular values under 1e-5 of the largest.
		for i := range p {
			g.factor[i*stride+i] += 1e-10 * trace
		}
		if clear(solution); kernel.Cholesky(g.factor, stride, p) {
			for i := range p {
				solution[i] = g.factor[i*stride+p]
			}
			kernel.BackSolve(g.factor, stride, solution)
		}
	}
}

// forecast is of x itself, by the f-th form.
func (g *regressor) forecast(f int) float64 {
	last, response := g.values[g.row-g.delay], floats.Dot(g.solutions[f], g.at)
	if g.forms[f] == Difference {
		return last + response
	}
	return last * math.Exp(response)
}

// score gives the leave-one-out R² of each form and θ, on an even sample of so many rows unless that is 0.
// It leaves out a model as soon as that must fall short of the R² needed for its form.
func (x series) score(ctx context.Context, e embedding, thetas []float64, sample int, needed []float64) (models []Model) {
	l, forms := x.library(e), e.forms
	if len(l.rows) < e.lags+3 {
		return nil
	}
	targets := l.rows
	if sample > 0 {
		targets = work.Stratified(targets, sample, work.Seed(0).Named("targets"))
	}
	g, squares := l.regressor(), make([]float64, len(thetas)*len(forms))
	observed := data.Pick(x.values, targets)
	total := float64(len(observed)) * stat.PopVariance(observed, nil)
	skill := func(k int) float64 { return 1 - squares[k]/total }
	alive := func(k int) bool { return skill(k) >= needed[forms[k%len(forms)]] && skill(k) > math.Inf(-1) }
	for _, t := range targets {
		if ctx.Err() != nil {
			return nil
		}
		moved := false
		for i, theta := range thetas {
			first := i * len(forms)
			if !alive(first) && !alive(first+len(forms)-1) {
				continue
			}
			if !moved {
				g.moveTo(t)
				moved = true
			}
			g.solve(theta)
			for f := range forms {
				miss := x.values[t] - g.forecast(f)
				squares[first+f] += miss * miss
			}
		}
	}
	for k := range squares {
		if alive(k) {
			models = append(models, Model{forms[k%len(forms)], e.lags, e.delay, thetas[k/len(forms)], skill(k)})
		}
	}
	return models
}

// regressions fits a model at each row that has its lags.
func (x series) regressions(ctx context.Context, m Model, jobs int) ([]*Regression, error) {
	l, local := x.library(embedding{m.Lags, m.Delay, []Form{m.Form}}), make([]*Regression, len(x.values))
	chunks := slices.Collect(slices.Chunk(x.lagged(m.Lags, m.Delay), 256))
	return local, work.Each(ctx, jobs, len(chunks), func(i int) {
		g := l.regressor()
		for _, t := range chunks[i] {
			g.moveTo(t)
			g.solve(m.Theta)
			local[t] = g.regression()
		}
	})
}

// regression describes the solution for the first form, with its derivatives in terms of x.
func (g *regressor) regression() *Regression {
	c := slices.Clone(g.solutions[0][1:])
	r := &Regression{Intercept: g.solutions[0][0] - floats.Dot(c, g.centre), Coefficients: c, Slopes: slices.Clone(c)}
	if g.forms[0] == Difference {
		r.Slopes[0]++
		return r
	}
	forecast := g.forecast(0)
	for j := range c {
		if r.Slopes[j] *= forecast; g.forms[0] == LogGrowth {
			r.Slopes[j] /= g.values[g.row-(j+1)*g.delay]
		}
	}
	r.Slopes[0] += forecast / g.values[g.row-g.delay]
	return r
}
