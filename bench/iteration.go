package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"lyapscope/analysis/kernel"
	"lyapscope/bench/peak"
)

// iterationFlops counts the Gram product of 29 weights and the residual over 400
// rows, which is nearly all the arithmetic of an iteration.
const iterationFlops = 400 * 30 * 31

// benchIteration runs the network's own benchmark with each version of the
// kernels that the processor supports.
func benchIteration(ctx context.Context) (rows []row, err error) {
	type version struct {
		name, godebug string
		target        float64
	}
	versions := []version{{"avx512", "", 7}, {"avx2", "cpu.avx512f=off", 4}, {"go", "cpu.avx2=off", 0}}
	for _, v := range versions[slices.IndexFunc(versions, func(v version) bool { return v.name == kernel.Name() }):] {
		cmd := exec.CommandContext(ctx, "go", "test", "-run", "^$", "-bench", "Iteration", "lyapscope/analysis/model/nnet")
		cmd.Env = append(os.Environ(), "GODEBUG="+v.godebug)
		printed, err := cmd.Output()
		if err != nil {
			return rows, err
		}
		fields, times := strings.Fields(string(printed)), map[string]time.Duration{}
		for i, unit := range fields[1:] {
			if micros, err := strconv.ParseFloat(fields[i], 64); err == nil {
				times[unit] = time.Duration(micros * float64(time.Microsecond))
			}
		}
		r := row{work: "One iteration, n=400, p=29, " + v.name, ours: times["tuned-µs"], peerName: "gonum", peer: times["gonum-µs"], target: v.target}
		if flops := peak.Flops(v.name); flops > 0 {
			r.note = fmt.Sprintf("%.0f%% of the FMA peak of %.0f GFLOP/s", 100*iterationFlops/r.ours.Seconds()/flops, flops/1e9)
		}
		rows = append(rows, r)
	}
	return rows, nil
}
