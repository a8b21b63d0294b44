package analysis

import (
	"lyapscope/analysis/embed"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/selection"
)

// The grid that a search starts with, and how far it may widen.
const (
	firstLags, widestLags   = 5, 12
	firstUnits, widestUnits = 4, 16
)

// spans resolves the settings' ranges for a source.
func spans(s Settings, source *embed.Source) (lags, units selection.Span) {
	lags = selection.Span{Min: 1, Max: 1, Limit: 1}
	if len(source.State) == 1 && source.Stock() == nil {
		// Every lag costs all candidates a row at each gap, so a short or broken
		// series starts with fewer.
		lags.Max, lags.Limit = firstLags, widestLags
		for rows := len(source.Times(1)); lags.Max > 2 && 10*len(source.Times(lags.Max)) < 9*rows; {
			lags.Max--
		}
		if 2*len(source.Times(2)) < len(source.Times(1)) {
			lags.Max = 1
		}
	}
	return s.Lags.or(lags), s.Units.or(selection.Span{Max: firstUnits, Limit: widestUnits})
}

func (r Range) or(chosen selection.Span) selection.Span {
	if r.Given {
		return selection.Span{Min: r.Min, Max: r.Max, Limit: r.Max}
	}
	return chosen
}

// grid returns a snapshot of a search. It reuses the exponents of the one
// before, unless the rows have changed since.
func (p *Prepared) grid(t *selection.Table, before Grid) Grid {
	g := Grid{
		Lags:    Range{t.Lags.Min, t.Lags.Max, true},
		Units:   Range{t.Units.Min, t.Units.Max, true},
		Rows:    len(t.Design.Starts),
		Planned: t.Planned,
	}
	known := map[selection.Cell]Candidate{}
	if before.Lags == g.Lags {
		for _, c := range before.Candidates {
			known[selection.Cell{Lags: c.Lags, Units: c.Units}] = c
		}
	}
	for _, cell := range t.Cells() {
		c, ok := known[cell]
		if !ok {
			m := t.Models[cell]
			c = Candidate{cell.Lags, cell.Units, m.GCV(), lyapunov.Global(t.Design.Path(m.Nets())) / p.StepTime, m}
		}
		g.Candidates = append(g.Candidates, c)
	}
	return g
}
