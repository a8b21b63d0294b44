package model

import (
	"math/rand/v2"
	"sync"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

// Neutral is the exponent, per step of the grid, that counts as zero: errors take
// 230 steps to double. It is half the least among 38 of Gilpin's (2021) flows at 20 steps a period.
const Neutral = 0.003

// NullKind is a kind of explanation that is not a fitted map.
type NullKind int

// The kinds. Unresolved, chaos that so few points cannot show, is found only in runs saved in format 2.
const (
	FixedCycle NullKind = iota
	Tones
	JitteredCycle
	TransformedNoise
	UnevenNoise
	Unresolved
	Forced
	Events
)

var nullNames = []string{"cycle", "tones", "jittered_cycle", "transformed_noise", "uneven_noise", "unresolved_chaos", "forcing", "random_events"}

// MarshalText writes the kind's name.
func (k NullKind) MarshalText() ([]byte, error) { return []byte(nullNames[k]), nil }

// UnmarshalText reads a kind's name.
func (k *NullKind) UnmarshalText(text []byte) error { return data.ParseName(k, nullNames, text) }

// Null explains a series otherwise than by a map of its own past, and nearly always without chaos.
// It has no Jacobians that compare with the rivals', and so no local exponents.
type Null struct {
	Kind NullKind `json:"kind"`
	// Period is that of a cycle or of the strongest tone, in rows.
	Period float64 `json:"period,omitempty"`
	// Weight is its share of the evidence, by its Score.
	Weight float64 `json:"weight"`
	Score  float64 `json:"-"`
	// Aperiodic is the share of the variance that a cycle leaves.
	Aperiodic float64 `json:"-"`
	// Ahead is nil unless it is a map that has had a Trial.
	Ahead Errors `json:"-"`
	// Draw returns its exponent per row, under the errors of its fit. It is nil for a cycle, which has no map.
	Draw func(*rand.Rand) float64 `json:"-"`
}

// In describes it in the time of a series.
func (n Null) In(p *prepare.Data) string {
	period := p.Span(n.Period)
	return []string{"a cycle of period " + period, "a sum of a few tones (the strongest of period " + period + ")",
		"a cycle of about " + period + " with random lengths and heights", "linear noise seen through a monotone transform",
		"linear noise with heavy tails or changing variance", "chaos that so few points cannot show",
		"a model forced by a tone of period " + period, "one shape at random times, about " + period + " apart"}[n.Kind]
}

// Explanation enters a model that was fitted on other terms than the rivals', so that only its global exponent compares with theirs.
func Explanation(kind NullKind, m Model, score float64) Null {
	path := sync.OnceValue(func() *embed.Path { return Path(m) })
	sampling := sync.OnceValue(func() func(*rand.Rand) float64 { return interval.ExponentError(path()) })
	return Null{Kind: kind, Score: score, Draw: func(rng *rand.Rand) float64 {
		return (lyapunov.Global(m.Draw(path(), rng, 1)) + sampling()(rng)) / float64(m.Design().Delay)
	}}
}

// Left returns the share of the evidence that weighed explanations leave to the rivals.
func Left(nulls []Null) float64 {
	left := 1.0
	for _, n := range nulls {
		left -= n.Weight
	}
	return max(0, left)
}

// Outweigh reports whether weighed explanations hold more of the evidence than the rivals do.
func Outweigh(nulls []Null) bool { return Left(nulls) < 0.5 }
