package calibration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
)

// Input is one number that the fitted function reads. Logarithms and asinh only tame its tails.
type Input struct {
	Name string
	// About names it to a user.
	About string
	of    func(seen) float64
}

// Inputs lists them all. They were chosen from some 200 by their loss on held-out families; go run ./study inputs measures each group.
var Inputs = slices.Concat(OfDesign, OfDraws, OfModels, OfExplanations, OfSeries, OfParting)

// OfDesign describe how the series was observed and fitted.
var OfDesign = []Input{
	{"steps", "the number of steps", func(s seen) float64 { return math.Log(s.steps()) }},
	{"narrowed", "whether lags or units were given", func(s seen) float64 { return yes(s.Narrowed) }},
	{"columns", "the number of columns", func(s seen) float64 { return math.Log(float64(len(s.Data.State))) }},
	{"counting", "the variance that counting would give", seen.counting},
	{"unforced", "the variance that the season and covariates leave", func(s seen) float64 { return math.Log(s.unforced + 0.01) }},
}

// OfDraws describe the engine's own draws of the exponent.
var OfDraws = []Input{
	{"share", "the share of chaotic draws", func(s seen) float64 {
		below, _ := slices.BinarySearch(s.percentiles, model.Neutral)
		return math.Log((100.5 - float64(below)) / (0.5 + float64(below)))
	}},
	{"spread", "the spread of the draws", func(s seen) float64 { return math.Log((s.percentiles[84]-s.percentiles[15])/s.pace + 1e-3) }},
	{"clarity", "the distance of the draws from zero", func(s seen) float64 {
		return math.Asinh(s.percentiles[50] / (s.percentiles[84] - s.percentiles[15] + 1e-3*s.pace))
	}},
	{"rising", "the size of the positive draws", func(s seen) float64 { return s.rising.Centre - s.rising.Pace }},
	{"rising_scale", "the spread of the positive draws", func(s seen) float64 { return math.Log(s.rising.Scale) }},
	{"falling", "the size of the negative draws", func(s seen) float64 { return s.falling.Centre - s.falling.Pace }},
}

// OfModels describe the maps that carry weight.
var OfModels = []Input{
	{"linear", "the weight of linear models", func(s seen) float64 {
		return s.mean(func(r model.Rival) float64 { return yes(slices.Max(r.Units) == 0) })
	}},
	{"bases", "the weight of radial bases", func(s seen) float64 {
		return s.mean(func(r model.Rival) float64 { return yes(r.Family == model.Basis) })
	}},
	{"dimension", "the dimension of the models", func(s seen) float64 {
		return s.mean(func(r model.Rival) float64 { return math.Log(float64(max(1, r.Lags) * len(r.Units))) })
	}},
	{"observation", "the observation noise", func(s seen) float64 {
		return math.Log(s.mean(func(r model.Rival) float64 { return r.Noise[0].Observation })/math.Sqrt(s.unforced) + 0.01)
	}},
	{"process", "the process noise", func(s seen) float64 {
		return math.Log(s.mean(func(r model.Rival) float64 { return r.Noise[0].Process })/math.Sqrt(s.unforced) + 0.003)
	}},
	{"unexplained", "the variance left unexplained", func(s seen) float64 { return s.logShare(1 - s.Explained) }},
	{"over_linear", "the gain over a linear model", seen.overLinear},
	{"residual_skew", "the skewness of the residuals", func(s seen) float64 { return math.Asinh(math.Abs(stat.Skew(s.residuals, nil))) }},
	{"residual_kurtosis", "the kurtosis of the residuals", func(s seen) float64 { return math.Log(3 + stat.ExKurtosis(s.residuals, nil)) }},
	{"residual_tails", "the tails of the residuals", func(s seen) float64 {
		return math.Log(floats.Norm(s.residuals, 2) * math.Sqrt(float64(len(s.residuals))) / floats.Norm(s.residuals, 1))
	}},
	{"residual_memory", "the autocorrelation of the residuals", seen.residualMemory},
	{"kurtosis", "the kurtosis on the scale of the fit", func(s seen) float64 { return math.Log(3 + stat.ExKurtosis(s.targets, nil)) }},
	{"growth_spread", "the spread of the one-step exponents", func(s seen) float64 { return s.ofGrowth(math.Log(stat.StdDev(s.growth, nil) + 1e-3)) }},
	{"growth_memory", "the autocorrelation of the one-step exponents", func(s seen) float64 { return s.ofGrowth(autocorrelation(stats.Ranks(s.growth), 1)) }},
	{"second", "the second exponent", func(s seen) float64 { return s.further(1) }},
	{"third", "the third exponent", func(s seen) float64 { return s.further(2) }},
	{"neutral", "the second exponent's nearness to zero", seen.neutral},
	{"skeleton", "the noise-free exponent", func(s seen) float64 {
		return math.Asinh(2 * max(-20, s.Skeleton*s.Data.StepTime/math.Exp(s.rising.Centre)))
	}},
	{"strays", "how often the model's own orbit leaves the data", func(s seen) float64 { return math.Sqrt(s.strays) }},
	{"simulated", "the exponent along that orbit", func(s seen) float64 {
		return math.Asinh(min(max((s.simulated/math.Exp(s.rising.Centre)-1)/s.rising.Scale, -20), 20))
	}},
	{"ahead", "the error of iterated forecasts", func(s seen) float64 {
		if s.Rivals[0].Ahead == nil {
			return math.NaN()
		}
		return s.Rivals[0].Ahead.Score()
	}},
	{"ahead_rate", "the growth of that error", seen.aheadRate},
}

