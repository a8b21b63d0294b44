package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"time"
)

// nnetScript prints the CPU seconds of 50 starts for each equation, each run until nnet's default tolerance is met, and the least RSS of each.
const nnetScript = `library(nnet); set.seed(1)
d <- read.csv(commandArgs(TRUE)[1])[c("x", "y")]; inputs <- scale(d[-nrow(d), ])
start <- function(y) sum(nnet(inputs, y, size = 5, linout = TRUE, maxit = 5000, trace = FALSE)$residuals^2)
took <- system.time(rss <- sapply(d[-1, ], function(y) min(replicate(50, start(y)))))
cat(took[1] + took[2], rss)`

// benchNnet fits both equations of 400 noisy Ikeda points, or of the file that
// LYAPSCOPE_IKEDA names, with 5 units.
func benchNnet(ctx context.Context) ([]row, error) {
	r, err := rscript(ctx)
	if err != nil {
		return nil, err
	}
	path, err := simulated(ctx, "ikeda -n 400")
	if err != nil {
		return nil, err
	}
	path = cmp.Or(os.Getenv("LYAPSCOPE_IKEDA"), path)
	ours, err := measure(ctx, 5, "fit", path, "--column", "x,y", "--lags", "1", "--units", "5", "--interval", "none", "--json")
	if err != nil {
		return nil, err
	}
	var fit struct{ Model struct{ RSS [2]float64 } }
	if err := json.Unmarshal(ours.output, &fit); err != nil {
		return nil, err
	}
	// Builds of nnet differ in speed, so the system's R runs too if it has one.
	builds := []string{r}
	if exec.CommandContext(ctx, "Rscript", "-e", "library(nnet)").Run() == nil {
		builds = append(builds, "Rscript")
	}
	fastest, x, y := math.Inf(1), 0.0, 0.0
	for _, build := range builds {
		printed, err := exec.CommandContext(ctx, build, "-e", nnetScript, path).Output()
		if err != nil {
			return nil, err
		}
		var seconds float64
		if _, err := fmt.Sscan(string(printed), &seconds, &x, &y); err != nil {
			return nil, err
		}
		fastest = min(fastest, seconds)
	}
	x, y = fit.Model.RSS[0]/x-1, fit.Model.RSS[1]/y-1
	if max(x, y) > 0.02 {
		err = fmt.Errorf("an RSS is %.1f%% above nnet's", 100*max(x, y))
	}
	return []row{{
		work: "Both Ikeda equations, 5 units, whole process (CPU)", ours: ours.cpu,
		peerName: fmt.Sprintf("R nnet, 50 starts, fastest of %d builds", len(builds)), peer: time.Duration(fastest * float64(time.Second)), target: 150,
		note: fmt.Sprintf("RSS %+.1f%% and %+.1f%% of nnet's", 100*x, 100*y),
	}}, err
}
