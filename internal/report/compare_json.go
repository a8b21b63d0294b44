package report

import "lyapscope/analysis/compare"

// ComparisonJSON has the comparisons at each horizon.
func ComparisonJSON(horizons []*compare.Comparison) Object {
	var series, differences []Object
	for i, s := range horizons[0].Series {
		local := func(c *compare.Comparison) Object { return summaryJSON(c.Series[i].Horizon, c.Series[i].Intervals) }
		series = append(series, Object{{"id", s.Letter}, {"label", s.Label}, {"verdict", s.Result.Finding.Verdict}, {"unit", s.Unit},
			{"exponent", s.Intervals[compare.Exponent]}, {"local", List(horizons, local)}, {"fit", fitJSON(s.Result)}})
	}
	for i, p := range horizons[0].Pairs {
		unit := p.A.Unit
		if p.Refusal != "" {
			unit = ""
		}
		local := func(c *compare.Comparison) Object { return localDifferenceJSON(c.Pairs[i]) }
		differences = append(differences, Object{{"a", p.A.Letter}, {"b", p.B.Letter}, {"unit", Optional(unit)}, {"refused", Optional(p.Refusal)},
			{"exponent", p.Difference[compare.Exponent]}, {"local", List(horizons, local)}})
	}
	return Object{{"level", horizons[0].Level}, {"series", series}, {"differences", differences}}
}

func summaryJSON(horizon int, all compare.Intervals) Object {
	return horizonJSON(horizon, all[compare.Q10], all[compare.Q90], all[compare.PositiveFraction])
}

// horizonJSON has a value for each of the three summaries of the local exponents.
func horizonJSON[T any](horizon int, q10, q90, positive T) Object {
	return Object{{"horizon", horizon}, {"q10", q10}, {"q90", q90}, {"positive_fraction", positive}}
}

func localDifferenceJSON(p compare.Pair) Object {
	part := func(p compare.Part) Object { return Object{{"low", p.Low}, {"high", p.High}, {"mean", p.Mean}} }
	bins := []Object{}
	for _, b := range p.Bins {
		bins = append(bins, Object{{"from", b.From}, {"to", b.To}, {"a", part(b.A)}, {"b", part(b.B)},
			{"difference", b.Difference}, {"differs", compare.Differs(b.Difference)}})
	}
	return append(summaryJSON(p.A.Horizon, p.Difference),
		Object{{"refused", Optional(p.LocalRefusal)}, {"state_refused", Optional(p.StateRefusal)}, {"state", bins}, {"notes", p.Notes}}...)
}
