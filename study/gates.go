package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/work"
	"lyapscope/study/gate"
	"lyapscope/study/population"
	"lyapscope/study/train"
)

// gates takes each out in turn, and scores the population by the nets that never saw a series' family.
func (s *study) gates(ctx context.Context) error {
	if !gate.Wired {
		return s.wiredGates(ctx)
	}
	records, err := s.survey(ctx, populationHundreds)
	if err != nil {
		return err
	}
	fitted, err := train.Fit(ctx, examplesOf(records), 2, work.Seed(s.seed))
	if err != nil {
		return err
	}
	return s.gateTable(ctx, func(ctx context.Context, m population.Member) (float64, error) {
		r, _, err := examine(ctx, calibration.Blank(), m)
		return fitted.Loss(r.Example), err
	})
}

// wiredGates runs the study in a program that is built from the overlay.
func (s *study) wiredGates(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "gates")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	overlay, err := gate.Overlay(".", folder)
	if err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	cmd := exec.CommandContext(ctx, "go", "run", "-overlay", overlay, "./study", "gates", "-runs", strconv.Itoa(s.runs), "-seed", strconv.FormatUint(s.seed, 10), "-cache", s.cache)
	cmd.Stdout, cmd.Stderr = &s.text, s.progress
	return cmd.Run()
}

func (s *study) gateTable(ctx context.Context, loss func(context.Context, population.Member) (float64, error)) error {
	type scored struct {
		population.Member
		loss float64
	}
	// A gate is tried on the first series that meet it, up to a tenth of them all.
	total := s.runs * perFile
	meeting, counts := make([][]*scored, len(gate.All)), make([]int, len(gate.All))
	gate.Met()
	// Analyses take turns, so that each gate is known to be met by that series.
	err := work.InOrder(ctx, 0, total, func(_ context.Context, i int) (population.Member, error) {
		m := population.Draw(work.Seed(s.seed), i)
		m.Settings.Bare, m.Settings.NoLocal = true, true
		return m, nil
	}, func(_ int, m population.Member) (err error) {
		own := &scored{Member: m}
		own.loss, err = loss(ctx, m)
		for _, g := range gate.Met() {
			if counts[g]++; 10*counts[g] <= total {
				meeting[g] = append(meeting[g], own)
			}
		}
		return err
	})
	s.table("The loss without each gate, in nats for 1,000 series", "Gate", "Met by", "Tried on", "Loss", "Standard error")
	for g := 0; g < len(gate.All) && err == nil; g++ {
		gate.TakeOut(g)
		var rises []float64
		err = work.InOrder(ctx, 0, len(meeting[g]), func(ctx context.Context, i int) (float64, error) { return loss(ctx, meeting[g][i].Member) },
			func(i int, without float64) error {
				if rise := without - meeting[g][i].loss; !math.IsNaN(rise) {
					rises = append(rises, rise)
				}
				return nil
			})
		share := float64(counts[g]) / float64(total)
		mean, sd := stat.MeanStdDev(rises, nil)
		row := fmt.Sprintf("| %s | %s | %d | %s | %s |\n", gate.All[g].Name, percents(share), len(rises), figure(1000*share*mean, 1), figure(1000*share*stat.StdErr(sd, float64(len(rises))), 1))
		s.text.WriteString(row)
		fmt.Fprint(s.progress, row)
	}
	return err
}
