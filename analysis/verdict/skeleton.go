package verdict

import (
	"context"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
)

// noiseInduced names chaos whose noise-free model is stable, and stays so under
// most errors of its fit. Any chaotic map has stable windows that one fit may land in.
func noiseInduced(_ context.Context, ev Evidence, f *Decision) {
	// A tenth of an error stays within the valley that the weights lie in.
	const trials, fraction = 20, 0.1
	if f.Verdict != Chaotic || !(ev.Skeleton < 0) {
		return
	}
	exponents := make([]float64, trials)
	for i := range exponents {
		exponents[i] = model.Skeleton(ev.Best.Design(), ev.Best.Jitter(ev.Seed.Named("skeleton").For(i).Stream(), fraction), 1)
	}
	if lyapunov.Quantile(lyapunov.Sorted(exponents), 0.8) < 0 {
		f.Condition, f.Reason = NoiseInduced, "nearby paths diverge, but the sensitivity is induced by noise: without it, the fitted model settles on a stable orbit"
	}
}
