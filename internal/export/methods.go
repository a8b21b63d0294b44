package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/version"
	"lyapscope/internal/report"
)

// source is a work that the methods may cite.
type source struct{ citation, reference string }

var (
	bailey   = source{"Bailey et al. 1997", "Bailey, B. A., Ellner, S. & Nychka, D. W. (1997). Chaos with confidence: asymptotics and applications of local Lyapunov exponents. Fields Institute Communications 11, 115–133."}
	nychka   = source{"Nychka et al. 1992", "Nychka, D., Ellner, S., Gallant, A. R. & McCaffrey, D. (1992). Finding chaos in noisy systems. Journal of the Royal Statistical Society B 54, 399–426."}
	smith    = source{"Smith 1992", "Smith, R. L. (1992). Comment: relation between statistics and chaos. Statistical Science 7, 109–113."}
	gneiting = source{"Gneiting et al. 2005", "Gneiting, T., Raftery, A. E., Westveld, A. H. & Goldman, T. (2005). Calibrated probabilistic forecasting using ensemble model output statistics and minimum CRPS estimation. Monthly Weather Review. doi:10.1175/MWR2904.1."}
	ljung    = source{"Ljung & Box 1978", "Ljung, G. M. & Box, G. E. P. (1978). On a measure of lack of fit in time series models. Biometrika 65, 297–303."}
)

// paragraph gathers sentences, and the references that they cite.
type paragraph struct{ sentences, references []string }

func (p *paragraph) say(format string, args ...any) {
	p.sentences = append(p.sentences, data.Printable(fmt.Sprintf(format, args...)))
}

func (p *paragraph) cite(s source) string {
	p.references = append(p.references, s.reference)
	return s.citation
}

// methods describes a run for a manuscript. The paragraph is one line, so that it pastes whole.
func methods(r *analysis.Result, command string) string {
	var p paragraph
	p.series(r)
	if r.Best != nil {
		p.model(r)
		p.explanations(r)
		p.interval(r)
	}
	p.result(r)
	text := strings.Join(p.sentences, " ") + "\n"
	section := func(title string, lines ...string) {
		if len(lines) > 0 {
			text += "\n" + title + "\n\n" + strings.Join(lines, "\n") + "\n"
		}
	}
	slices.Sort(p.references)
	section("References", slices.Compact(p.references)...)
	if r.Finding != nil {
		section("Notes on this run", append(report.Reasons(r.Finding), report.List(r.Finding.Notes, report.Sentence)...)...)
	}
	if command != "" {
		section("Command", data.Printable(command))
	}
	return text
}