// OfExplanations describe the models without chaos.
var OfExplanations = []Input{
	{"explanations", "the lead of explanations without chaos", func(s seen) float64 { return math.Asinh(min(max(s.lead(), -200), 200) / 5) }},
	{"explanations_each", "that lead for each step", func(s seen) float64 {
		return math.Asinh(min(max(s.lead()/float64(len(s.Rivals[0].Grid.Rows.Starts)), -0.5), 3) / 0.2)
	}},
	{"aperiodic", "the variance that a cycle or tones leave", seen.aperiodic},
}

// OfSeries need no model.
var OfSeries = []Input{
	{"autoregression", "the error of a linear forecast", func(s seen) float64 { return orNone(s.long.linear) }},
	{"shared", "the evidence that neighbours share their errors", func(s seen) float64 {
		return math.Asinh(max(orNone(s.short.shared[0]), orNone(s.long.shared[0])) * math.Sqrt(s.steps()) / 2)
	}},
	{"shared_near", "the errors that neighbours share over 1 and 2 steps", func(s seen) float64 { return s.shared(0) }},
	{"shared_far", "the errors that neighbours share over 4 and 8 steps", func(s seen) float64 { return s.shared(2) }},
	{"parting", "the parting of neighbours over 8 steps", func(s seen) float64 { return orNone(s.long.apart[3] - s.long.apart[0]) }},
	{"step_skew", "the skewness of the steps", func(s seen) float64 { return s.shape.stepSkew }},
	{"trough", "the least autocorrelation", func(s seen) float64 { return s.shape.trough }},
	{"late", "the late autocorrelation", func(s seen) float64 { return s.shape.late }},
	{"flatness", "the flatness of the power spectrum", func(s seen) float64 { return max(-14, s.shape.flatness) }},
	{"heights", "the spread of the swings' heights", func(s seen) float64 { return math.Log(s.beats.heights + 0.01) }},
	{"curved", "the curvature of the swings' return map", func(s seen) float64 { return orNone(s.beats.curved) }},
}

// OfParting read Rosenstein's curve, mostly against the engine's exponent.
var OfParting = []Input{
	{"parted_soon", "the parting of neighbours in 2 Lyapunov times", func(s seen) float64 { return s.parted(2 / math.Exp(s.rising.Centre)) }},
	{"parted_late", "the parting of neighbours in 8 Lyapunov times", func(s seen) float64 { return s.parted(8 / math.Exp(s.rising.Centre)) }},
	{"parted_swings", "the parting of neighbours in about 5 swings", func(s seen) float64 { return s.parted(float64(8 * s.parting.window)) }},
	{"together", "the nearness of neighbours after 4 Lyapunov times", func(s seen) float64 {
		return math.Asinh(orNone(s.parting.after(4/math.Exp(s.rising.Centre))) / 0.3)
	}},
	{"parting_rate", "the rate at which neighbours part", func(s seen) float64 { return math.Log(max(0.03, s.parting.rate()/math.Exp(s.rising.Centre))) }},
}

// seen is what the inputs are taken from.
type seen struct {
	Findings
	Profile
	// percentiles are those of the draws, per step.
	percentiles     []float64
	rising, falling Anchor
	// These are the winner's: the first variable, what it misses of that, and the finite increments of its exponent.
	targets, residuals, growth []float64
	// Run with its noise, the winner spends the share strays of its time outside the data's range, and has the exponent simulated.
	strays, simulated float64
}

