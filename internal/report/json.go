package report

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/version"
)

// JSON writes a finished analysis as one line.
func JSON(w io.Writer, r *analysis.Result) error { return fitJSON(r).Write(w) }

// JSONWithRows is JSON with the values for each row of the series.
func JSONWithRows(w io.Writer, r *analysis.Result) error {
	return append(fitJSON(r), Object{{"rows", rowsJSON(r)}}...).Write(w)
}

func fitJSON(r *analysis.Result) Object {
	p, f := r.Data, r.Finding
	var model, noise, spread, susceptibles, set, cuts, dimension Object
	var spectrum []Float
	standardError, skeleton := math.NaN(), math.NaN()
	if b := r.Best; b != nil {
		model = Object{{"family", b.Family}, {"lags", b.Lags}, {"units", b.Units}, {"transform", p.Transform}, {"scale", p.Scale}, {"delay", p.Delay},
			{"parameters", b.Parameters}, {"rss", Floats(b.RSS)}, {"explained", Floats(b.Explained)}}
		spread = Object{{"horizons", b.Spread.Horizons}, {"iqr", Floats(b.Spread.IQR)}, {"slope", b.Spread.Slope}}
		standardError, skeleton, noise, spectrum = b.StandardError, b.Skeleton, noiseJSON(b), Floats(b.Spectrum)
	}
	if s := p.Susceptibles; s != nil {
		susceptibles = Object{{"unit", s.Unit}, {"unit_size", s.UnitSize}, {"reporting_rate", s.MeanReportingRate()}}
	}
	if s := r.Set; s != nil {
		set = Object{{"members", len(s.Members)}, {"near_cutoff", s.NearCutoff}, {"filled", s.Filled()}}
	}
	if f.Cuts.Chaotic > 0 {
		cuts = Object{{"not_chaotic", f.Cuts.Calm}, {"chaotic", f.Cuts.Chaotic}}
	}
	if d := f.Spectrum.KaplanYorke; d != nil {
		dimension = IntervalJSON(*d)
	}
	bySeason, byState, forecastErrors := predictabilityJSON(r)
	return Object{
		{"group", Optional(p.Series.Group)}, {"n", p.N}, {"verdict", f.Verdict}, {"reason", f.Reason}, {"condition", f.Condition},
		{"flags", append([]verdict.Flag{}, f.Flags...)}, {"replicates", len(p.Series.Runs())}, {"thinning", max(1, p.Thinning)}, {"support", f.Support}, {"cuts", cuts}, {"unit", p.Unit},
		{"interval", r.Settings.Interval}, {"level", r.Settings.Level}, {"model", model}, {"exponent", f.Exponent},
		{"standard_error", standardError}, {"skeleton", skeleton}, {"noise", noise}, {"checks", List(f.Checks, checkJSON)},
		{"rivals", List(WeighedRivals(f), rivalJSON)}, {"explanations", List(f.Nulls, explanationJSON)},
		{"spectrum", spectrum}, {"exponents", List(f.Exponents(), IntervalJSON)}, {"kaplan_yorke", dimension}, {"kaplan_yorke_reason", Optional(f.Spectrum.Reason)},
		{"local", localJSON(r)}, {"by_season", bySeason}, {"by_state", byState},
		{"forecast_errors", forecastErrors}, {"susceptibles", susceptibles}, {"spread", spread}, {"likelihood_set", set},
		{"candidates", List(r.Grid.Candidates, candidateJSON)}, {"notes", f.Notes},
		{"pace", paceJSON(r)}, {"effects", effectsJSON(r)}, {"settings", settingsJSON(r)},
	}
}

func settingsJSON(r *analysis.Result) Object {
	s, series := r.Settings, r.Data.Series
	return Object{{"seed", s.Seed}, {"season", cmp.Or(s.Season, math.NaN())}, {"version", cmp.Or(r.Origin.Program, version.String())}, {"command", r.Origin.Command},
		{"columns", List(series.State, func(c data.Column) string { return c.Name })}, {"covariates", List(series.Covariates, func(c data.Column) string { return c.Name })},
		{"prepared", series.Prepared}, {"transform", s.Transform}, {"lags", s.Lags}, {"units", s.Units}, {"delay", s.Delay}, {"horizon", s.Horizons}, {"wild", s.Wild},
		{"dt", s.StepText().String()}, {"selection", r.Origin.Selection}, {"input_sha256", r.Origin.Hash}}
}

func noiseJSON(f *analysis.Fit) Object {
	var process, observation []Float
	for _, n := range f.Noise {
		if !f.StateSpace {
			n.Observation = math.NaN()
		}
		process, observation = append(process, Float(n.Process)), append(observation, Float(n.Observation))
	}
	return Object{{"process", process}, {"observation", observation}, {"observation_estimated", f.StateSpace}, {"counts", f.Counts}}
}

func checkJSON(c analysis.Check) Object {
	return Object{{"autocorrelation", Floats(c.Autocorrelation)}, {"bound", c.Bound}, {"ljung_box_p", c.LjungBoxP},
		{"held_out", c.HeldOut}, {"skill_over_mean", c.SkillOverMean}, {"skill_over_linear", c.SkillOverLinear}}
}

func rivalJSON(m model.Rival) Object {
	return Object{{"family", m.Family}, {"lags", m.Lags}, {"units", m.Units}, {"transform", m.Transform}, {"delay", m.Delay},
		{"observation_noise", m.StateSpace}, {"counts", m.Counts}, {"weight", m.Weight}, {"exponent", m.Exponent}}
}

