package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// peerRelease is the release that the targets are set against.
const peerRelease = "24ebd3e"

// benchRelease sets default analyses of real series and of two flows, an export and two checks against an earlier release's.
func benchRelease(ctx context.Context) (rows []row, err error) {
	folder := os.Getenv("LYAPSCOPE_DATA")
	if folder == "" {
		return nil, errors.New("set LYAPSCOPE_DATA to the folder with the laser and the blowflies")
	}
	peer := filepath.Join(scratch, "peer")
	build := exec.CommandContext(ctx, "sh", "-c", `mkdir "$1.src" && git archive "$2" | tar -xC "$1.src" && go build -C "$1.src" -o "$1" ./cmd/lyapscope`, "sh", peer, peerRelease)
	if out, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	inputs := [][]string{{"example:ikeda"}, {"example:lynx"}, {"example:measles"}, {"example:sunspots"},
		{filepath.Join(folder, "santafe_laser_a.csv")}, {filepath.Join(folder, "blowflies_population1.csv")}}
	for _, flow := range []string{"lorenz -n 2000 --param dt=0.04 --obs-noise 0.02", "rossler -n 2000 --obs-noise 0.02"} {
		path, err := simulated(ctx, flow)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, []string{path, "--column", "x"})
	}
	race := func(work string, target float64, args ...string) (row, error) {
		var took [2]time.Duration
		for i, path := range []string{program(), peer} {
			for run := range 3 {
				own := args
				if args[len(args)-1] == "--out" {
					own = append(slices.Clone(args), filepath.Join(scratch, fmt.Sprint("out", i, run)))
				}
				used, err := measureProgram(ctx, path, 1, own...)
				if err != nil {
					return row{}, err
				}
				took[i] = min(cmp.Or(took[i], used.cpu), used.cpu)
			}
		}
		return row{work: work, ours: took[0], peerName: peerRelease, peer: took[1], target: target}, nil
	}
	total := row{work: "All eight (CPU)", peerName: peerRelease, target: 2}
	for _, input := range inputs {
		r, err := race(filepath.Base(input[0]), 0, append([]string{"fit", "--json"}, input...)...)
		if err != nil {
			return rows, err
		}
		rows, total.ours, total.peer = append(rows, r), total.ours+r.ours, total.peer+r.peer
	}
	rows = append(rows, total)
	lorenz, err := simulated(ctx, "lorenz -n 3000 --param dt=0.1")
	if err != nil {
		return rows, err
	}
	exported, exportErr := race("fit example:lynx --out (CPU)", 4, "fit", "example:lynx", "--out")
	windows, windowsErr := race("windows, 3,000 Lorenz points (CPU)", 3, "windows", lorenz, "--column", "x")
	smap, smapErr := race("smap, the same (CPU)", 3, "smap", lorenz, "--column", "x")
	if err := errors.Join(exportErr, windowsErr, smapErr); err != nil {
		return rows, err
	}
	ours, err := measure(ctx, 20, "--version")
	theirs, failure := measureProgram(ctx, peer, 20, "--version")
	return append(rows, exported, windows, smap, row{work: "Start-up (CPU)", ours: ours.cpu, peerName: peerRelease, peer: theirs.cpu}), errors.Join(err, failure)
}
