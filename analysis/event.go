package analysis

import (
	"lyapscope/analysis/prepare"
)

// Event reports a step of an analysis. What it points to is never changed
// afterwards, so another goroutine may keep it.
type Event interface{ applyTo(*Result) }

// Apply brings r up to date. The events of a run, applied in order to an empty
// Result, build the Result that Run returns.
func (r *Result) Apply(e Event) { e.applyTo(r) }

// Started carries the prepared series. It comes first, and again if another
// scale wins than the one shown so far.
type Started struct {
	Settings Settings
	Data     *prepare.Data
}

// Searched carries the grid after one more candidate was fitted.
type Searched struct{ Grid Grid }

// Selected carries the winning model.
type Selected struct{ Best *Fit }

// Sampled carries the likelihood set after more members were found.
type Sampled struct{ Set *LikelihoodSet }

// Finished carries the outcome. It comes last, but for the Sampled events of Settings.AlsoSet.
type Finished struct{ Finding *Finding }

func (e Started) applyTo(r *Result)  { *r = Result{Settings: e.Settings, Data: e.Data} }
func (e Searched) applyTo(r *Result) { r.Grid = e.Grid }
func (e Selected) applyTo(r *Result) { r.Best = e.Best }
func (e Sampled) applyTo(r *Result)  { r.Set = e.Set }
func (e Finished) applyTo(r *Result) { r.Finding = e.Finding }

// Stage is the part of an analysis that is under way.
type Stage int

// The stages, in order.
const (
	Preparing Stage = iota
	Fitting
	Sampling
	Done
)

func (s Stage) String() string { return [...]string{"preparing", "fitting", "sampling", "done"}[s] }

// Progress returns the stage under way and the share of it that is done.
func (r *Result) Progress() (Stage, float64) {
	switch {
	case r.Finding != nil:
		return Done, 1
	case r.Set != nil:
		return Sampling, float64(len(r.Set.Members)) / float64(r.Set.Size)
	case r.Best != nil:
		return Sampling, 0
	case r.Data != nil:
		return Fitting, float64(len(r.Grid.Candidates)) / float64(max(1, r.Grid.Planned))
	}
	return Preparing, 0
}
