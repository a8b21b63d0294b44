package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// benchBudgets sets the CPU time of everyday analyses beside their budgets.
func benchBudgets(ctx context.Context) (rows []row, err error) {
	for _, c := range []struct {
		work, simulation, flags string
		budget                  time.Duration
	}{
		{"Default analysis, 100 Ricker points with 10% observation noise", "ricker -n 100 --obs-noise 0.1", "", 150 * time.Millisecond},
		{"Default analysis, 500 Hénon points", "henon -n 500", "", 300 * time.Millisecond},
		{"The same with 5% observation noise", "henon -n 500 --obs-noise 0.05", "", 0},
		{"Default analysis, 2,000 points of Lorenz's x with 2% observation noise", "lorenz -n 2000 --param dt=0.04 --obs-noise 0.02", "--column x", 2 * time.Second},
		{"Likelihood sets of both Ikeda equations", "ikeda -n 400", "--column x,y --units 5 --interval likelihood", time.Second},
	} {
		used, err := measureFit(ctx, 3, c.simulation, c.flags)
		if err != nil {
			return rows, err
		}
		r := row{work: c.work + " (CPU)", ours: used.cpu}
		if c.budget > 0 {
			r.peerName, r.peer, r.target = "budget", c.budget, 1
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// benchCores sets two cores against one.
func benchCores(ctx context.Context) (rows []row, err error) {
	one, err := simulated(ctx, "henon -n 1000 --obs-noise 0.05")
	if err != nil {
		return nil, err
	}
	batch, err := cutIntoGroups(ctx, "henon -n 4000 --obs-noise 0.05", 100)
	if err != nil {
		return nil, err
	}
	for _, c := range []struct {
		work string
		args []string
	}{{"One series of 1,000 points", []string{"fit", one}}, {"40 series of 100 points", []string{"fit", batch, "--by", "id"}}} {
		// Turns are taken, so that a slow spell of the machine falls on both alike.
		walls := [2]time.Duration{time.Hour, time.Hour}
		for turn := range 10 {
			used, err := measure(ctx, 1, append(c.args, "--jobs", fmt.Sprint(1+turn%2))...)
			if err != nil {
				return rows, err
			}
			walls[turn%2] = min(walls[turn%2], used.wall)
		}
		rows = append(rows, row{work: c.work + ", two cores", ours: walls[1], peerName: "one core", peer: walls[0], target: 1.8})
	}
	return rows, nil
}

func cutIntoGroups(ctx context.Context, simulation string, length int) (string, error) {
	path, err := simulated(ctx, simulation)
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	lines := strings.Fields(string(text))
	lines[0] = "id," + lines[0]
	for i := range lines[1:] {
		lines[1+i] = fmt.Sprintf("s%d,%s", i/length, lines[1+i])
	}
	path = filepath.Join(scratch, "groups.csv")
	return path, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600)
}

// benchGrowth follows time and memory as a series grows tenfold, twice.
func benchGrowth(ctx context.Context) (rows []row, err error) {
	var used cost
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		before := used
		if used, err = measureFit(ctx, 1, fmt.Sprintf("henon -n %d --obs-noise 0.05", n), ""); err != nil {
			return rows, err
		}
		r := row{work: fmt.Sprintf("Default analysis, %d noisy Hénon points", n), ours: used.wall, note: fmt.Sprintf("%d MB", used.peakBytes>>20)}
		if before.wall > 0 {
			r.peerName, r.peer, r.target = "12 × a tenth of the points", 12*before.wall, 1
		}
		rows = append(rows, r)
	}
	if used.peakBytes > 1e9 {
		err = errors.New("a million points took over 1 GB")
	}
	return rows, err
}
