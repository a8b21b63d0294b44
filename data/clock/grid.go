package clock

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"lyapscope/data"
)

// Grid places one group's rows on an even clock.
type Grid struct {
	// Name is the group's, and Title names it in an error.
	Name, Title string
	// Rows are the table's rows in time order, and Places their rows in the series.
	Rows, Places []int32
	// Weights, unless nil, multiply the values of Rows in a sum.
	Weights    []float64
	Clock      data.Clock
	Notes      []string
	Replicates []data.Replicate
}

// Len is the number of rows in the series, gaps included.
func (g Grid) Len() int { return int(g.Places[len(g.Places)-1]) + 1 }

// Absent counts the places that have no row.
func (g Grid) Absent() int {
	absent := 0
	for i := 1; i < len(g.Places); i++ {
		absent += max(int(g.Places[i]-g.Places[i-1])-1, 0)
	}
	return absent
}

// MaxLen bounds the series that so many rows may make, so that a mistyped time
// cannot turn a short series into a vast, empty one.
func MaxLen(rows int) float64 { return float64(min(10*rows+100, data.MaxRows)) }

// Gather puts a column's values in their places. Of several in one place, a
// mean ignores those that are missing, and a sum is missing if any is.
func (g Grid) Gather(values []float64, sum bool) []float64 {
	out, counts := slices.Repeat([]float64{math.NaN()}, g.Len()), sum && g.Weights != nil && data.Whole(values)
	for k := 0; k < len(g.Rows); {
		place, total, n := g.Places[k], 0.0, 0.0
		for ; k < len(g.Rows) && g.Places[k] == place; k++ {
			if x := values[g.Rows[k]]; sum || !math.IsNaN(x) {
				total, n = total+x, n+1
			}
		}
		if !sum {
			total /= n
		} else if g.Weights != nil {
			total *= g.Weights[k-1]
		}
		if counts {
			total = math.Round(total)
		}
		if !math.IsInf(total, 0) {
			out[place] = total
		}
	}
	return out
}

// Place sorts rows by time and finds their step. Repeated or uneven times are an error.
func (r Reading) Place(rows []int32) (Grid, error) {
	g, err := r.Sort(rows)
	if err != nil {
		return g, err
	}
	pair := func(i int) string {
		a, b, lines := int(g.Rows[i-1]), int(g.Rows[i]), r.columns[0].Lines
		return fmt.Sprintf("lines %d and %d (%s %s and %s)", lines[a], lines[b], r.columns, data.Quote(r.columns.text(a)), data.Quote(r.columns.text(b)))
	}
	times := r.At(g.Rows)
	for i := 1; i < len(times); i++ {
		if times[i] == times[i-1] {
			return g, data.ByFlag.Errorf("%s have the same time: use --by if the file holds several series or --replicate if it holds runs of one system, %s, name the clock with --time, or %s", pair(i), r.binAdvice(times), NoTimeAdvice)
		}
	}
	if times, r.Calendar = r.inOwnCalendar(times); r.Calendar == data.Weekdays {
		g.Notes = append(g.Notes, "no weekend has a row, so Monday follows Friday, as in a market; if the system runs on, --bin day keeps weekends as gaps")
	}
	step := typicalStep(times)
	beat := BeatOf(times, step)
	for i, place := range beat.Places {
		if !(place < MaxLen(len(rows))) {
			return g, data.TimeFlag.Errorf("%s are so far apart that the series would be nearly all gaps: correct the time, or %s", pair(i), NoTimeAdvice)
		}
		g.Places[i] = int32(place)
	}
	if len(times) > 1 {
		step = r.roundStep(beat)
	}
	worst, bad := beat.Stray(step)
	if bad > 0 {
		return g, data.BinFlag.Errorf("the times are uneven at %s: %s, or %s", pair(bad), r.binAdvice(times), NoTimeAdvice)
	}
	g.Clock = r.Clock(times[0], step)
	if worst > 0.01 {
		g.Notes = append(g.Notes, fmt.Sprintf("took the times as even; they are within %.0f%% of a step of a steady beat", 100*worst))
	}
	if g.Absent() > 0 {
		first := sort.Search(len(g.Places), func(i int) bool { return int(g.Places[i]) > i })
		g.Notes = append(g.Notes, fmt.Sprintf("kept %s as missing, the first at %s", data.Count(g.Absent(), "absent time"), g.Clock.Label(first)))
	}
	return g, nil
}