func yes(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// orNone takes structure that a series is too short to show as none. The population's mean would be a sign of chaos.
func orNone(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}

func (s seen) steps() float64 {
	return min(mostSteps, float64(len(s.Data.Source.Times(1))/s.Data.Overlap()))
}

// counting is the share of the variance that would be Poisson noise, which may hide anything, if the values were counts from the
// nearer end of their range, in units of their least difference. So it is the same in any units.
func (s seen) counting() float64 {
	x := lyapunov.Sorted(s.Data.Series.State[0].Values)
	mean, variance := stat.MeanVariance(x, nil)
	return min(1, stats.LeastGap(x)*min(mean-x[0], x[len(x)-1]-mean)/variance)
}

// logShare sets a share of the variance against what the forcing leaves.
func (s seen) logShare(share float64) float64 { return math.Log(min(1, share/s.unforced) + 1e-5) }

// mean averages over the rivals, by their weights.
func (s seen) mean(of func(model.Rival) float64) (sum float64) {
	for _, r := range s.Rivals {
		sum += r.Weight * of(r)
	}
	return sum
}

// relative sets an exponent against the series' pace, so that the rate of sampling drops out.
func (s seen) relative(exponent float64) float64 {
	return math.Asinh(exponent * s.Data.StepTime / s.pace / 0.05)
}

// further is the winner's exponent k, counted from 0.
func (s seen) further(k int) float64 {
	const least = -4
	if len(s.Spectrum) <= k {
		return least
	}
	return max(least, s.relative(s.Spectrum[k]))
}

// neutral is least where the winner's second exponent is 0, as a flow's is. Otherwise its first is often too high.
func (s seen) neutral() float64 {
	nearest := 1.0
	if len(s.Spectrum) > 1 {
		if ratio := math.Abs(s.Spectrum[1]) * s.Data.StepTime / math.Exp(s.rising.Centre); ratio < nearest {
			nearest = ratio
		}
	}
	return math.Log(nearest + 0.03)
}

// aheadRate sets the rate at which iterated errors grow, just before they level off, against the exponent. Horizon h has 2^(h+1) steps.
func (s seen) aheadRate() float64 {
	errors, h := s.Rivals[0].Ahead, 1
	if errors == nil {
		return math.NaN()
	}
	at := func(h int) float64 { return errors[h : h+1].Score() }
	for h+1 < len(errors) && at(h+1) < -1 {
		h++
	}
	rate := (at(h) - at(h-1)) / 2 / math.Ldexp(1, h)
	return math.Log(max(rate/math.Exp(s.rising.Centre), 0.05))
}

// overLinear is the gain in score for each value.
func (s seen) overLinear() float64 {
	leader := s.Rivals[0]
	cell, ok := leader.Grid.BestLinear(model.MaxLags)
	if !ok {
		return math.NaN()
	}
	return math.Asinh((leader.Scale.Score(cell.GCV) - s.Score) / float64(len(leader.Grid.Rows.Starts)*len(leader.State)) / 0.2)
}

func autocorrelation(x []float64, lag int) float64 {
	if len(x) < 3*lag {
		return math.NaN()
	}
	return stat.Correlation(x[lag:], x[:len(x)-lag], nil)
}

// residualMemory is the logarithm of Box and Pierce's statistic for each lag, which is near 0 if the winner has missed nothing.
func (s seen) residualMemory() float64 {
	lags, sum := min(8, len(s.residuals)/3-1), 0.0
	for lag := 1; lag <= lags; lag++ {
		r := autocorrelation(s.residuals, lag)
		sum += r * r
	}
	return math.Log(sum * float64(len(s.residuals)) / float64(lags))
}

// ofGrowth passes on a statistic of the one-step exponents, unless the winner is linear, when they tell nothing.
func (s seen) ofGrowth(statistic float64) float64 {
	if model.Linear(s.Rivals[0].Model) {
		return math.NaN()
	}
	return statistic
}

// lead is by how much the best explanation that cannot be chaotic beats the rivals' score.
func (s seen) lead() float64 {
	lead := math.Inf(-1)
	for _, n := range s.Tried {
		if n.Kind != model.Forced {
			lead = max(lead, s.Score-n.Score)
		}
	}
	return lead
}

func (s seen) aperiodic() float64 {
	least := 1.0
	for _, n := range s.Tried {
		if n.Kind == model.FixedCycle || n.Kind == model.Tones {
			least = min(least, n.Aperiodic)
		}
	}
	return s.logShare(least)
}

func (s seen) parted(steps float64) float64 {
	return math.Asinh(orNone(s.parting.after(steps)-s.parting.after(0)) / 0.1)
}

// shared averages over both embeddings, at a horizon and the next.
func (s seen) shared(h int) float64 {
	return (orNone(s.short.shared[h]) + orNone(s.short.shared[h+1]) + orNone(s.long.shared[h]) + orNone(s.long.shared[h+1])) / 4
}