// list joins words as "a, b and c".
func list(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

func names(columns []data.Column) []string {
	return report.List(columns, func(c data.Column) string { return "“" + c.Name + "”" })
}

func (p *paragraph) series(r *analysis.Result) {
	d, s := r.Data, r.Data.Series
	facts := []string{s.Source}
	if s.Group != "" {
		facts = append(facts, "group “"+s.Group+"”")
	}
	facts = append(facts, "n = "+strconv.Itoa(d.N))
	if len(s.Replicates) > 1 {
		facts = append(facts, data.Count(len(s.Replicates), "replicate")+" pooled")
	} else if s.Clock.Name != "" && s.Len() > 0 {
		facts = append(facts, "from "+s.Clock.Label(s.Tick(0))+" to "+s.Clock.Label(s.Tick(s.Len()-1)))
	}
	p.say("We analysed the series of %s (%s) with lyapscope %s, using random seed %d.", list(names(s.State)), strings.Join(facts, "; "), cmp.Or(r.Origin.Program, version.String()), r.Settings.Seed)
	if s.Prepared != nil {
		p.say("To make that series from the measurements, we %s.", strings.Join(s.Prepared, ", and then "))
	}
	if r.Best == nil {
		return
	}
	if r.Settings.DT != 0 {
		p.say("The time between rows was %s.", report.Duration(d.Stepped(1, 1), 1))
	}
	if gaps := s.Len() - d.N; gaps > 0 {
		p.say("Steps that touched a missing value (%s) were left out, and the gaps were not closed.", data.Count(gaps, "row"))
	}
	if d.Omitted != "" {
		p.say("Some values were treated as missing: %s.", d.Omitted)
	}
	if d.Transform == data.Identity {
		p.say("The data were not transformed.")
	} else {
		p.say("The data were transformed as %s.", d.Scale)
	}
	if d.Delay > 1 {
		p.say("One step of the selected model spanned %s.", d.Span(float64(d.Delay)))
	}
	if d.Thinning > 1 {
		p.say("The series was %s.", report.Thinned(d))
	}
	if found := d.Susceptibles; found != nil {
		p.say("Susceptibles were reconstructed by regressing cumulative births on cumulative cases (mean reporting rate %s), and entered the state in units of %s (%s).",
			report.Percent(found.MeanReportingRate()), found.Unit, p.cite(bailey))
	}
}

func span(r analysis.Range) string {
	return strings.ReplaceAll(analysis.Range{Min: r.Min, Max: r.Max, Given: true}.String(), "-", "–")
}

func (p *paragraph) model(r *analysis.Result) {
	best := r.Best
	p.say("The dynamics were modelled as a nonlinear autoregression with noise, by neural networks with one hidden layer of logistic units (%s; %s).", p.cite(nychka), p.cite(bailey))
	inputs := names(r.Data.Series.Covariates)
	if r.Settings.Season > 0 {
		inputs = append(inputs, "the sine and cosine of a season of "+r.Data.Span(r.Settings.Season))
	}
	if len(inputs) > 0 {
		p.say("The model was also driven by %s.", list(inputs))
	}
	mean := ""
	if slices.ContainsFunc(r.Grid.Candidates, func(c analysis.Candidate) bool { return c.Lags == 0 }) {
		mean = "; and the mean"
	}
	p.say("We compared %s (lags: %s; hidden units: %s%s) by generalised cross-validation.",
		data.Count(len(r.Grid.Candidates), "candidate"), span(r.Grid.Lags), span(r.Grid.Units), mean)
	if !report.InGrid(best) || slices.ContainsFunc(calibrationOf(r).Rivals, func(m model.Rival) bool { return m.Family == model.Basis }) {
		p.say("We also fitted radial basis functions, with a penalty on their slopes, over several windows of lags, and shared the weight of the nonlinear models among them and the networks by the errors of iterated forecasts.")
	}
	if best.Lags == 0 {
		p.say("None predicted better than the mean.")
		return
	}
	explained := report.List(best.Explained, func(x float64) string { return typeset(fmt.Sprintf("%.1f%%", 100*x)) })
	p.say("The selected model (%s) explained %s of the variance one step ahead.", report.Model(best.Summary), list(explained))
	if best.StateSpace {
		p.say("It allowed for observation noise as well as process noise (%s), and was fitted by the likelihood of an extended Kalman filter.", p.cite(smith))
	}
	if best.Counts {
		p.say("The values were treated as Poisson counts with lognormal overdispersion, and the state was the logarithm of their mean.")
	}
	if r.Finding != nil && len(r.Finding.Checks) > 0 {
		tests := report.List(r.Finding.Checks, func(c analysis.Check) string { return pValue(c.LjungBoxP) })
		p.say("A test for autocorrelation in its residuals (%s) gave %s.", p.cite(ljung), list(tests))
	}
	p.say("Lyapunov exponents, in natural logarithms per %s, were computed from products of Jacobians along the series.", r.Data.Unit)
	if best.Lags > 1 && !r.Data.Source.LagsInNorm {
		p.say("Local exponents measured the growth of an error in the present values, not in their lags.")
	}
}

func pValue(p float64) string { return strings.Replace("p = "+report.Probability(p), "= <", "< ", 1) }

func (p *paragraph) explanations(r *analysis.Result) {
	f := r.Finding
	if f == nil || math.IsNaN(f.Support) || report.FormatOne(r) {
		return
	}
	if r.Best.Lags > 0 {
		p.say("Other explanations, such as cycles and linear noise that is not Gaussian, competed with these models wherever they applied.")
	}
	if len(f.Nulls) > 0 {
		p.say("These held some of the weight: %s.", report.Join(f.Nulls, "; ", func(n model.Null) string { return fmt.Sprintf("%s (%.1f%%)", n.In(r.Data), 100*n.Weight) }))
	}
	if f.Outweighed {
		p.say("Since they held nearly all of it, we give no local exponents.")
	} else if behind := report.Behind(r); behind != "" {
		p.say("Our local exponents apply only %s.", behind)
	}
}

func (p *paragraph) interval(r *analysis.Result) {
	f, level := r.Finding, report.Level(r.Settings.Level)
	switch c := calibrationOf(r); {
	case len(c.Exponents) > 0 && f.Cuts.Chaotic == 0:
		// An earlier release made the run, and did not calibrate it as this one would.
		p.say("Intervals hold the central %s of %d draws over the choice of model (%s, weighted by how well they predict), the error of the fit and the variation between sample paths, as described in the manual of that version.",
			level, len(c.Exponents), data.Count(len(c.Rivals), "rival"))
	case len(c.Exponents) > 0:
		p.say("We drew %d exponents over the choice of model (%s, weighted by how well they predict), the error of the fit and the variation between sample paths.", len(c.Exponents), data.Count(len(c.Rivals), "rival"))
		p.say("A regression on those draws and on diagnostics of the series and the fits then gave the probability of chaos at even prior odds (the support) and the distribution of the exponent, in the manner of model output statistics (%s).", p.cite(gneiting))
		p.say("That regression is part of the program, and was fitted to its results on simulated series whose exponents are known, with whole families of systems held out to set its widths and its error rates.")
		p.say("The estimate is the median on the likelier side of zero. The interval is the central %s of the distribution, taken on the verdict's side of zero if the support is firm.", level)
	case r.Settings.Interval == analysis.Likelihood && r.Set != nil:
		p.say("Intervals span %d parameter vectors sampled from the %s likelihood-ratio confidence set (%s), and leave out the choice of model and observation noise.",
			len(r.Set.Members), level, p.cite(bailey))
		if f != nil && f.Cuts.Chaotic > 0 {
			p.say("Support for chaos was the share of those with an exponent above %g per step, times the weight that the other explanations left. It is not calibrated.", model.Neutral)
		}
	default:
		p.say("The exponents are point estimates.")
	}
	if f != nil && f.Cuts.Chaotic > 0 {
		p.say("A firm verdict needed support of at least %.3g or at most %.3g, and no diagnostic against it.", f.Cuts.Chaotic, f.Cuts.Calm)
		if f.Calibration != nil && r.Settings.Level == calibration.CutLevel {
			p.say("On held-out families, these cuts call at most %s of calm series chaotic, and deny at most %s of chaotic ones.", report.Percent(calibration.FalseAlarms), report.Percent(calibration.Denials))
		}
	}
}

func (p *paragraph) result(r *analysis.Result) {
	f := r.Finding
	if f == nil {
		p.say("The analysis was stopped before it reached a result.")
		return
	}
	if e := f.Exponent; report.Stated(e) {
		p.say("The global exponent was %s per %s.", typeset(report.Lambda(e)), r.Data.Unit)
	}
	if further := report.Further(f); further != "" {
		p.say("By the same calibration, %s.", strings.ReplaceAll(typeset(further), "the data resolve", "the data resolved"))
	}
	if pace := report.Pace(r); r.Best != nil && pace != "" {
		p.say("In the units of the clock: %s.", typeset(pace))
	}
	for h, l := range f.Local {
		if r.HasLocal() && r.Best.Local[h].Count > 0 {
			p.say("Over %s, local exponents had a 10th percentile of %s and a 90th of %s, and %s were positive.",
				report.Horizon(r.Data, l.Horizon), typeset(report.Interval(l.Q10)), typeset(report.Interval(l.Q90)), report.PercentInterval(l.PositiveFraction))
		}
	}
	outcome := map[verdict.Verdict]string{verdict.Chaotic: "The series was classed as chaotic", verdict.NotChaotic: "The series was classed as not chaotic",
		verdict.Inconclusive: "The evidence on chaos was inconclusive", verdict.CannotAssess: "The series could not be assessed"}[f.Verdict]
	if report.Likely(r) {
		outcome += ", but the series was " + report.Leaning(f.Support)
	}
	if r.Best != nil && !math.IsNaN(f.Support) {
		outcome += " (support for chaos " + report.Support(f.Support) + ")"
	}
	p.say("%s.", outcome)
	// The flags' messages advise the author, who finds them in the notes.
	if len(f.Flags) > 0 {
		p.say("Diagnostics flagged: %s.", report.Join(f.Flags, "; ", func(flag verdict.Flag) string { return strings.ReplaceAll(flag.Name.String(), "_", " ") }))
	}
}
