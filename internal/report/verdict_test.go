package report

import (
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
)

func TestFlagsAreAllToldAndOutweighALeaning(t *testing.T) {
	f := &analysis.Finding{Decision: verdict.Decision{Verdict: verdict.Inconclusive, Support: 0.12, Reason: "it drifts"}}
	r := &analysis.Result{Data: &prepare.Data{}, Finding: f}
	if got := Summary(r); !strings.Contains(got, "likely not chaotic (88%)") {
		t.Errorf("got %s", got)
	}
	f.Flags = []verdict.Flag{{Name: verdict.Trend, Message: f.Reason}, {Name: verdict.Outlier, Message: "x is wild"}}
	if got := Summary(r); !strings.Contains(got, "INCONCLUSIVE") || !strings.Contains(got, "It drifts.") || !strings.Contains(got, "Also, x is wild.") {
		t.Errorf("got %s", got)
	}
	if f.Reason = "paths converge"; len(Reasons(f)) != 3 {
		t.Errorf("a first flag that is not the reason is lost from %q", Reasons(f))
	}
}

func TestRivalsAndExplanationsShareTheWeight(t *testing.T) {
	rival := model.Rival{Scale: &model.Scale{Data: &prepare.Data{Delay: 1}}, Weight: 0.25}
	f := &analysis.Finding{Nulls: []model.Null{{Kind: model.FixedCycle, Period: 9.6, Weight: 0.6}},
		Calibration: &analysis.Calibration{Rivals: []model.Rival{rival, rival, rival, rival}}}
	got := strings.Join(strings.Fields(Rivals(&analysis.Result{Data: &prepare.Data{}, Finding: f}, 3)), " ")
	if !strings.Contains(got, "cycle, period 9.6 rows 60% the mean 10% 0 auto ignored 3 others 30%") {
		t.Errorf("got %s", got)
	}
}
