package export

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/data"
	"lyapscope/internal/report"
)

type addRow = func(cells ...string)

// TimeColumns place a row of a table in time.
const TimeColumns = "replicate,row,time,time_label"

// fitSheets returns the tidy tables of as much of a fit as there is.
func fitSheets(r *analysis.Result) []report.Sheet {
	sheet := func(name, header string, rows func(*analysis.Result, addRow)) report.Sheet {
		return report.Sheet{Name: name, Header: header, Rows: func(add addRow) { rows(r, add) }}
	}
	sheets := []report.Sheet{
		sheet("series", TimeColumns+",variable,role,value,transformed,fitted,residual", seriesRows),
		sheet("local", TimeColumns+",horizon,exponent,lower,upper,amplification,top_fifth,horizon_time", localRows),
		sheet("intervals", "quantity,horizon,estimate,lower,upper,level,method,per,horizon_time", intervalRows),
		sheet("spectrum", "rank,exponent", spectrumRows),
		sheet("likelihood-set", "member,height,exponent", memberRows),
		report.SheetOf("candidates", "lags,units,gcv,exponent", candidates(r.Grid), candidateRow),
	}
	if r.Finding == nil {
		return sheets
	}
	return append(sheets,
		sheet("pace", "quantity,estimate,lower,upper,unit", paceRows),
		sheet("autocorrelation", "variable,steps,autocorrelation,bound", autocorrelationRows),
		report.SheetOf("rivals", "lags,units,transform,observation_noise,weight,exponent,family,delay", report.WeighedRivals(r.Finding), rivalRow),
		report.SheetOf("explanations", "kind,period,weight", r.Finding.Nulls, explanationRow),
		report.SheetOf("draws", "exponent", calibrationOf(r).Exponents, func(x float64) []string { return Row(nil, x) }))
}

func csvRows(sheet report.Sheet) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	sheet.Rows(func(cells ...string) { _ = w.Write(cells) }) // A bytes.Buffer cannot fail.
	w.Flush()
	return out.Bytes()
}

// EachRow visits the rows of a series, with their TimeColumns.
func EachRow(s data.Series, visit func(row int, when []string)) {
	for i, run := range s.Runs() {
		replicate := ""
		if i < len(s.Replicates) {
			replicate = Text(s.Replicates[i].Name)
		}
		for row := run.Start; row < run.End; row++ {
			tick := s.Tick(row)
			visit(row, []string{replicate, strconv.Itoa(row + 1), Number(s.Clock.At(tick)), Text(s.Clock.Label(tick))})
		}
	}
}

func seriesRows(r *analysis.Result, add addRow) {
	p := r.Data
	EachRow(p.Series, func(row int, when []string) {
		input := func(name, role string, value float64) {
			add(append(when, Text(name), role, Number(value), "", "", "")...)
		}
		for c, column := range p.Series.State {
			scaled, fitted := math.NaN(), math.NaN()
			if c < len(p.State) {
				scaled = p.State[c].Values[row]
			}
			if r.Best != nil {
				fitted = r.Best.Fitted[c][row]
			}
			add(append(when, Text(column.Name), "state", Number(column.Values[row]), Number(scaled), Number(fitted), Number(scaled-fitted))...)
		}
		for _, column := range p.Series.Covariates {
			input(column.Name, "covariate", column.Values[row])
		}
		if s := p.Susceptibles; s != nil {
			input("births", "births", p.Series.Births[row])
			input("susceptibles", "reconstructed", s.Level[row])
			input("reporting_rate", "reconstructed", s.ReportingRate[row])
		}
	})
}

func localRows(r *analysis.Result, add addRow) {
	if !r.HasLocal() {
		return
	}
	for h, l := range r.Best.Local {
		band, banded := r.Band(h)
		top := l.TopFifth()
		EachRow(r.Data.Series, func(row int, when []string) {
			if math.IsNaN(l.Values[row]) {
				return
			}
			lower, upper := "", ""
			if banded {
				lower, upper = Number(band.Lower[row]), Number(band.Upper[row])
			}
			_, marked := slices.BinarySearch(top, row)
			add(append(when, strconv.Itoa(l.Horizon), Number(l.Values[row]), lower, upper, Number(l.Amplification[row]), strconv.FormatBool(marked),
				Number(report.HorizonTime(r.Data, l.Horizon)))...)
		})
	}
}

