// Package pane draws an analysis, whole or under way. Each pane is a pure
// function of a Scene and a size.
package pane

import (
	"lyapscope/analysis"
	"lyapscope/analysis/check/effects"
	"lyapscope/internal/check"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Scene is everything that a pane may show. Its Result has Data.
type Scene struct {
	Result *analysis.Result
	// Fit is the model on show: the best, or a candidate under inspection. It
	// is nil until there is one.
	Fit *analysis.Fit
	// Horizon is an index into the settings' horizons.
	Horizon int
	// Cursor is the cell of the grid that is pointed at, if Pointing.
	Cursor   Cell
	Pointing bool
	// Effect is the one that is pointed at in the matrix of effects.
	Effect effects.Effect
	// Ranking, if not nil, is kept for Fit and Horizon.
	Ranking *Ranking
	// Timeline is zero in a pane that is not linked to the time cursor.
	Timeline Timeline
	// Stopped says that the run was cancelled, so no more will come.
	Stopped bool
	// Running says that more is on its way.
	Running bool
}

// Drawing is a pane's body, of the size asked for, and the text for its frame.
type Drawing struct {
	Body            string
	Caption, Legend []string
}

// narrow is the width below which a pane has one plot, and little text in its frame.
const narrow = 36

// Func draws a pane in w×h cells.
type Func func(s Scene, w, h int) Drawing

// Message is a pane with only a remark in its middle.
func Message(text string, w, h int) Drawing {
	return Drawing{Body: layout.Message(text, style.Muted, w, h)}
}

// noFit explains why there is no model to draw.
func (s Scene) noFit(w, h int) Drawing {
	switch {
	case s.Result.Finding != nil:
		return Message("No model could be fitted.", w, h)
	case s.Stopped:
		return Message("Stopped before a model was chosen.", w, h)
	}
	return Message("Waiting for the best model…", w, h)
}

// HasLocal reports whether the model on show has local exponents to show. A candidate under inspection always has its own.
func (s Scene) HasLocal() bool {
	return s.Fit != nil && s.Fit.Lags > 0 && (s.Fit != s.Result.Best || s.Result.HasLocal())
}

func (s Scene) local() analysis.Local { return s.Fit.Local[s.Horizon] }

// horizon is that of the local exponents, in the user's time.
func (s Scene) horizon() string { return report.Duration(s.Result.Data, s.local().Horizon) }

var entry, named = report.Entry, report.Named

// Check draws a pane of a cross-check.
func Check(doc *report.Doc, p check.Pane, w, h int) Drawing {
	body, frame, found := doc.Draw(p.Shows, w, h)
	if !found {
		return Message(p.Empty, w, h)
	}
	return Drawing{Body: body, Caption: frame.Caption, Legend: frame.Legend}
}
