package surrogate

import (
	"math"
	"slices"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/check/dimension"
	"lyapscope/data"
)

func TestLongOutcomeCountsOnlyObservedValues(t *testing.T) {
	const n, missing = 3 * mostTested, 100
	values := make([]float64, n)
	test := &Outcome{Runs: []data.Span{{End: 500}, {Start: 500, End: n - 500}, {Start: n - 500, End: n}}}
	for i := range values {
		if test.Rows = append(test.Rows, i); i < missing {
			values[i] = math.NaN()
		}
	}
	test.shorten(values)
	want := []data.Span{{End: 500}, {Start: 500, End: mostTested + missing}}
	if len(test.Rows) != mostTested+missing || !slices.Equal(test.Runs, want) || len(test.Notes) != 1 {
		t.Errorf("%d rows in the runs %v, with the notes %q", len(test.Rows), test.Runs, test.Notes)
	}
}

func TestConstantAndTrendGetTheirOwnReason(t *testing.T) {
	for name, growth := range map[string]float64{"constant": 0, "trend": 0.05} {
		values := make([]float64, 100)
		for i := range values {
			values[i] = math.Exp(growth * (float64(i) + 0.2*math.Sin(float64(i*i))))
		}
		r, err := analysis.Run(t.Context(), data.Series{State: []data.Column{{Name: "x", Values: values}}}, analysis.Settings{}, func(analysis.Event) {})
		if err != nil {
			t.Fatal(err)
		}
		test, err := Of(t.Context(), r, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		if !math.IsNaN(test.P) || test.Columns[0].Reason != r.Finding.Reason {
			t.Errorf("%s: p = %g, because %q", name, test.P, test.Columns[0].Reason)
		}
		if d, err := dimension.Of(t.Context(), r, nil); err != nil || d.Plateau != nil || len(d.Supported) > 0 {
			t.Errorf("%s: dimension %+v, error %v", name, d, err)
		}
	}
}
