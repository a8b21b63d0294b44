package surrogate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Outcome says whether coloured noise would look like a series.
type Outcome struct {
	// Columns has a test for each coordinate, and Telling indexes the one with the least P.
	Columns []Column
	Telling int
	// P is that least P times the number of columns tested, or NaN if none was.
	P float64
	// Rejected says that P is at most Size, which is one minus the settings' level.
	Rejected bool
	Size     float64
	// Rows are the rows of the series that were tested, and Runs the replicates' spans among them.
	Rows  []int
	Runs  []data.Span
	Notes []string
}

// Column is the test of one coordinate, whose Values are those at the test's Rows.
type Column struct {
	data.Column
	Result
}

// Of tests each coordinate of a finished analysis against coloured noise.
func Of(ctx context.Context, r *analysis.Result, progress func(done float64)) (*Outcome, error) {
	// The step is the grid's, so that the test does not depend on which model won.
	p, s := cmp.Or(r.Grid.Data, r.Data), r.Settings.WithDefaults()
	test := &Outcome{P: math.NaN(), Size: math.Round((1-s.Level)*1e9) / 1e9, Notes: notesOn(p)}
	test.Rows, test.Runs = strand(p)
	test.shorten(p.State[0].Values)
	series := Series{Runs: test.Runs, Period: s.Season / float64(max(1, p.Delay))}
	series.Time = func(i int) float64 { return float64(p.Series.Tick(test.Rows[i])) / float64(max(1, p.Delay)) }
	tested, least := 0, math.Inf(1)
	for c, column := range p.State {
		series.Values = data.Pick(column.Values, test.Rows)
		settings := Settings{Seed: work.Seed(s.Seed).Named("surrogate").For(c), Jobs: s.Jobs,
			// Enough that the least P there can be lies well below the size.
			Fewest:   int(math.Ceil(2 * float64(len(p.State)) / test.Size)),
			Progress: func(done float64) { progress((float64(c) + done) / float64(len(p.State))) }}
		result := refused(whyNot(r))
		if result.Reason == "" {
			var err error
			if result, err = Test(ctx, series, settings); err != nil {
				return nil, err
			}
		}
		test.Columns = append(test.Columns, Column{data.Column{Name: column.Name, Values: series.Values}, result})
		if result.Reason == "" {
			tested++
			if result.P < least {
				test.Telling, least = c, result.P
			}
			test.P = min(1, least*float64(tested))
		}
	}
	test.Rejected = test.P <= test.Size
	return test, nil
}

// whyNot names what would make either answer of the test misleading, if anything does.
func whyNot(r *analysis.Result) string {
	switch {
	// A mere drift is tested, as strongly coloured noise drifts too.
	case r.Finding.Verdict == verdict.CannotAssess && slices.Contains([]verdict.Condition{verdict.NoVariation, verdict.Trend, verdict.Interpolated}, r.Finding.Condition):
		return r.Finding.Reason
	case len(r.Data.Series.Covariates) > 0:
		return "a series driven by covariates need not look like coloured noise, even if it is linear; leave them out to test it alone"
	}
	return ""
}

// mostTested bounds the time of a test, which has ample power long before.
const mostTested = 30_000

// shorten ends the rows after mostTested observed values, and says so.
func (test *Outcome) shorten(values []float64) {
	observed := 0
	for i, t := range test.Rows {
		if math.IsNaN(values[t]) {
			continue
		}
		if observed++; observed > mostTested {
			test.Rows = test.Rows[:i]
			test.Runs = slices.DeleteFunc(test.Runs, func(run data.Span) bool { return run.Start >= i })
			test.Runs[len(test.Runs)-1].End = i
			test.Notes = append(test.Notes, fmt.Sprintf("only the first %d values were tested; --from chooses a later part", mostTested))
			return
		}
	}
}

// strand returns every Delay-th row from the first observed one of each
// replicate, and the replicates' spans among those rows.
func strand(p *prepare.Data) (rows []int, runs []data.Span) {
	for _, run := range p.Series.Runs() {
		start, t := len(rows), run.Start
		for p.Delay > 1 && t < run.End && math.IsNaN(p.State[0].Values[t]) {
			t++
		}
		for ; t < run.End; t += max(1, p.Delay) {
			rows = append(rows, t)
		}
		runs = append(runs, data.Span{Start: start, End: len(rows)})
	}
	return rows, runs
}

func notesOn(p *prepare.Data) (notes []string) {
	if p.Omitted != "" {
		notes = append(notes, p.Omitted+", which was left out")
	}
	if p.Delay > 1 {
		notes = append(notes, fmt.Sprintf("one row in %d was tested, as that is the model's step", p.Delay))
	}
	if len(p.State) > 1 {
		notes = append(notes, "each column is tested on its own past, and the least p is multiplied by the number tested; links between columns are not tested")
	}
	if len(p.Series.Replicates) > 1 {
		notes = append(notes, "the replicates are taken to share one mean and one process; if they differ, that too can cause a rejection")
	}
	if p.Series.Births != nil {
		notes = append(notes, "the cases are tested alone, without the births")
	}
	return notes
}
