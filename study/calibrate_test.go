package main

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/study/population"
)

// The sample is none that the calibration was fitted to. If the engine drifts from the one that it was fitted for,
// this fails: go run ./study calibrate. Each rate is refused only if chance would give it under once in 200.
func TestTheShippedCalibrationHoldsOnAFreshSample(t *testing.T) {
	if testing.Short() {
		t.Skip("it fits hundreds of series")
	}
	const seed, members, longest = 20270101, 600, 400
	var all outcomes
	var local []bool
	type fitted struct {
		record
		verdict.Decision
	}
	err := work.InOrder(t.Context(), 0, members, func(ctx context.Context, i int) (*fitted, error) {
		m := population.Draw(seed, i)
		if m.Series.Len() > longest {
			return nil, nil
		}
		r, result, err := examine(ctx, calibration.Fitted, m)
		if err != nil || r.Inputs == nil {
			return nil, err
		}
		// Back from the grid's step to the row.
		r.Exponent = m.Exponent
		for k := range r.Percentiles {
			r.Percentiles[k] /= float64(result.Grid.Data.Delay)
		}
		return &fitted{r, result.Finding.Decision}, nil
	}, func(_ int, f *fitted) error {
		if f == nil {
			return nil
		}
		all = append(all, outcome{f.Decision, knownSystem{name: f.Family, chaotic: f.Chaotic}, design{}, f.record.Exponent})
		if p := f.Percentiles; p != nil {
			l := f.Local[0]
			local = append(local, l.Q10.Lower <= p[0] && p[0] <= l.Q10.Upper, l.Q90.Lower <= p[1] && p[1] <= l.Q90.Upper)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	chaos, others := all.classes()
	known := all.where(func(o outcome) bool { return !math.IsNaN(o.truth) })
	for name, c := range map[string]struct {
		of           int
		share, limit float64
	}{
		"false alarms":      {len(others), others.share(outcome.found), 0.01},
		"denied":            {len(chaos), chaos.share(outcome.cleared), 0.02},
		"not covered":       {len(known), 1 - known.share(outcome.covers), 0.05},
		"local not covered": {len(local), 1 - shareOf(local, func(hit bool) bool { return hit }), 0.1},
		"undecided":         {len(all), all.share(outcome.undecided), 0.55},
	} {
		count := math.Round(c.share * float64(c.of))
		if t.Logf("%s: %g of %d", name, count, c.of); c.of < 100 || (distuv.Binomial{N: float64(c.of), P: c.limit}).Survival(count-1) < 0.005 {
			t.Errorf("%s: %g of %d is more than a rate of %g would give", name, count, c.of, c.limit)
		}
	}
	for _, o := range all {
		if e := o.Exponent; (len(o.Flags) == 0 || !o.undecided()) && (o.found() != (e.Lower > 0) || o.cleared() != (e.Upper <= 0)) || (e.Estimate > 0) != (o.Support >= 0.5) {
			t.Errorf("%s is %v, with a support of %g and the interval %+v", o.name, o.Verdict, o.Support, e)
		}
	}
}

func TestASurveyResumesAndRemakesWhatIsDamagedOrStale(t *testing.T) {
	made, engine := 0, 0
	s := &study{runs: 4, seed: 1, cache: t.TempDir(), progress: io.Discard}
	survey := func(members []int, deliver func(int, record) error) (err error) {
		for _, i := range members {
			made, err = made+1, errors.Join(err, deliver(i, record{Rows: i + engine}))
		}
		return err
	}
	for _, step := range []struct {
		before func() error
		want   int
	}{
		{func() error { return nil }, 4 * perFile},
		{func() error { return nil }, 3 * probes},
		{func() error { return os.Truncate(filepath.Join(s.cache, "seed-1", "000100.gob"), 10) }, 3*probes + perFile},
		{func() error { engine++; return nil }, 3*probes + 4*perFile},
	} {
		made = 0
		before := step.before()
		all, err := s.cached(s.runs, survey)
		if err := errors.Join(before, err); err != nil || made != step.want || all[len(all)-1].Rows != len(all)-1+engine {
			t.Fatalf("made %d records, want %d; error %v", made, step.want, err)
		}
	}
}
