package main

import (
	"fmt"
	"math"
	"strings"

	"lyapscope/analysis/verdict"
)

// outcome is a decision about a series from a named system, beside its true exponent.
type outcome struct {
	verdict.Decision
	name  string
	truth float64
}

func (o outcome) covers() bool { return o.Exponent.Lower <= o.truth && o.truth <= o.Exponent.Upper }

func (o outcome) close() bool { return math.Abs(o.Exponent.Estimate/o.truth-1) <= 0.25 }

// gross is an estimate that is off by twofold, with the truth outside its interval.
func (o outcome) gross() bool {
	ratio := o.Exponent.Estimate / o.truth
	return !o.covers() && !(0.5 <= ratio && ratio <= 2)
}

func (o outcome) found() bool { return o.Verdict == verdict.Chaotic }

func (o outcome) cleared() bool { return o.Verdict == verdict.NotChaotic }

func (o outcome) undecided() bool { return !o.found() && !o.cleared() }

type outcomes []outcome

// shares gives a cell of a table for each test: the share of outcomes that pass it.
func (all outcomes) shares(tests ...func(outcome) bool) string {
	var cells []string
	for _, test := range tests {
		passed := 0.0
		for _, o := range all {
			if test(o) {
				passed++
			}
		}
		cells = append(cells, fmt.Sprintf("%.2f", passed/float64(len(all))))
	}
	return strings.Join(cells, " | ")
}
