package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/forecast"
	"lyapscope/data"
	"lyapscope/internal/style"
)

// MethodName names a method of forecasting in a sentence.
func MethodName(m forecast.Method) string { return strings.ReplaceAll(m.String(), "_", " ") }

// Forecast reports a series' forecasts and their skill.
func Forecast(f *analysis.Forecast) string {
	subject := []string{f.Series.Source}
	if f.Series.Group != "" {
		subject = append(subject, f.Series.Group)
	}
	subject = append(subject, join(f.Series.State, ", ", func(c data.Column) string { return c.Name }))
	head := Wrap(data.Printable(strings.Join(subject, " · "))) + "\n" + Wrap(ForecastOutlook(f)) + "\n"
	if f.Plan == nil {
		return Sections(head, Notes(f.Notes))
	}
	curve := NeighboursPlot(f).Render(width-2, 9) + "\n"
	return Sections(head,
		style.Strong.Render("Forecast, with "+forecastLevel(f)+" prediction intervals")+"\n"+ForecastTable(f),
		style.Strong.Render("Skill on the held-out rows")+" (1 is perfect, 0 no better than the mean)\n"+SkillTable(f),
		style.Strong.Render("Settings, chosen on the training rows")+"\n"+forecastSettings(f),
		style.Strong.Render("Local linear error against neighbours")+" (an early dip suggests nonlinearity)\n"+curve,
		Notes(f.Notes))
}

func forecastLevel(f *analysis.Forecast) string { return fmt.Sprintf("%.4g%%", 100*f.Level) }

// ForecastOutlook says in words how well, and how far, the series was predicted.
func ForecastOutlook(f *analysis.Forecast) string {
	// A skill below this is of little use, and easily had by luck.
	const useful = 0.2
	if f.Plan == nil {
		return "No forecast. " + Sentence(data.Printable(f.Reason))
	}
	lead, first := f.Plan.Ranking[0], f.Scores[0]
	text := fmt.Sprintf("The %s forecast was chosen on the first %d rows. ", MethodName(lead), f.Split)
	reach := 0
	for reach < len(f.Scores) && f.Scores[reach].Skill[lead] >= useful {
		reach++
	}
	switch {
	case math.IsNaN(first.Skill[lead]):
		return text + "Too few of the rest could be forecast to measure its skill."
	case lead == forecast.Mean:
		return text + "No other method did clearly better there."
	case reach == 0:
		return text + fmt.Sprintf("On %d held-out values it showed little or no skill (%s one step ahead).", first.Count, skill(first.Skill[lead]))
	}
	text += fmt.Sprintf("On %d held-out values its skill one step ahead is %s", first.Count, skill(first.Skill[lead]))
	if lead != forecast.Linear {
		text += fmt.Sprintf(" (linear model: %s)", skill(first.Skill[forecast.Linear]))
	}
	if reach == len(f.Scores) || math.IsNaN(f.Scores[reach].Skill[lead]) {
		return text + fmt.Sprintf(", and it stays above %g for at least %s.", useful, Count(reach, "step"))
	}
	return text + fmt.Sprintf(", and it falls below %g at step %d.", useful, reach+1)
}

func skill(x float64) string {
	if x < -99 {
		return "<-99"
	} else if math.IsNaN(x) {
		return "n/a"
	}
	return strings.Replace(fmt.Sprintf("%.2f", x), "-0.00", "0.00", 1)
}

// ForecastTable lists the forecasts past the end, in the data's units.
func ForecastTable(f *analysis.Forecast) string {
	rows := []string{"time\tforecast\tlower\tupper\tmethod"}
	if of := forecastOf(f, f.Future[0]); of != "" {
		rows[0] = "of\t" + rows[0]
	}
	for _, p := range f.Future {
		v := p.By[p.Method]
		// The limits show three digits of their distance, whatever the level of the series.
		digits := 4
		if extra := math.Log10(math.Abs(v.Estimate) / (v.Upper - v.Lower)); extra > 1 {
			digits = 3 + int(min(math.Ceil(extra), 7))
		}
		rows = append(rows, forecastOf(f, p)+f.Series.Clock.Label(p.Tick)+"\t"+
			join([]float64{v.Estimate, v.Lower, v.Upper}, "\t", func(x float64) string { return forecastValue(x, digits) })+"\t"+MethodName(p.Method))
	}
	return Columns(rows...)
}

// forecastOf is the cell that names a prediction's replicate and column, where there are several.
func forecastOf(f *analysis.Forecast, p analysis.Prediction) string {
	var names []string
	if len(f.Series.Replicates) > 1 {
		names = append(names, f.Series.Replicates[f.Replicate(p.Origin)].Name)
	}
	if len(f.Series.State) > 1 {
		names = append(names, f.Series.State[p.Column].Name)
	}
	if names == nil {
		return ""
	}
	return data.Printable(strings.Join(names, " ")) + "\t"
}

func forecastValue(x float64, digits int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "n/a"
	case size >= math.Pow10(digits-1) && size < 1e12:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// SkillTable lists each method's skill by horizon.
func SkillTable(f *analysis.Forecast) string {
	rows := []string{"step\tsimplex\tlocal\tnet\tlinear\tlast\tmean\tcount"}
	for _, s := range f.Scores {
		rows = append(rows, fmt.Sprintf("%d\t%s\t%d", s.Horizon, join(s.Skill[:], "\t", skill), s.Count))
	}
	return Columns(rows...)
}

func forecastSettings(f *analysis.Forecast) string {
	rows := []string{"scale\t" + f.Scale, "step\t" + Count(f.Delay, "row")}
	for _, m := range f.Plan.Ranking {
		c := f.Plan.Choices[m]
		text := "error " + Number(c.Error) + " SD"
		if m < forecast.LastValue {
			text += ", " + Count(c.Lags, "lag")
		}
		if c.Neighbours > 0 {
			text += ", " + Count(c.Neighbours, "neighbour")
		}
		rows = append(rows, MethodName(m)+"\t"+text)
	}
	return Columns(rows...)
}
