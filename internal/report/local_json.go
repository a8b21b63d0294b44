package report

import (
	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
)

type quartilesJSON struct {
	Count  int   `json:"count"`
	Q25    Float `json:"q25"`
	Median Float `json:"median"`
	Q75    Float `json:"q75"`
}

type seasonJSON struct {
	Horizon int    `json:"horizon"`
	Season  string `json:"season"`
	quartilesJSON
}

type stratumJSON struct {
	Horizon int    `json:"horizon"`
	Column  string `json:"column"`
	From    Float  `json:"from"`
	To      Float  `json:"to"`
	quartilesJSON
}

type forecastErrorsJSON struct {
	Horizon     int             `json:"horizon"`
	Answer      analysis.Answer `json:"answer"`
	Ratio       Float           `json:"error_ratio"`
	Correlation IntervalJSON    `json:"rank_correlation"`
	Independent Float           `json:"independent_windows"`
}

type susceptiblesJSON struct {
	Unit          string `json:"unit"`
	UnitSize      Float  `json:"unit_size"`
	ReportingRate Float  `json:"reporting_rate"`
}

func (out *fitJSON) addPredictability(r *analysis.Result) {
	out.BySeason, out.ByState, out.ForecastErrors = []seasonJSON{}, []stratumJSON{}, []forecastErrorsJSON{}
	if s := r.Data.Susceptibles; s != nil {
		out.Susceptibles = &susceptiblesJSON{s.Unit, Float(s.UnitSize), Float(s.MeanReportingRate())}
	}
	if r.Best == nil || r.Best.Lags == 0 {
		return
	}
	for h, l := range r.Best.Local {
		for _, p := range r.BySeason(h) {
			out.BySeason = append(out.BySeason, seasonJSON{l.Horizon, p.Name, newQuartilesJSON(p.Summary)})
		}
		for c, column := range r.Data.State {
			for _, s := range r.ByState(h, c) {
				out.ByState = append(out.ByState, stratumJSON{l.Horizon, column.Name, Float(s.From), Float(s.To), newQuartilesJSON(s.Summary)})
			}
		}
		e := r.ForecastErrors(h)
		out.ForecastErrors = append(out.ForecastErrors,
			forecastErrorsJSON{l.Horizon, e.Answer, Float(e.Ratio), NewIntervalJSON(e.Correlation), Float(e.Independent)})
	}
}

func newQuartilesJSON(s lyapunov.Summary) quartilesJSON {
	return quartilesJSON{s.Count, Float(s.Q25), Float(s.Median), Float(s.Q75)}
}

// rowsJSON has arrays with an entry for each row of the series.
type rowsJSON struct {
	Time          []Float         `json:"time"`
	Local         []localRowsJSON `json:"local"`
	Susceptibles  []Float         `json:"susceptibles"`
	ReportingRate []Float         `json:"reporting_rate"`
}

type localRowsJSON struct {
	Horizon  int     `json:"horizon"`
	Estimate []Float `json:"estimate"`
	Lower    []Float `json:"lower"`
	Upper    []Float `json:"upper"`
	Error    []Float `json:"forecast_error"`
}

func newRowsJSON(r *analysis.Result) *rowsJSON {
	series := r.Data.Series
	out := &rowsJSON{Time: make([]Float, series.Len()), Local: []localRowsJSON{}}
	for row := range out.Time {
		out.Time[row] = Float(series.Clock.At(series.Tick(row)))
	}
	if s := r.Data.Susceptibles; s != nil {
		out.Susceptibles, out.ReportingRate = Floats(s.Level), Floats(s.ReportingRate)
	}
	if r.Best == nil || r.Best.Lags == 0 {
		return out
	}
	for h, l := range r.Best.Local {
		rows := localRowsJSON{Horizon: l.Horizon, Estimate: Floats(l.Values), Error: Floats(r.ForecastErrors(h).Errors)}
		if band, ok := r.Band(h); ok {
			rows.Lower, rows.Upper = Floats(band.Lower), Floats(band.Upper)
		}
		out.Local = append(out.Local, rows)
	}
	return out
}
