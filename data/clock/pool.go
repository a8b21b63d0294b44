package clock

import (
	"fmt"
	"math"

	"lyapscope/data"
)

// Pool lays replicates end to end, in at most room rows. They share the
// shortest step, and a clock that starts with the earliest of them.
func Pool(grids []Grid, room int) (Grid, error) {
	finest, start := 0, math.Inf(1)
	for i, g := range grids {
		if len(g.Rows) > 1 && (len(grids[finest].Rows) == 1 || g.Clock.Step < grids[finest].Clock.Step) {
			finest = i
		}
		start = min(start, g.Clock.Start)
	}
	all := Grid{Clock: grids[finest].Clock}
	all.Clock.Start = start
	row, step := 0, all.Clock.Step
	var notes []string
	owners := map[string][]string{}
	for _, g := range grids {
		stride, tick := 1.0, 0.0
		if step > 0 {
			tick = (g.Clock.Start - start) / step
			if len(g.Rows) > 1 {
				stride = g.Clock.Step / step
			}
		}
		// Only a replicate of a few rows can hide its true step behind gaps.
		whole := math.Round(stride)
		if !(math.Abs(stride/whole-1) <= 0.02) || whole > 1 && (len(g.Rows) > 3 || whole > 100) {
			return all, data.ByFlag.Errorf("%s has steps %.3g times as long as those of %s: bring the replicates to one step, or analyse them apart with --by",
				g.Title, stride, grids[finest].Title)
		}
		if !(tick < 1<<53) {
			return all, data.TimeFlag.Errorf("%s starts too long after the others: correct its times, or %s", g.Title, NoTimeAdvice)
		}
		length := (g.Len()-1)*int(whole) + 1
		if row+length > room {
			return all, fmt.Errorf("with the gaps, %w", data.ErrTooManyRows)
		}
		if whole > 1 {
			g.Notes = append(g.Notes, "kept the times between the rows as missing, to match the other replicates' step")
		}
		all.Replicates = append(all.Replicates, data.Replicate{Name: g.Name, Row: row, Tick: int(math.Round(tick))})
		all.Rows, all.Weights = append(all.Rows, g.Rows...), append(all.Weights, g.Weights...)
		for _, place := range g.Places {
			all.Places = append(all.Places, int32(row)+place*int32(whole))
		}
		for _, note := range g.Notes {
			if owners[note] == nil {
				notes = append(notes, note)
			}
			owners[note] = append(owners[note], g.Name)
		}
		row += length
	}
	all.Notes = sharedNotes(notes, owners, len(grids))
	return all, nil
}

// sharedNotes says each distinct note once, and names its replicates unless all have it.
func sharedNotes(distinct []string, owners map[string][]string, replicates int) (notes []string) {
	const shown = 5
	for _, note := range distinct[:min(shown, len(distinct))] {
		if len(owners[note]) < replicates {
			note = "in replicate " + data.List(owners[note]) + ", " + note
		}
		notes = append(notes, note)
	}
	if len(distinct) > shown {
		notes = append(notes, "left out "+data.Count(len(distinct)-shown, "more note")+" on single replicates; --by shows each one's")
	}
	return notes
}
