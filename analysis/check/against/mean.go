package against

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/interval"
	"lyapscope/data"
)

// term is an estimate with a variance on each side, recovered from its interval, since that is skewed.
type term struct {
	value, below, above float64
	// guess is the SD of a value that was guessed between two bounds. Guesses may all err alike, so these add up, and not their squares.
	guess float64
	// brevity is 1 over the length of its series.
	brevity float64
}

func (b term) less(a term) term {
	return term{b.value - a.value, b.below + a.above, b.above + a.below, math.Hypot(b.guess, a.guess), b.brevity + a.brevity}
}

// sum is a linear combination of terms, with the variances of their own errors. Their scatter gives another, on df degrees of freedom.
type sum struct {
	term
	scatter, df, spread float64
}

// less has the degrees of freedom of Welch and Satterthwaite.
func (b sum) less(a sum) sum {
	scatter := a.scatter + b.scatter
	return sum{term: b.term.less(a.term), scatter: scatter, df: scatter * scatter / (a.scatter*a.scatter/a.df + b.scatter*b.scatter/b.df)}
}

type method struct{ level float64 }

// term puts a series with only an upper bound halfway from that to its floor.
func (m method) term(s Series) term {
	e, z := s.Exponent, distuv.UnitNormal.Quantile((1+m.level)/2)
	lower, upper := max(e.Lower, s.Floor), max(e.Upper, s.Floor)
	if s.Bounded() {
		return term{value: (lower + upper) / 2, guess: (upper - lower) / 2 / z, brevity: 1 / float64(s.N)}
	}
	below, above := (e.Estimate-lower)/z, (upper-e.Estimate)/z
	return term{e.Estimate, below * below, above * above, 0, 1 / float64(s.N)}
}

// weigh returns the random-effects weights, which sum to 1, and the SD between the series. A series' own variance would
// favour the chaotic ones, whose intervals are narrower. So the weights take the mean variance, in proportion to its brevity.
func weigh(terms []term) (weights, values []float64, spread float64) {
	var own, brevity float64
	for _, t := range terms {
		values, own, brevity = append(values, t.value), own+((t.below+t.above)/2+t.guess*t.guess)/float64(len(terms)), brevity+t.brevity/float64(len(terms))
	}
	between := 0.0
	if spread = math.NaN(); len(terms) > 1 {
		between = max(0, stat.Variance(values, nil)-own)
		spread = math.Sqrt(between)
	}
	for _, t := range terms {
		weights = append(weights, 1/(between+own*t.brevity/brevity+1e-300))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights, values, spread
}

func combine(terms []term, factors []float64, scatter, df float64) (s sum) {
	for i, t := range terms {
		a := factors[i]
		if a < 0 {
			t.below, t.above = t.above, t.below
		}
		s.value, s.below, s.above, s.guess = s.value+a*t.value, s.below+a*a*t.below, s.above+a*a*t.above, s.guess+math.Abs(a)*t.guess
	}
	s.scatter, s.df = scatter, df
	return s
}

func mean(terms []term) sum {
	weights, values, spread := weigh(terms)
	df := float64(len(terms) - 1)
	s := combine(terms, weights, stat.PopVariance(values, weights)/df, df)
	s.spread = spread
	return s
}

func (m method) meanOf(l Level) sum { return mean(data.Map(l.Series, m.term)) }

// slope is by weighted least squares. Its scatter allows each residual its own variance, and for its leverage.
func (m method) slope(levels []Level) sum {
	var terms []term
	var x []float64
	for _, l := range levels {
		for _, s := range l.Series {
			terms, x = append(terms, m.term(s)), append(x, l.Number)
		}
	}
	weights, values, _ := weigh(terms)
	centre, variance := stat.PopMeanVariance(x, weights)
	factors := make([]float64, len(x))
	for i, w := range weights {
		factors[i] = w * (x[i] - centre) / variance
	}
	mean, slope, scatter := floats.Dot(weights, values), floats.Dot(factors, values), 0.0
	for i, a := range factors {
		scatter += math.Pow(a*(values[i]-mean-slope*(x[i]-centre))/max(1e-6, 1-weights[i]-a*(x[i]-centre)), 2)
	}
	return combine(terms, factors, scatter, float64(len(x)-2))
}

// test returns the interval, and the p-value at which it would reach zero. Each side is the wider of two: Student's
// from the scatter, and the normal one from the series' own errors, which a few series may hide by chance.
func (m method) test(s sum) (interval.Interval, float64) {
	s.below, s.above = s.below+s.guess*s.guess, s.above+s.guess*s.guess
	towardZero, z, reach := s.below, distuv.UnitNormal.Quantile((1+m.level)/2), 0.0
	if s.value < 0 {
		towardZero = s.above
	}
	p := 2 * distuv.UnitNormal.Survival(math.Abs(s.value)/math.Sqrt(towardZero+1e-300))
	if law := (distuv.StudentsT{Sigma: math.Sqrt(s.scatter), Nu: s.df}); s.df > 0 && s.scatter > 0 {
		reach, p = law.Quantile((1+m.level)/2), max(p, 2*law.Survival(math.Abs(s.value)))
	}
	limit := func(sign, own float64) float64 {
		// An upper limit of 0 must not come back as a rounding error.
		if x := s.value + sign*max(reach, z*math.Sqrt(own)); math.Abs(x) > 1e-12*math.Abs(s.value) {
			return x
		}
		return 0
	}
	return interval.Interval{Estimate: s.value, Lower: limit(-1, s.below), Upper: limit(1, s.above)}, p
}
