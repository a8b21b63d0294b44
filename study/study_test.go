package main

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/check/smap"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
	"lyapscope/study/population"
)

func TestTangentEquationsBearOutEveryLabel(t *testing.T) {
	known := map[string]float64{"Hénon 1.4": 0.419, "Lorenz, every 0.2": 0.2 * 0.906, "AR(1) 0.7": math.Log(0.7),
		"AR(2) 1.1, −0.6": math.Log(0.6) / 2, "random walk": 0}
	for _, s := range slices.Concat(noisyMaps(), mixedSystems(), published(), populations(), irregularSystems(), shaken(0)) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			got, err := s.exponent(t.Context())
			if want, ok := known[s.name]; err != nil || ok && math.Abs(got-want) > 0.005 {
				t.Errorf("exponent %g, error %v", got, err)
			}
		})
	}
}

func TestCalibrationWeighsBothClassesEqually(t *testing.T) {
	one := func(chaotic bool, support float64) outcome {
		return outcome{Decision: verdict.Decision{Support: support}, knownSystem: knownSystem{chaotic: chaotic}}
	}
	s := &study{}
	s.calibration(outcomes{one(true, 0.8), one(false, 0.8), one(false, 0), one(false, 0), one(false, math.NaN())})
	// The squared errors average 0.04 with chaos, and (0.64 + 0.25)/4 without.
	if text := s.text.String(); !strings.Contains(text, "| 0.75–0.9 | 2 | 80.0% | 80.0% |") || !strings.Contains(text, "0.131") {
		t.Errorf("got %s", text)
	}
}

func TestDetectAndNullTablesAreFilled(t *testing.T) {
	s := &study{runs: 1, seed: 1}
	all, err := s.verdicts(t.Context(), published()[7:8], []int{25}, []float64{0.1})
	s.againstPublished(all)
	err = errors.Join(err, s.nulls(t.Context(), irregularSystems(), []design{{40, 0.05}}))
	if text := s.text.String(); err != nil || !strings.Contains(text, "| **Pooled** | 7 |") || strings.Contains(text, "NaN") {
		t.Errorf("got %s, error %v", text, err)
	}
}

func TestCoverTableScoresAnAutoregression(t *testing.T) {
	s := &study{runs: 3, seed: 1}
	if _, err := s.coverTable(t.Context(), "Linear", []knownSystem{regular("half", system.AR(0.5))}, design{100, 0}); err != nil {
		t.Fatal(err)
	}
	if text := s.text.String(); !strings.Contains(text, "| half | 100 | 0% | -0.693 |") || strings.Contains(text, "NaN") {
		t.Errorf("got %s", text)
	}
}

func TestTheSMapQuotesTheRateThatIsMeasured(t *testing.T) {
	quoted := smap.Rates[0]
	got, _, err := (&study{runs: 5, seed: 1}).smapRate(t.Context(), nullSystems(), quoted.Points)
	if err != nil || math.Abs(got.All-quoted.All) > 0.01 || math.Abs(got.Worst-quoted.Worst) > 0.06 {
		t.Errorf("measured %v, but %v is quoted; error %v", got, quoted, err)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range [][]string{nil, {"other"}, {"cover", "-runs", "0"}, {"detect", "more"}} {
		if _, err := conduct(t.Context(), args); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

func TestFlowsBearOutTheirLabelsAndResolveTheirOscillations(t *testing.T) {
	const rows = 2000
	for _, s := range flows() {
		truth, err := s.exponent(t.Context())
		if err != nil {
			t.Error(err)
			continue
		}
		x, err := s.observe(t.Context(), design{rows, 0}, work.Seed(1).Stream())
		peaks := 0.0
		for i := 2; i < len(x); i++ {
			if x[i-2] < x[i-1] && x[i-1] > x[i] {
				peaks++
			}
		}
		if period := rows / peaks; err != nil || period < 15 || period > 27 || !s.chaotic && math.Abs(truth) > 1e-3 {
			t.Errorf("%s: %.1f rows from peak to peak, exponent %g, error %v", s.name, period, truth, err)
		}
	}
}

func TestFlowAndCountTablesAreFilled(t *testing.T) {
	s, all := &study{runs: 1, seed: 1}, flows()
	err := errors.Join(s.flows(t.Context(), []knownSystem{all[8], all[11]}, []view{{design{100, 0.05}, 1, 3, true}}),
		s.counts(t.Context(), populations()[:1], censuses[2:3]))
	text := s.text.String()
	if err != nil || strings.Count(text, "| 1 column, n = 100, 5% noise | 1 |") != 2 || !strings.Contains(text, "| Ricker 3 | 100 | 30 | 0.2 |") || strings.Contains(text, "NaN") {
		t.Errorf("got %s, error %v", text, err)
	}
}

func TestLeavingOutAPartTakesItsSayAway(t *testing.T) {
	tried := 0
	for i := range 40 {
		m, whole := population.Draw(3, i), analysis.Engine{Calibration: calibration.Fitted}
		if m.Series.Len() > 300 || m.Series.Births != nil {
			continue
		}
		r, err := whole.Run(t.Context(), m.Series, m.Settings, nil)
		if err != nil || r.Finding.Calibration == nil {
			continue
		}
		for _, p := range parts {
			if engine, settings := whole, m.Settings; p.sways(r, m) {
				p.leaveOut(&engine, &settings)
				other, err := engine.Run(t.Context(), m.Series, settings, nil)
				// The bases still bring their own iterated forecasts.
				if tried++; err != nil || !engine.OneStep && p.sways(other, m) {
					t.Errorf("member %d still has %s; error %v", i, p.name, err)
				}
			}
		}
	}
	if tried < 10 {
		t.Errorf("only %d parts had a say", tried)
	}
}