func explanationJSON(n model.Null) Object {
	return Object{{"kind", n.Kind}, {"period", cmp.Or(n.Period, math.NaN())}, {"weight", n.Weight}}
}

func candidateJSON(c analysis.Candidate) Object {
	return Object{{"lags", c.Lags}, {"units", c.Units}, {"gcv", c.GCV}, {"exponent", c.Exponent}}
}

func localJSON(r *analysis.Result) []Object {
	all := []Object{}
	for h, l := range r.Finding.Local {
		local := r.Best.Local[h]
		if r.Finding.Outweighed {
			local = analysis.Local{Summary: lyapunov.Summarise(nil)}
		}
		a := lyapunov.Summarise(local.Amplification)
		all = append(all, Object{{"horizon", l.Horizon}, {"horizon_time", HorizonTime(r.Data, l.Horizon)},
			{"count", local.Count}, {"q10", l.Q10}, {"median", local.Median}, {"q90", l.Q90},
			{"positive_fraction", l.PositiveFraction}, {"amplification", Object{{"q10", a.Q10}, {"median", a.Median}, {"q90", a.Q90}}}})
	}
	return all
}

func predictabilityJSON(r *analysis.Result) (bySeason, byState, forecastErrors []Object) {
	bySeason, byState, forecastErrors = []Object{}, []Object{}, []Object{}
	if !r.HasLocal() {
		return bySeason, byState, forecastErrors
	}
	withQuartiles := func(o Object, s lyapunov.Summary) Object {
		return append(o, Object{{"count", s.Count}, {"q25", s.Q25}, {"median", s.Median}, {"q75", s.Q75}}...)
	}
	for h, l := range r.Best.Local {
		for _, p := range predictability.BySeason(r, h) {
			bySeason = append(bySeason, withQuartiles(Object{{"horizon", l.Horizon}, {"season", p.Name}}, p.Summary))
		}
		for c, column := range r.Data.State {
			for _, s := range predictability.ByState(r, h, c) {
				byState = append(byState, withQuartiles(Object{{"horizon", l.Horizon}, {"column", column.Name}, {"from", s.From}, {"to", s.To}}, s.Summary))
			}
		}
		e := predictability.ForecastErrors(r, h)
		forecastErrors = append(forecastErrors, Object{{"horizon", l.Horizon}, {"answer", e.Answer}, {"error_ratio", e.Ratio},
			{"rank_correlation", e.Correlation}, {"independent_windows", e.Independent}})
	}
	return bySeason, byState, forecastErrors
}

// rowsJSON has arrays with an entry for each row of the series.
func rowsJSON(r *analysis.Result) Object {
	series, local := r.Data.Series, []Object{}
	times := make([]Float, series.Len())
	for row := range times {
		times[row] = Float(series.Clock.At(series.Tick(row)))
	}
	var susceptibles, reportingRate []Float
	if s := r.Data.Susceptibles; s != nil {
		susceptibles, reportingRate = Floats(s.Level), Floats(s.ReportingRate)
	}
	if r.HasLocal() {
		for h, l := range r.Best.Local {
			var lower, upper []Float
			if band, ok := r.Band(h); ok {
				lower, upper = Floats(band.Lower), Floats(band.Upper)
			}
			local = append(local, Object{{"horizon", l.Horizon}, {"horizon_time", HorizonTime(r.Data, l.Horizon)},
				{"estimate", Floats(l.Values)}, {"lower", lower}, {"upper", upper},
				{"forecast_error", Floats(predictability.ForecastErrors(r, h).Errors)}})
		}
	}
	return Object{{"time", times}, {"local", local}, {"susceptibles", susceptibles}, {"reporting_rate", reportingRate}}
}

// Object is a JSON object whose members keep their order; nil is null. A float64
// is written as a Float, an interval as its estimate and limits, and a []string
// never as null. Any other value is left to encoding/json.
type Object []struct {
	Name  string
	Value any
}

// Write prints the object as one line.
func (o Object) Write(w io.Writer) error { return json.NewEncoder(w).Encode(o) }

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) {
	if o == nil {
		return []byte("null"), nil
	}
	text := []byte{'{'}
	for _, member := range o {
		value := member.Value
		switch v := value.(type) {
		case omitted:
			continue
		case float64:
			value = Float(v)
		case interval.Interval:
			value = IntervalJSON(v)
		case []string:
			value = append([]string{}, v...)
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		if len(text) > 1 {
			text = append(text, ',')
		}
		text = append(append(strconv.AppendQuote(text, member.Name), ':'), encoded...)
	}
	return append(text, '}'), nil
}

type omitted struct{}

// Optional leaves a member out of its Object if the value is zero.
func Optional[T comparable](value T) any {
	if value == *new(T) {
		return omitted{}
	}
	return value
}

// List is data.Map for JSON, which must have [] for none.
func List[T, J any](items []T, convert func(T) J) []J {
	return append([]J{}, data.Map(items, convert)...)
}

// Float is a number in JSON output: null unless it is finite.
type Float float64

// MarshalJSON implements json.Marshaler.
func (f Float) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// Floats converts numbers for JSON output.
func Floats(values []float64) []Float { return List(values, func(x float64) Float { return Float(x) }) }

// IntervalJSON is an estimate with its limits.
func IntervalJSON(i interval.Interval) Object {
	return Object{{"estimate", i.Estimate}, {"lower", i.Lower}, {"upper", i.Upper}}
}