func intervalRows(r *analysis.Result, add addRow) {
	each := func(all interval.Intervals, method analysis.Method) {
		row := func(quantity string, steps int, i interval.Interval, unit string) {
			horizon, time := "", ""
			if steps > 0 {
				horizon, time = strconv.Itoa(steps), Number(report.HorizonTime(r.Data, steps))
			}
			add(quantity, horizon, Number(i.Estimate), Number(i.Lower), Number(i.Upper), Number(r.Settings.Level), method.String(), Text(unit), time)
		}
		row("exponent", 0, all.Exponent, r.Data.Unit)
		if method == analysis.Calibrated {
			for k, i := range r.Finding.Spectrum.Further {
				row("exponent_"+strconv.Itoa(k+2), 0, i, r.Data.Unit)
			}
			if d := r.Finding.Spectrum.KaplanYorke; d != nil {
				row("kaplan_yorke", 0, *d, "")
			}
		}
		for _, l := range all.Local {
			row("q10", l.Horizon, l.Q10, r.Data.Unit)
			row("q90", l.Horizon, l.Q90, r.Data.Unit)
			row("positive_fraction", l.Horizon, l.PositiveFraction, "")
		}
	}
	if r.Finding != nil && r.Best != nil {
		each(r.Finding.Intervals, r.Settings.Interval)
	}
	if r.Set != nil && r.Set.Filled() && r.Settings.Interval != analysis.Likelihood {
		each(r.Set.Intervals, analysis.Likelihood)
	}
}

func paceRows(r *analysis.Result, add addRow) {
	if r.Best != nil {
		p := r.Pace()
		for k, i := range []interval.Interval{p.Exponent, p.Doubling, p.Horizon} {
			add([]string{"exponent", "doubling_time", "forecast_horizon"}[k], Number(i.Estimate), Number(i.Lower), Number(i.Upper), Text(p.Unit))
		}
	}
}

func spectrumRows(r *analysis.Result, add addRow) {
	if r.Best != nil {
		for i, x := range r.Best.Spectrum {
			add(strconv.Itoa(i+1), Number(x))
		}
	}
}

// candidates are in the order of lags and then units, whichever was fitted first.
func candidates(g analysis.Grid) []analysis.Candidate {
	return slices.SortedFunc(slices.Values(g.Candidates), func(a, b analysis.Candidate) int { return cmp.Or(a.Lags-b.Lags, a.Units-b.Units) })
}

func candidateRow(c analysis.Candidate) []string {
	return Row([]string{strconv.Itoa(c.Lags), strconv.Itoa(c.Units)}, c.GCV, c.Exponent)
}

// calibrationOf is empty unless the intervals are calibrated.
func calibrationOf(r *analysis.Result) analysis.Calibration {
	if r.Finding == nil || r.Finding.Calibration == nil {
		return analysis.Calibration{}
	}
	return *r.Finding.Calibration
}

func rivalRow(m model.Rival) []string {
	family, _ := m.Family.MarshalText() // It cannot fail.
	return []string{strconv.Itoa(m.Lags), report.Join(m.Units, " ", strconv.Itoa), m.Transform.String(), strconv.FormatBool(m.StateSpace), Number(m.Weight), Number(m.Exponent),
		string(family), strconv.Itoa(m.Delay)}
}

func explanationRow(n model.Null) []string {
	kind, _ := n.Kind.MarshalText() // It cannot fail.
	return Row([]string{string(kind)}, cmp.Or(n.Period, math.NaN()), n.Weight)
}

func memberRows(r *analysis.Result, add addRow) {
	if r.Set != nil {
		for i, m := range r.Set.Members {
			add(strconv.Itoa(i+1), Number(m.Height), Number(m.Exponent))
		}
	}
}

func autocorrelationRows(r *analysis.Result, add addRow) {
	for c, check := range r.Finding.Checks {
		for i, rho := range check.Autocorrelation {
			add(Text(r.Data.State[c].Name), strconv.Itoa(i+1), Number(rho), Number(check.Bound))
		}
	}
}

// Text makes a user's text safe as a cell of a CSV. What a spreadsheet would
// take for a formula gets an apostrophe in front; a number is left alone.
func Text(text string) string {
	// Where the comma is the decimal mark, spreadsheets split cells at semicolons.
	parts := strings.Split(data.Printable(text), ";")
	for i, part := range parts {
		start := strings.TrimLeft(part, ` "`)
		_, err := strconv.ParseFloat(start, 64)
		number := err == nil && strings.Trim(start, "+-.0123456789eE") == ""
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 && !number {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Number writes a cell that reads back exactly. It is empty for NaN, and Inf or
// -Inf for an infinity, as R and pandas read them.
func Number(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+")
}

// Row has some cells, and then numbers.
func Row(cells []string, numbers ...float64) []string {
	return slices.Concat(cells, report.List(numbers, Number))
}
