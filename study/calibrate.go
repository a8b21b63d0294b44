package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/calibration/train"
	"lyapscope/analysis/work"
	"lyapscope/internal/report"
)

// populationHundreds is as many as two cores can fit in about 35 minutes.
const populationHundreds = 252

// fittedFile is the one that package calibration embeds.
const fittedFile = "analysis/calibration/fitted.json"

// calibrate fits the calibration to the population, writes it, and scores it on held-out families.
func (s *study) calibrate(ctx context.Context) error {
	if _, err := os.Stat(s.out); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	records, err := s.survey(ctx)
	if err != nil {
		return err
	}
	// A held-out answer is then the mean of five nets, which is nearly as steady as the product's of ten.
	const divisions = 5
	fitted, err := train.Fit(ctx, examplesOf(records), divisions, work.Seed(s.seed))
	if err != nil {
		return err
	}
	fitted.Generated = fmt.Sprintf("by go run ./study calibrate -runs %d -seed %d. DO NOT EDIT.", s.runs, s.seed)
	text, err := json.Marshal(fitted.Shipped())
	if err != nil {
		return err
	}
	s.heldOutTables(records, fitted)
	// A line for each input and each net keeps the file readable.
	return os.WriteFile(s.out, append(bytes.ReplaceAll(text, []byte(`{"`), []byte("\n"+`{"`))[1:], '\n'), 0o600)
}

func examplesOf(records []record) (all []train.Example) {
	for _, r := range records {
		if r.Inputs != nil {
			all = append(all, r.Example)
		}
	}
	return all
}

// inputs refits the calibration without each input in turn.
func (s *study) inputs(ctx context.Context) error {
	records, err := s.survey(ctx)
	if err != nil {
		return err
	}
	s.table("What each input buys: the change without it", "Input", "Brier score × 1,000", "Firm and right, points", "Width, %")
	var brier, right, width float64
	for i := -1; i < len(calibration.Inputs); i++ {
		without := report.List(records, func(r record) record {
			if r.Inputs != nil && i >= 0 {
				r.Inputs = slices.Clone(r.Inputs)
				r.Inputs[i] = math.NaN()
			}
			return r
		})
		fitted, err := train.Fit(ctx, examplesOf(without), 1, work.Seed(s.seed))
		if err != nil {
			return err
		}
		all := heldOut(without, fitted, calibration.CutLevel)
		chaos, others := all.classes()
		b, r, w := all.brier(), (chaos.share(outcome.found)+others.share(outcome.cleared))/2, chaos.width()
		if i < 0 {
			brier, right, width = b, r, w
			continue
		}
		fmt.Fprintf(s.progress, "without %s\n", calibration.Inputs[i].Name)
		fmt.Fprintf(&s.text, "| %s | %+.1f | %+.1f | %+.0f |\n", calibration.Inputs[i].About, 1000*(b-brier), 100*(r-right), 100*(w/width-1))
	}
	return nil
}
