package coverage

import (
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Bootstrap is a parametric bootstrap: the winning model taken as the truth, and observed as the data were.
type Bootstrap struct {
	data     *prepare.Data
	model    model.Model
	settings analysis.Settings
}

// BootstrapOf returns that of a finished analysis, or nil if it found no
// stationary dynamics to imitate.
func BootstrapOf(r *analysis.Result) *Bootstrap {
	if r.Best == nil || r.Best.Lags == 0 || r.Finding.Verdict == verdict.CannotAssess || r.Finding.Condition == verdict.Trend {
		return nil
	}
	return &Bootstrap{r.Data, r.Best.Model, r.Settings}
}

// Settings returns the data's settings, for series that are already thinned. A
// delay above one row is fixed, since the model says nothing of the rows between its steps.
func (b *Bootstrap) Settings() analysis.Settings {
	s := b.settings
	p := b.data
	if p.Delay > 1 {
		s.Delay = p.Delay / p.Thinning
	}
	if p.Thinning > 1 {
		s.DT = p.StepTime / float64(s.Delay)
		if s.Season > 0 {
			// A period under two thinned rows is seen as its alias.
			frequency := math.Abs(math.Remainder(b.spacing()/s.Season, 1))
			if s.Season = 0; frequency > 0 {
				s.Season = 1 / frequency
			}
		}
	}
	return s
}

// spacing returns the mean number of the data's rows between those that thinning keeps.
func (b *Bootstrap) spacing() float64 {
	return float64(b.data.Delay) / float64(b.data.Delay/b.data.Thinning)
}

// thin drops the rows that thinning skips. Left as gaps, they would pass for
// strands of their own, and widen the intervals.
func (b *Bootstrap) thin(series data.Series) data.Series {
	p := b.data
	var kept []int
	for i, run := range series.Runs() {
		if i < len(series.Replicates) {
			r := &series.Replicates[i]
			r.Row, r.Tick = len(kept), int(math.Round(float64(r.Tick)/b.spacing()))
		}
		for row := run.Start; row < run.End; row++ {
			if strand := (row - run.Start) % p.Delay; strand%p.Thinning == 0 && strand <= p.Delay-p.Thinning {
				kept = append(kept, row)
			}
		}
	}
	keep := func(values []float64) []float64 { return data.Pick(values, kept) }
	series.State, series.Covariates = data.MapColumns(series.State, keep), data.MapColumns(series.Covariates, keep)
	series.Clock.Step *= b.spacing()
	return series
}

// Truth measures the model's own Jacobians on a long run with its process noise.
func (b *Bootstrap) Truth() interval.Functionals {
	const settle, steps = 200, 100_000
	lags := b.model.Design().Lags
	orbit := model.Simulate(b.model, 0, settle+steps, work.Seed(b.settings.Seed).Named("truth").Stream())
	return interval.Measure(orbit.After(settle, lags).Path(b.model.Map()), b.settings.Horizons, b.data.StepTime)
}

// Draw simulates a series stretch times as long as the data, repeating their
// gaps. Each replicate starts from its first observed state. Rows that thinning
// skipped are dropped.
func (b *Bootstrap) Draw(seed work.Seed, stretch int) data.Series {
	p, rng := b.data, seed.Stream()
	series := p.Series
	blank := func([]float64) []float64 { return slices.Repeat([]float64{math.NaN()}, stretch*p.Series.Len()) }
	series.State, series.Covariates, series.Notes = data.MapColumns(series.State, blank), data.MapColumns(series.Covariates, blank), nil
	if series.Births != nil {
		series.Births = nil
		for _, run := range p.Series.Runs() {
			series.Births = append(series.Births, slices.Repeat(p.Series.Births[run.Start:run.End], stretch)...)
		}
	}
	series.Replicates = slices.Clone(series.Replicates)
	for i := range series.Replicates {
		series.Replicates[i].Row *= stretch
	}
	for _, run := range p.Series.Runs() {
		for strand := 0; strand <= min(p.Delay-p.Thinning, run.End-run.Start); strand += p.Thinning {
			b.fill(series, run, strand, stretch, rng)
		}
	}
	return b.thin(series)
}

// fill simulates every Delay-th row of a replicate, from its row strand on.
func (b *Bootstrap) fill(series data.Series, run data.Span, strand, stretch int, rng *rand.Rand) {
	p, d, length := b.data, b.model.Design(), run.End-run.Start
	row := slices.IndexFunc(d.Starts, func(start int) bool {
		return start >= run.Start && start < run.End && (start-run.Start)%p.Delay == strand
	})
	if row < 0 {
		return
	}
	first := d.Starts[row] - (d.Lags-1)*p.Delay - run.Start
	orbit := model.Simulate(b.model, row, stretch*length/p.Delay, rng)
	// each sets a column's rows, where the data have no gap, from the orbit's steps.
	each := func(out, known, raw data.Column, given int, value func(step int) float64) {
		for i := strand; i < stretch*length; i += p.Delay {
			at, step := run.Start+i%length, (i-first)/p.Delay
			switch {
			case math.IsNaN(known.Values[at]):
			case step < given:
				out.Values[stretch*run.Start+i] = raw.Values[at]
			default:
				out.Values[stretch*run.Start+i] = value(step)
			}
		}
	}
	for c, v := range orbit.State {
		observation := b.model.Summary().Noise[c].Observation
		record := recorder(p.Scales[c], p.Series.State[c])
		if b.model.Summary().Counts {
			sign := p.Scales[c].Sign()
			record = func(logMean float64) float64 { return sign * statespace.Count(sign*logMean, rng) }
		}
		each(series.State[c], p.State[c], p.Series.State[c], d.Lags, func(step int) float64 {
			return record(v.Mean + v.SD*(v.Values[step]+observation*rng.NormFloat64()))
		})
	}
	if series.Births != nil {
		births := data.Column{Values: p.Series.Births}
		each(data.Column{Values: series.Births}, births, births, d.Lags, func(step int) float64 { return p.Susceptibles.UnitSize * orbit.Balances()[0].Inflow[step] })
	}
	for c, replayed := range orbit.Covariates() {
		raw := p.Series.Covariates[c]
		v := embed.Standardise(raw.Values)
		each(series.Covariates[c], raw, raw, d.Lags, func(step int) float64 { return v.Mean + v.SD*replayed[step] })
	}
}

// recorder returns the way back from a column's scale. Where the column has
// zeros, nothing is recorded between zero and its least positive value, on
// which the scale's shift depends.
func recorder(scale data.Scale, column data.Column) func(float64) float64 {
	least, zeros := math.Inf(1), slices.Min(data.Present(column.Values)) == 0
	for _, x := range column.Values {
		if x > 0 {
			least = min(least, x)
		}
	}
	return func(y float64) float64 {
		x := scale.Inverse(y)
		if zeros && scale.Shift > 0 && x < least {
			return least * math.Round(max(x, 0)/least)
		}
		return x
	}
}
