package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"lyapscope/data/system"
)

func TestTangentEquationsBearOutEveryLabel(t *testing.T) {
	known := map[string]float64{"Hénon 1.4": 0.419, "Lorenz, every 0.2": 0.2 * 0.906, "AR(1) 0.7": math.Log(0.7),
		"AR(2) 1.1, −0.6": math.Log(0.6) / 2, "random walk": 0}
	for _, s := range slices.Concat(noisyMaps(), mixedSystems(), published()) {
		got, err := s.exponent(t.Context())
		if want, ok := known[s.name]; err != nil || ok && math.Abs(got-want) > 0.005 {
			t.Errorf("%s: exponent %g, error %v", s.name, got, err)
		}
	}
}

func TestThresholdAllowsTheStatedFalseAlarms(t *testing.T) {
	all := trials{{chaotic: true, support: 1}}
	for i := range 1000 {
		all = append(all, trial{support: float64(i) / 1000})
	}
	if got := all.where(notChaotic).percent(func(t trial) bool { return t.support > all.threshold() }); got != 2.7 {
		t.Errorf("%g%% false alarms", got)
	}
}

func TestCoverTableScoresAnAutoregression(t *testing.T) {
	s := &study{runs: 3, seed: 1}
	if err := s.coverTable(t.Context(), "Linear", []knownSystem{regular("half", system.AR(0.5))}, design{100, 0}); err != nil {
		t.Fatal(err)
	}
	if text := s.text.String(); !strings.Contains(text, "| half | 100 | 0% | -0.693 |") || strings.Contains(text, "NaN") {
		t.Errorf("got %s", text)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range [][]string{nil, {"other"}, {"cover", "-runs", "0"}, {"detect", "more"}} {
		if _, err := conduct(t.Context(), args); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}
