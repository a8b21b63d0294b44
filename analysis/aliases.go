package analysis

import (
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
)

type (
	Prepared  = prepare.Data
	Verdict   = verdict.Verdict
	Condition = verdict.Condition
	Rival     = model.Rival
	Noise     = model.Noise
)

const (
	CannotAssess = verdict.CannotAssess
	Inconclusive = verdict.Inconclusive
	NotChaotic   = verdict.NotChaotic
	Chaotic      = verdict.Chaotic
	Ordinary     = verdict.Ordinary
	Unusable     = verdict.Unusable
	NoVariation  = verdict.NoVariation
	TooFewPoints = verdict.TooFewPoints
	TooFewValues = verdict.TooFewValues
	StuckStretch = verdict.StuckStretch
	ExactCycle   = verdict.ExactCycle
	Trend        = verdict.Trend
	Season       = verdict.Season
	NoDependence = verdict.NoDependence
	NoiseInduced = verdict.NoiseInduced
	Interpolated = verdict.Interpolated
	Outlier      = verdict.Outlier
	Jumps        = verdict.Jumps
	NoDivergence = verdict.NoDivergence
	Shocks       = verdict.Shocks
	LoneEvent    = verdict.LoneEvent
	Wandering    = verdict.Wandering
)
