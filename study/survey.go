package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/internal/report"
	"lyapscope/study/population"
	"lyapscope/study/train"
)

// record is what the engine made of one member of the population. Nothing in it depends on the calibration.
type record struct {
	train.Example
	Kind    population.Kind
	Stratum population.Stratum
	Rows    int
	// Error is the observation noise, as a share of the SD.
	Error            float64
	Narrowed, Births bool
	// Flagged is what the flags do to a verdict. Unfitted is the verdict on a series that got no model, and so has no Inputs.
	Flagged  verdict.Effect
	Unfitted verdict.Verdict
}

// examine runs the engine on a member.
func examine(ctx context.Context, f *calibration.Function, m population.Member) (record, *analysis.Result, error) {
	r, err := analysis.Engine{Calibration: f}.Run(ctx, m.Series, m.Settings, nil)
	if err != nil {
		return record{}, nil, fmt.Errorf("%s, seed %d: %w", m.Family, m.Settings.Seed, err)
	}
	out := record{Example: train.Example{Family: m.Family, Chaotic: m.Chaotic, Exponent: math.NaN()}, Kind: m.Kind, Stratum: m.Stratum, Rows: m.Series.Len(), Error: m.Error,
		Narrowed: m.Settings.Lags.Given || m.Settings.Units.Given, Births: m.Series.Births != nil}
	if r.Finding.Calibration == nil {
		out.Unfitted = r.Finding.Verdict
		return out, r, nil
	}
	step := float64(r.Grid.Data.Delay)
	out.Evidence, out.Exponent, out.Flagged = r.Finding.Calibration.Evidence, m.Exponent*step, r.Finding.Gravest()
	if !m.Settings.NoLocal && r.HasLocal() && r.Best.Local[0].Count > 0 {
		if s, seen := m.Local(ctx, r.Data.Scales, r.Settings.Horizons[0]*r.Data.Delay); seen {
			out.Percentiles = []float64{s.Q10 * step, s.Q90 * step}
		}
	}
	if m.Chaotic && out.Further != nil {
		if further, known := m.Further(ctx, r.Settings.Season > 0); known {
			out.Spectrum = report.List(further, func(x float64) float64 { return max(x*step, -calibration.Fastest) })
		}
	}
	return out, r, nil
}

// survey returns a record for each of so many hundred members of the population.
func (s *study) survey(ctx context.Context, hundreds int) ([]record, error) {
	return s.cached(hundreds, func(members []int, deliver func(int, record) error) error {
		return work.InOrder(ctx, 0, len(members), func(ctx context.Context, i int) (record, error) {
			m := population.Draw(work.Seed(s.seed), members[i])
			m.Settings.Jobs = 1
			r, _, err := examine(ctx, calibration.Blank(), m)
			return r, err
		}, func(i int, r record) error { return deliver(members[i], r) })
	})
}

// A file of the cache has so many records. A few of the first three files' are always made afresh and set against
// the cached ones, so that a change to the engine or the population nearly always empties the cache.
const perFile, probes = 100, 8

// page is a file of the cache. It names its inputs, so that it still serves when one is dropped.
type page struct {
	Inputs  []string
	Records []record
}

func inputNames() []string {
	return report.List(calibration.Inputs, func(in calibration.Input) string { return in.Name })
}

// readPage returns a file's records with today's inputs. It returns none if the file is missing, is cut short, or lacks one.
func readPage(name string) []record {
	var p page
	if text, err := os.ReadFile(name); err != nil || gob.NewDecoder(bytes.NewReader(text)).Decode(&p) != nil {
		return nil
	}
	places := report.List(inputNames(), func(name string) int { return slices.Index(p.Inputs, name) })
	if slices.Contains(places, -1) {
		return nil
	}
	for i, r := range p.Records {
		if r.Inputs != nil {
			p.Records[i].Inputs = report.List(places, func(at int) float64 { return r.Inputs[at] })
		}
	}
	return p.Records
}

// cached takes from the cache what is there, and has examineAll make the rest, in order.
func (s *study) cached(hundreds int, examineAll func(members []int, deliver func(i int, r record) error) error) ([]record, error) {
	folder, all := filepath.Join(s.cache, fmt.Sprint("seed-", s.seed)), make([]record, hundreds*perFile)
	file := func(first int) string { return filepath.Join(folder, fmt.Sprintf("%06d.gob", first)) }
	var missing, probed []int
	for first := 0; first < len(all); first += perFile {
		kept := copy(all[first:], readPage(file(first))) == perFile
		for i := first; i < first+perFile; i++ {
			if !kept {
				missing = append(missing, i)
			} else if len(probed) < 3*probes && i < first+probes {
				probed = append(probed, i)
			}
		}
	}
	stale := false
	err := examineAll(probed, func(i int, r record) error {
		// Encoded, NaN equals itself.
		var fresh, kept bytes.Buffer
		err := errors.Join(gob.NewEncoder(&fresh).Encode(r), gob.NewEncoder(&kept).Encode(all[i]))
		stale = stale || !bytes.Equal(fresh.Bytes(), kept.Bytes())
		return err
	})
	if err == nil && stale {
		if err = os.RemoveAll(folder); err == nil {
			return s.cached(hundreds, examineAll)
		}
	}
	if err := errors.Join(err, os.MkdirAll(folder, 0o750)); err != nil {
		return nil, err
	}
	start, made := time.Now(), 0
	fmt.Fprintf(s.progress, "%d of %d series are in %s\n", len(all)-len(missing), len(all), folder)
	return all, examineAll(missing, func(i int, r record) error {
		if all[i], made = r, made+1; made%perFile != 0 {
			return nil
		}
		var text bytes.Buffer
		if err := gob.NewEncoder(&text).Encode(page{inputNames(), all[i+1-perFile : i+1]}); err != nil {
			return err
		}
		left := time.Since(start) / time.Duration(made) * time.Duration(len(missing)-made)
		fmt.Fprintf(s.progress, "%d of %d series, about %.0f minutes left\n", len(all)-len(missing)+made, len(all), left.Minutes())
		return os.WriteFile(file(i+1-perFile), text.Bytes(), 0o600)
	})
}
