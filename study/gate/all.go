package gate

const (
	explains = "f.explains(len(times) * source.Thinning)"
	credit   = "forecasts - min((forecasts-c.score)/2, mostForVariances)"
	screened = "wild != nil && screenings < mostScreenings"
)

// All lists the gates, with files under analysis. Bounds on a model's size, and tests for too few rows, are not among them.
var All = []Gate{
	{"a fitted origin", "prepare/scales.go", "gain > float64(len(columns))", "false"},
	{"its charge", "prepare/scales.go", "gain > float64(len(columns))", "gain > 0"},
	{"no origin fitted to one value", "prepare/scales.go", "own > 0 && bent(fitted[c], column.Values)", "false"},
	{"the charge for a transform", "model/score.go", "s.Transform != data.Identity", "false"},
	{"no thinning of fast swings", "delay.go", "err == nil && !diagnose.WithinStep(twoRows, best.GCV)", "err == nil && best.GCV < 0"},
	{"screening for wild values", "run.go", screened, "false"},
	{"a second screening", "run.go", screened, "wild != nil && screenings < 1"},
	{"screening by a small net", "search.go", "rows != nil", "rows != nil && most != 2"},
	{"a tone becomes the season", "run.go", "!model.Outweigh(nulls) || nulls[0].Kind != model.Forced", "true"},
	{"a brief grid for long flows", "search.go", "free && r.Data.Smooth() && r.Data.N >= briefFrom", "false"},
	{"coarse, clean flows", "search.go", "leader.Smooth() || leader.Roughness < swinging && leader.Grid.Best.GCV < clean && leader.Roomy()", "leader.Smooth()"},
	{"no widening of an exact fit", "model/regression/grid.go", "best.GCV() < model.Exact", "false"},
	{"the mean's 3 off", "model/regression/search.go", "m.Lags == 0", "false"},
	{"flatter weights", "model/weigh.go", "2*temperature", "2.0"},
	{"the standard error in the weights", "model/weigh.go", "rows*r.Ahead.GapError(best.Ahead)", "0"},
	{"the trial only from three inputs", "model/weigh.go", "r.Roomy()", "r.Lags > 0"},
	{"shrunk forecasts", "model/trial.go", "min(max(cross/(forecast+leastError), 0), 1)", "1"},
	{"bases: a window must keep near the best", "model/basis/family.go", "score > best+reach", "false"},
	{"bases: a penalty must gain", "model/basis/family.go", "round > 0 && score > r.fits[round-1].Ahead.Score()-worthwhile", "false"},
	{"bases: no heavy penalty for long series", "model/basis/family.go", "len(d.Starts) > manyRows", "false"},
	{"bases: scored on the grid's rows", "model/basis/family.go", "m.relativeErrorOn(r.scale.Grid.Rows)", "1"},
	{"filters: none for an exact fit", "model/statespace/family.go", "plan.Leader().Grid.Best.GCV < model.Exact", "false"},
	{"filters: none far behind", "model/statespace/family.go", "bound[kind] > ranked[0].Score+reach+mostGain*float64(len(r.Grid.Rows.Starts)*len(r.State))", "false"},
	{"filters: no more training without noise", "model/statespace/family.go", "c.noiseless()", "false"},
	{"filters: bounded credit for variances", "model/statespace/family.go", credit, "c.score"},
	{"filters: any credit for variances", "model/statespace/family.go", credit, "forecasts"},
	{"filters: Poisson counts", "model/statespace/family.go", "next.Counts != nil", "false"},
	{"filters: an oscillating start", "model/statespace/train.go", "lags != 2 || !m.nets().Linear()", "true"},
	{"cycles: fixed", "model/cycle/family.go", explains, explains + " && f.kind != model.FixedCycle"},
	{"cycles: by recurrence", "model/cycle/recurrence.go", "lag == 0", "true"},
	{"cycles: tones", "model/cycle/family.go", explains, explains + " && f.kind != model.Tones"},
	{"cycles: jittered", "model/cycle/family.go", explains, explains + " && f.kind != model.JitteredCycle"},
	{"cycles: marked by their rates", "model/cycle/jitter.go", "other.gcv < best.gcv", "false"},
	{"cycles: with heights and levels", "model/cycle/jitter.go", "own <= 3 && (own == 1 || lags == 0)", "own == 1"},
	{"cycles: must hold much variance", "model/cycle/family.go", explains, "true"},
	{"cycles: an exact one wins", "model/cycle/family.go", "f.kind != model.JitteredCycle && f.aperiodic < periodic", "false"},
	{"cycles: the end must fit too", "model/cycle/family.go", "len(times) > mostRows && f.score(s) < p.Leader().Score+20", "false"},
	{"cycles: one scale for long series", "model/cycle/family.go", "rows != p.Leader().Grid.Rows && len(times) > mostRows/2", "false"},
	{"forcing: none far behind", "model/cycle/forced.go", "best.GCV > max(farBehind*leader.Grid.Best.GCV, plain/farBehind)", "false"},
	{"forcing: must forecast far ahead too", "model/weigh.go", "n.Ahead.Behind(w.Rivals[0].Ahead)", "false"},
	{"forcing: a tuned frequency", "model/cycle/forced.go", "gcv(m) < best.GCV", "false"},
	{"events: a fair first fit", "model/events/events.go", "t.variance < worthwhile", "true"},
	{"uneven noise", "model/noise/family.go", "leader.Score < leader.Scale.Score(plain.GCV/farBetter/unevenness(plain.Model))", "true"},
	{"uneven: none far behind", "model/noise/family.go", "leader.Score < leader.Scale.Score(plain.GCV/farBetter/unevenness(plain.Model))", "false"},
	{"uneven: beside a linear leader", "model/noise/family.go", "-gain*n < chance", "true"},
	{"transformed noise", "model/noise/family.go", "score > leader.Score+withinReach", "true"},
	{"transformed: none far behind", "model/noise/family.go", "score > leader.Score+withinReach", "false"},
	{"transformed: yields to a net", "model/noise/family.go", "ok && leader.Scale.Score(net.GCV)+model.Optimism < leader.Scale.Score(plain.GCV)", "false"},
}
