package results

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/internal/batch"
	"lyapscope/internal/job"
	"lyapscope/internal/report"
)

func manyRows(n int) *Model {
	rng, t := rand.New(rand.NewPCG(1, 1)), &job.Table{}
	for i := range n {
		t.Set(&job.Row{Place: job.Place{Group: i}, Name: fmt.Sprint("plot", n-i), Assessed: i%10 > 0,
			Row: batch.Row{N: 50, Verdict: report.Verdicts[i%4], Exponent: interval.Point(rng.NormFloat64()), Reason: "the interval lies above zero"}})
	}
	return New(t)
}

func TestRowsSortAndFilter(t *testing.T) {
	v := manyRows(100)
	if v.Sort(nameColumn); v.visible[8].Name != "plot9" || v.visible[9].Name != "plot10" {
		t.Errorf("by name, %s comes before %s", v.visible[8].Name, v.visible[9].Name)
	}
	for _, sign := range []float64{1, -1} {
		v.Sort(exponentColumn)
		for i, row := range v.visible {
			if row.Assessed != (i < 90) || i > 0 && i < 90 && sign*(row.Exponent.Estimate-v.visible[i-1].Exponent.Estimate) > 0 {
				t.Fatalf("row %d is out of order", i)
			}
		}
	}
	v.setFilter("Chaotic")
	if len(v.visible) != 20 || slices.ContainsFunc(v.visible, func(r *job.Row) bool { return r.Verdict != verdict.Chaotic }) {
		t.Errorf("%d rows pass as chaotic, want 20", len(v.visible))
	}
}

func TestLikelyRowsAreCountedAndFoundApart(t *testing.T) {
	table := &job.Table{}
	for i, support := range []float64{0.1, math.NaN(), 0.9, 0.9} {
		table.Set(&job.Row{Place: job.Place{Group: i}, Assessed: true, Row: batch.Row{Verdict: verdict.Inconclusive, Likely: i%2 == 0, Support: support}})
	}
	v := New(table)
	if got := v.Summary(); !strings.Contains(got, "0 chaotic · 1 likely chaotic · 2 inconclusive · 1 likely not chaotic") {
		t.Errorf("got %s", got)
	}
	if v.Sort(4); !math.IsNaN(v.visible[3].Support) {
		t.Error("a row without support is not last")
	}
	if v.setFilter("likely"); len(v.visible) != 2 {
		t.Errorf("%d rows are likely", len(v.visible))
	}
}

func TestTheCursorKeepsItsRowAsOthersArrive(t *testing.T) {
	v := manyRows(100)
	v.Sort(exponentColumn)
	v.Move(40)
	before := v.pointed()
	v.Set(&job.Row{Assessed: true, Row: batch.Row{Exponent: interval.Point(99)}})
	v.Refresh()
	if v.pointed() != before || v.cursor != 41 {
		t.Errorf("the cursor is at %d", v.cursor)
	}
}

// BenchmarkSortTable is the slowest key on a large table, with its frame.
func BenchmarkSortTable(b *testing.B) {
	t := manyRows(10_000)
	for b.Loop() {
		t.Sort(exponentColumn)
		t.View(160, 45, true)
	}
}
