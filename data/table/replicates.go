package table

import (
	"fmt"
	"math"
	"slices"

	"lyapscope/data"
)

// Labels returns the columns that could tell replicates apart: those with
// several values, each on two rows or more on average, that sel does not use.
func (t *Table) Labels(sel Selection) (names []string) {
	used, _ := t.findAll(slices.Concat(sel.Columns, sel.Covariates))
	by, _ := t.find(sel.By)
	const most = 1000
	for _, c := range t.columns {
		if c.role != noRole || slices.Contains(used, c) || sel.By != "" && c == by {
			continue
		}
		seen := map[string]bool{}
		for row := 0; row < len(t.lines) && len(seen) <= most; row++ {
			seen[c.cell(row)] = true
		}
		if len(seen) > 1 && len(seen) <= min(most, len(t.lines)/2) {
			names = append(names, c.name)
		}
	}
	return names
}

// pooledGrids places each group in time, with its replicates end to end.
func (t *Table) pooledGrids(groups []group, p plan) ([]grid, error) {
	if p.replicate == nil {
		return t.grids(groups, p)
	}
	var runs []group
	counts := make([]int, len(groups))
	for i, g := range groups {
		own, err := t.split(g, p.replicate, "replicate", "--replicate")
		if err != nil {
			return nil, err
		}
		runs, counts[i] = append(runs, own...), len(own)
	}
	grids, err := t.grids(runs, p)
	if err != nil {
		return nil, err
	}
	pooled, room := make([]grid, len(groups)), MaxRows
	for i, n := range counts {
		if pooled[i], err = pool(runs[:n], grids[:n], room); err != nil {
			return nil, err
		}
		runs, grids, room = runs[n:], grids[n:], room-pooled[i].length()
	}
	return pooled, nil
}

// pool lays replicates end to end, in at most room rows. They share the
// shortest step, and a clock that starts with the earliest of them.
func pool(runs []group, grids []grid, room int) (grid, error) {
	finest, start := 0, math.Inf(1)
	for i, g := range grids {
		if len(g.rows) > 1 && (len(grids[finest].rows) == 1 || g.clock.Step < grids[finest].clock.Step) {
			finest = i
		}
		start = min(start, g.clock.Start)
	}
	all := grid{clock: grids[finest].clock}
	all.clock.Start = start
	row, step := 0, all.clock.Step
	var notes sharedNotes
	for i, g := range grids {
		stride, tick := 1.0, 0.0
		if step > 0 {
			tick = (g.clock.Start - start) / step
			if len(g.rows) > 1 {
				stride = g.clock.Step / step
			}
		}
		// Only a replicate of a few rows can hide its true step behind gaps.
		whole := math.Round(stride)
		if !(math.Abs(stride/whole-1) <= 0.02) || whole > 1 && (len(g.rows) > 3 || whole > 100) {
			return all, fmt.Errorf("%s has steps %.3g times as long as those of %s: bring the replicates to one step, or analyse them apart with --by",
				runs[i].title, stride, runs[finest].title)
		}
		if !(tick < 1<<53) {
			return all, fmt.Errorf("%s starts too long after the others: correct its times, or %s", runs[i].title, noTimeAdvice)
		}
		length := (g.length()-1)*int(whole) + 1
		if row+length > room {
			return all, fmt.Errorf("with the gaps, %w", errTooManyRows)
		}
		if whole > 1 {
			g.notes = append(g.notes, "kept the times between the rows as missing, to match the other replicates' step")
		}
		all.replicates = append(all.replicates, data.Replicate{Name: runs[i].name, Row: row, Tick: int(math.Round(tick))})
		all.rows = append(all.rows, g.rows...)
		for _, place := range g.places {
			all.places = append(all.places, int32(row)+place*int32(whole))
		}
		notes.add(runs[i].name, g.notes)
		row += length
	}
	all.notes = notes.list(len(runs))
	return all, nil
}

// sharedNotes gathers the replicates' notes, so that each is said once.
type sharedNotes struct {
	order  []string
	owners map[string][]string
}

func (s *sharedNotes) add(replicate string, notes []string) {
	if s.owners == nil {
		s.owners = map[string][]string{}
	}
	for _, note := range notes {
		if s.owners[note] == nil {
			s.order = append(s.order, note)
		}
		s.owners[note] = append(s.owners[note], replicate)
	}
}

func (s *sharedNotes) list(replicates int) (notes []string) {
	const shown = 5
	for _, note := range s.order[:min(shown, len(s.order))] {
		if owners := s.owners[note]; len(owners) < replicates {
			note = "in replicate " + data.List(owners) + ", " + note
		}
		notes = append(notes, note)
	}
	if len(s.order) > shown {
		notes = append(notes, "left out "+data.Count(len(s.order)-shown, "more note")+" on single replicates; --by shows each one's")
	}
	return notes
}
