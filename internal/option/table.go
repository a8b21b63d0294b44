package option

import (
	"fmt"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/data/derive"
	"lyapscope/data/table"
)

// all is in the order of the printed command. Help and the form sort it by group.
var all = []Option{
	{
		Name: "sheet", Title: "Sheet", Group: File, Scope: Parsing, Page: "input.md#workbooks-and-arrays", Unset: "auto",
		Help:  "the workbook's `sheet`, by name or number (default: the first with numbers)",
		About: "A workbook's sheet. Auto takes the first with numbers.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Sheet) },
	}, {
		Name: "separator", Title: "Separator", Group: File, Scope: Parsing, Page: "input.md#the-table", Unset: "auto", Presets: table.Separators,
		Help:  "the `mark` between columns: comma, tab, semicolon, bar, space, none or any one character (default: as the file shows)",
		About: "What stands between the columns. Any one character may be typed.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Separator) },
	}, {
		Name: "header", Title: "Header", Group: File, Scope: Parsing, Page: "input.md#headers", Unset: "auto", Presets: []string{"none", "1", "2", "3"},
		Help:  "the `line` that names the columns, counted from 1, or none (default: as the file shows)",
		About: "The number of the line that names the columns, or none. Lines above it are ignored.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Header) },
	}, {
		Name: "skip", Title: "Skip", Group: File, Scope: Parsing, Page: "input.md#headers", Unset: "none", Presets: []string{"1", "2", "3"},
		Help:  "skip `N` lines below the --header, or else at the top",
		About: "The number of lines to skip below a stated header, or else at the top of the file.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Skip) },
	}, {
		Name: "decimal", Title: "Decimal", Group: File, Scope: Parsing, Unset: "auto", Presets: []string{"point", "comma"},
		Help:  "the decimal `mark` where the file leaves it in doubt: point or comma",
		About: "The decimal mark, in columns whose cells are all like 1.475.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Decimal) },
	}, {
		Name: "wide", Title: "Wide", Group: File, Scope: Parsing, Page: "input.md#twelve-months-a-row", Unset: "auto", Presets: []string{"yes", "no"},
		Help:  "`yes` if each row holds the 12 months of a year, or no (default: as the file shows)",
		About: "Whether each row of the file holds the 12 months of a year.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Wide) },
	}, {
		Name: "column", Title: "Columns", Group: Series, Scope: Selecting, Unset: "auto",
		Help:  "the series' `columns`, with commas between; several make a vector state (default: the one numeric column)",
		About: "The series. Several columns make a vector state.",
		Value: func(r *Request) pflag.Value { return Strings(&r.Selection.Columns) },
	}, {
		Name: "covariate", Title: "Covariates", Group: Series, Scope: Selecting, Unset: "none",
		Help:  "`columns` that drive the series but are not part of its state",
		About: "Columns that drive the series but are not part of its state.",
		Value: func(r *Request) pflag.Value { return Strings(&r.Selection.Covariates) },
	}, {
		Name: "time", Title: "Time", Group: Time, Scope: Selecting, Page: "input.md#time", Unset: "auto", Presets: []string{"none"},
		Help:  "the `column` of times, or none to take rows as evenly spaced (default: found by its name)",
		About: "The column of times, or several such as year,month. None takes the rows as evenly spaced.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Time) },
	}, {
		Name: "missing", Title: "Missing", Group: File, Scope: Parsing,
		Unset: "auto", Presets: []string{"none", "-1", "-9", "-99", "-999", "-9999", "99", "999", "9999"},
		Help:  "the `number` that stands for a missing value, such as -999; or none, if a number only looks like such a code",
		About: "The number that stands for a missing value. None says that a number only looks like such a code.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Missing) },
	}, {
		Name: "date-order", Title: "Date order", Group: Time, Scope: Selecting, Unset: "auto", Presets: []string{"dmy", "mdy", "ymd"},
		Help:  "the `order` of a date's parts where the file leaves it in doubt: dmy, mdy or ymd",
		About: "The order of day, month and year in a date such as 03/04/2020.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.DateOrder) },
	}, {
		Name: "order", Title: "Order", Group: Time, Scope: Selecting, Page: "input.md#the-order-of-rows", Unset: "auto", Presets: []string{"oldest-first", "newest-first"},
		Help:  "which `way` the rows run where no clock settles it: oldest-first or newest-first",
		About: "Which way the rows run, where there is no clock or it may count backward.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Order) },
	}, {
		Name: "bin", Title: "Bin", Group: Time, Scope: Selecting, Page: "input.md#binning",
		Unset: "none", Presets: []string{"week:mean", "week:sum", "month:mean", "month:sum"},
		Help:  "bring repeated or uneven times to steps of this `width`, by :mean or :sum: week:sum, 4days:mean, 0.5:mean",
		About: "Brings repeated or uneven times to even steps: a width, then :mean or :sum, such as 4days:mean.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Bin) },
	}, {
		Name: "by", Title: "By", Group: Rows, Scope: Selecting, Page: "../guides/many-series.md", Unset: "none", Presets: []string{table.EachColumn},
		Help:  "analyse apart each group of these `columns`, with commas between; the word columns means each column of a wide file",
		About: "The columns whose groups are analysed apart, in a table of verdicts. The word columns takes each column alone.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.By) },
	}, {
		Name: "replicate", Title: "Replicate", Group: Rows, Scope: Selecting, Page: "input.md#replicates", Unset: "none",
		Help:  "pool the runs that this `column` tells apart in one model",
		About: "The column that tells apart runs of one system, which are pooled in one model.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Replicate) },
	}, {
		Name: "births", Title: "Births", Group: Rows, Scope: Selecting, Page: "input.md#births", Unset: "none",
		Help:  "model susceptibles, with births from this `source`: a column's name, else a number (births in each row of the file as read), else FILE or FILE:COLUMN",
		About: "For cases of an immunising infection: births from a column, a file or a number. Press enter to choose.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Births) },
	}, {
		Name: "aggregate", Title: "Aggregate", Group: Rows, Scope: Selecting, Page: "input.md#aggregation",
		Unset: "none", Presets: []string{"2", "3", "4", "month", "quarter", "year"},
		Help:  "sum each `N` rows, on calendar boundaries; or each month, quarter or year",
		About: "Sum this many rows into one, or each calendar period. Season counts the summed rows.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Aggregate) },
	}, {
		Name: "from", Title: "From", Group: Rows, Scope: Selecting, Page: "input.md#span", Unset: "start",
		Help:  "start at this `time`: 1928, 1928Q2, 1931-04, a date or a plain time",
		About: "The first time to use: 1928, 1928Q2, 1931-04, a date or a plain time.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.From) },
	}, {
		Name: "to", Title: "To", Group: Rows, Scope: Selecting, Page: "input.md#span", Unset: "end",
		Help:  "end with this `time`, all of it included",
		About: "The last time to use. A year or a month counts in full.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.To) },
	}, {
		Name: "prepare", Title: "Prepare", Group: Series, Scope: Selecting, Page: "input.md#preparation", Unset: "none", Presets: derive.Names,
		Help:  "analyse what these `steps` make of the columns: differences, log-returns, detrend, angle, peaks or intervals",
		About: "Analyse the differences or log returns, the series less its trend, an angle that wraps, or a trace's peaks or their intervals.",
		Value: func(r *Request) pflag.Value { return String(&r.Selection.Prepare) },
	}, {
		Name: "transform", Title: "Transform", Group: Model, Presets: []string{"auto", "none", "log", "sqrt"},
		Help:  "the `scale` of the fit: auto, none, log or sqrt",
		About: "The scale of the fit. Counts and abundances often suit log or sqrt.",
		Value: func(r *Request) pflag.Value { return Text(&r.Settings.Transform) },
	}, {
		Name: "season", Title: "Season", Group: Model, Page: "input.md#season",
		Presets: []string{"auto", "none", "4", "7", "12", "13", "24", "26", "52"},
		Help:    "the `period` of seasonal inputs, in rows (after --aggregate); none; or auto, the calendar's year if the series follows it",
		About:   "The period of seasonal forcing, in rows. Auto takes the calendar's year, if the series follows it.",
		Value:   func(r *Request) pflag.Value { return Text(r.Settings.SeasonText()) },
	}, {
		Name: "dt", Title: "Time step", Group: Time, Unset: "none", Presets: []string{"0.01", "0.1", "0.25", "0.5", "1"},
		Help:  "the `time` between rows, such as 0.1 or 30days; exponents are then per unit of it, not per row",
		About: "The time between rows, such as 0.1 or 30days. With it, exponents are per unit of time.",
		Value: func(r *Request) pflag.Value { return Text(r.Settings.StepText()) },
	}, {
		Name: "lags", Title: "Lags", Group: Model, Page: "../method/exponents.md#selection",
		Presets: []string{"auto", "1", "2", "3", "4", "5", "6", "1-3", "1-6", "1-12"},
		Help:    fmt.Sprintf("candidate lags, up to %d: a number, or a `range` such as 1-6", analysis.MaxLags),
		About:   "How many past values the candidates use: a number, a range such as 1-6, or auto.",
		Value:   func(r *Request) pflag.Value { return Text(&r.Settings.Lags) },
	}, {
		Name: "units", Title: "Units", Group: Model, Page: "../method/exponents.md#selection",
		Presets: []string{"auto", "0", "1", "2", "3", "4", "0-4", "0-8", "0-12"},
		Help:    fmt.Sprintf("candidate hidden units, up to %d: a number, or a `range` such as 0-8; 0 is linear", analysis.MaxUnits),
		About:   "Hidden units of the candidates, 0 being linear: a number, a range such as 0-8, or auto.",
		Value:   func(r *Request) pflag.Value { return Text(&r.Settings.Units) },
	}, {
		Name: "delay", Title: "Delay", Group: Model, Unset: "auto", Presets: []string{"1", "2", "3", "4", "6", "8", "12"},
		Help:  "`rows` in one step of the model (default: chosen from the data)",
		About: "Rows in one step of the model. Raise it for a finely sampled flow.",
		Value: func(r *Request) pflag.Value { return Int(&r.Settings.Delay) },
	}, {
		Name: "horizon", Title: "Horizon", Group: Exponents, Presets: []string{"1", "2", "4", "8", "12", "24", "1,2,4,8"},
		Help:  fmt.Sprintf("`steps` of the local exponents, such as 1,4; up to %d", analysis.MaxHorizon),
		About: "Steps over which local exponents are taken. With several, such as 1,4,12, + and - switch between them at once.",
		Value: func(r *Request) pflag.Value { return Ints(&r.Settings.Horizons) },
	}, {
		Name: "wild", Title: "Wild values", Group: Model, Page: "../method/exponents.md#scale-delay-and-wild-values", Presets: []string{"omit", "keep"},
		Help:  "the `treatment` of a few values that are far from their forecast and leave no trace: omit or keep",
		About: "Whether lone wild values, such as typing slips, are left out of the fit.",
		Value: func(r *Request) pflag.Value { return Text(&r.Settings.Wild) },
	}, {
		Name: "interval", Title: "Interval", Group: Exponents, Page: "../method/exponents.md", Presets: []string{"calibrated", "likelihood", "none"},
		Help:  "the `method` of the intervals: calibrated, likelihood or none",
		About: "The kind of confidence interval. Without one, no verdict can be sure.",
		Value: func(r *Request) pflag.Value { return Text(&r.Settings.Interval) },
	}, {
		Name: "level", Title: "Level", Group: Exponents, Presets: []string{"0.8", "0.9", "0.95", "0.99"},
		Help:  "the confidence `level`, from 0.5 to 0.999",
		About: "The confidence level of the intervals.",
		Value: func(r *Request) pflag.Value { return Float(&r.Settings.Level) },
	}, {
		Name: "seed", Title: "Seed", Group: Computing, Presets: []string{"0", "1", "2", "3", "4", "5"},
		Help:  "the `number` that fixes every random choice (default 0)",
		About: "Fixes the random starts and draws. A sound verdict survives another seed.",
		Value: func(r *Request) pflag.Value { return Uint(&r.Settings.Seed) },
	}, {
		Name: "jobs", Title: "Jobs", Group: Computing, Scope: Running, Presets: []string{"1", "2", "4", "8"},
		Help:  "the `number` of cores to use (default: all); never changes a result",
		About: "The number of cores to use. It never changes a result.",
		Value: func(r *Request) pflag.Value { return Int(&r.Settings.Jobs) },
	},
}
