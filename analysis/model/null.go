package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/work"
)

// Neutral is the exponent, per step of the grid, that counts as zero: errors take
// 230 steps to double. It is half the least among 38 of Gilpin's (2021) flows at 20 steps a period.
const Neutral = 0.003

// NullFamily explains a series without chaos. Its models are scored as the others
// are, and stand in for them in a share of the draws. They have no Jacobians of
// their own along the data, so local exponents stay those of the rivals.
type NullFamily func(ctx context.Context, e Evidence) []Null

// Evidence is what a NullFamily starts from.
type Evidence struct {
	// Scales are those with a grid, and Leader the best rival.
	Scales []*Scale
	Leader Rival
	// Score is the least among the rivals.
	Score float64
	Seed  work.Seed
}

// NullKind is a kind of explanation that is not a fitted map.
type NullKind int

// The kinds. Unresolved alone is chaotic: it is chaos that so few points cannot show.
const (
	FixedCycle NullKind = iota
	Tones
	JitteredCycle
	TransformedNoise
	UnevenNoise
	Unresolved
)

var nullNames = []string{"cycle", "tones", "jittered_cycle", "transformed_noise", "uneven_noise", "unresolved_chaos"}

// MarshalText writes the kind's name.
func (k NullKind) MarshalText() ([]byte, error) { return []byte(nullNames[k]), nil }

// UnmarshalText reads a kind's name.
func (k *NullKind) UnmarshalText(text []byte) error {
	if *k = NullKind(slices.Index(nullNames, string(text))); *k < 0 {
		return fmt.Errorf("%.40q is not one of %v", text, nullNames)
	}
	return nil
}

// Null is one explanation.
type Null struct {
	Kind NullKind `json:"kind"`
	// Period is that of a cycle or of the strongest tone, in rows.
	Period float64 `json:"period,omitempty"`
	// Weight is its share of the evidence, by its Score.
	Weight float64 `json:"weight"`
	Score  float64 `json:"-"`
	// Draw returns its exponent per row, given a draw from the rivals.
	Draw func(rivals float64, rng *rand.Rand) float64 `json:"-"`
}

func (n Null) String() string {
	period := fmt.Sprintf("%.3g", n.Period)
	return []string{"a cycle of period " + period, "a sum of a few tones (the strongest of period " + period + ")",
		"a cycle of about " + period + " rows with random lengths and heights", "linear noise seen through a monotone transform",
		"linear noise with heavy tails or changing variance", "chaos that so few points cannot show"}[n.Kind]
}

// WeighNulls keeps the best of each kind, if it carries weight against the rivals'
// score, and ranks them. The rest of the weight is the rivals'.
func WeighNulls(all []Null, score float64) (nulls []Null) {
	all = slices.DeleteFunc(all, func(n Null) bool { return math.IsNaN(n.Score) })
	slices.SortStableFunc(all, func(a, b Null) int { return cmp.Compare(a.Score, b.Score) })
	if len(all) == 0 {
		return nil
	}
	score += Optimism
	best := min(score, all[0].Score)
	total := odds(score, best)
	for _, n := range all {
		if n.Weight = odds(n.Score, best); n.Weight > leastWeight && !slices.ContainsFunc(nulls, func(m Null) bool { return m.Kind == n.Kind }) {
			nulls, total = append(nulls, n), total+n.Weight
		}
	}
	for i := range nulls {
		nulls[i].Weight /= total
	}
	return nulls
}

// UnresolvedChaos gives the chance that a series which no model predicts well is
// chaotic all the same: a map of a few dimensions passes for white noise until there are
// points enough to see its shape. The curve was set on simulated maps; go run ./study detect checks it.
func UnresolvedChaos(steps, explained, stepRows float64) Null {
	const atFewest, fewest, decay, fastest = 0.4, 24, 21, 0.7
	unpredicted := min(max((0.5-explained)/0.45, 0), 1)
	return Null{Kind: Unresolved, Weight: atFewest * math.Exp(min(0, (fewest-steps)/decay)) * unpredicted * unpredicted,
		Draw: func(_ float64, rng *rand.Rand) float64 { return fastest * rng.Float64() / stepRows }}
}
