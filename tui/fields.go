package tui

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/tui/dialog"
)

// field is a row of the settings form. Its value is either text or columns.
type field struct {
	name, about string
	// flag is the same setting on the command line.
	flag string
	// get and set convert to and from text; ← and → step through the presets.
	get     func(dataset.Dataset) string
	set     func(*dataset.Dataset, string) error
	presets []string
	// further finds more presets, which take a pass over the table.
	further func(dataset.Dataset) []string
	// choose, if set, opens a dialog in place of the editor.
	choose func(*model, *form)
	// selects is true if a change calls for the series to be picked anew.
	selects bool
	// columns points to the part of a selection that the field chooses.
	columns func(*table.Selection) *[]string
	quota   dialog.Quota
}

// fields lists the settings that apply to a study.
func fields(s dataset.Dataset) []field {
	all := []field{
		columnsField(s, "Columns", "The series. Several columns make a vector state.", dialog.NeedOne,
			func(s data.Series) []data.Column { return s.State }, func(sel *table.Selection) *[]string { return &sel.Columns }),
		columnsField(s, "Covariates", "Columns that drive the series but are not part of its state.", dialog.AnyNumber,
			func(s data.Series) []data.Column { return s.Covariates }, func(sel *table.Selection) *[]string { return &sel.Covariates }),
	}
	all = append(all,
		textField("Transform", "The scale of the fit. Counts and abundances often suit log or sqrt.",
			func(s *analysis.Settings) textual { return &s.Transform }, texts(data.Auto, data.Identity, data.Log, data.Sqrt)...),
		textField("Season", "The period of seasonal forcing, in rows. Auto takes the calendar's year, if the series follows it.",
			func(s *analysis.Settings) textual { return s.SeasonText() }, "auto", "none", "4", "7", "12", "13", "24", "26", "52"),
		textField("Lags", "How many past values the candidates use: a number, a range such as 1-6, or auto.",
			func(s *analysis.Settings) textual { return &s.Lags }, "auto", "1", "2", "3", "4", "5", "6", "1-3", "1-6", "1-12"),
		textField("Units", "Hidden units of the candidates, 0 being linear: a number, a range such as 0-8, or auto.",
			func(s *analysis.Settings) textual { return &s.Units }, "auto", "0", "1", "2", "3", "4", "0-4", "0-8", "0-12"),
		numberField("Delay", "Rows in one step of the model. Raise it for a finely sampled flow.", "auto",
			func(s *analysis.Settings) *int { return &s.Delay }, "auto", "1", "2", "3", "4", "6", "8", "12"),
		horizonField(),
		textField("Interval", "The kind of confidence interval. Without one, no verdict can be sure.",
			func(s *analysis.Settings) textual { return &s.Interval }, texts(analysis.Methods()...)...),
		numberField("Level", "The confidence level of the intervals.", "",
			func(s *analysis.Settings) *float64 { return &s.Level }, "0.8", "0.9", "0.95", "0.99"),
		numberField("Time step", "The time between rows. With it, exponents are per unit of time.", "none",
			func(s *analysis.Settings) *float64 { return &s.DT }, "none", "0.01", "0.1", "0.25", "0.5", "1"),
		numberField("Seed", "Fixes the random starts and draws. A sound verdict survives another seed.", "",
			func(s *analysis.Settings) *uint64 { return &s.Seed }, "0", "1", "2", "3", "4", "5"),
		birthsField(),
		selectionField("Aggregate", "Sum this many rows into one, or each calendar period. Season counts the summed rows.",
			func(sel *table.Selection) *string { return &sel.Aggregate }, "none", "2", "3", "4", "month", "quarter", "year"),
		selectionField("From", "The first time to use: 1928, 1928Q2, 1931-04, a date or a plain time.",
			func(sel *table.Selection) *string { return &sel.From }, "start"),
		selectionField("To", "The last time to use. A year or a month counts in full.",
			func(sel *table.Selection) *string { return &sel.To }, "end"),
		selectionField("Replicate", "The column that tells apart runs of one system, which are pooled in one model.",
			func(sel *table.Selection) *string { return &sel.Replicate }, append([]string{"none"}, s.Labels...)...),
		byField(s),
		selectionField("Time", "The column of times, or several such as year,month. None takes the rows as evenly spaced.",
			func(sel *table.Selection) *string { return &sel.Time }, "auto", "none"),
		selectionField("Bin", "Brings repeated or uneven times to even steps: a width, then :mean or :sum, such as 4days:mean.",
			func(sel *table.Selection) *string { return &sel.Bin }, "none", "week:mean", "week:sum", "month:mean", "month:sum"),
		selectionField("Date order", "The order of day, month and year in a date such as 03/04/2020.",
			func(sel *table.Selection) *string { return &sel.DateOrder }, "auto", "dmy", "mdy", "ymd"),
		formatField("Decimal", "The decimal mark, in columns whose cells are all like 1.475.",
			func(sel *table.Selection) *string { return &sel.Decimal }, "auto", "point", "comma"),
		formatField("Missing", "The number that stands for a missing value. None says that a number only looks like such a code.",
			func(sel *table.Selection) *string { return &sel.Missing }, "auto", "none", "-1", "-9", "-99", "-999", "-9999", "99", "999", "9999"),
		formatField("Wide", "Whether each row of the file holds the 12 months of a year.",
			func(sel *table.Selection) *string { return &sel.Wide }, "auto", "yes", "no"),
		formatField("Sheet", "A workbook's sheet. Auto takes the first with numbers.",
			func(sel *table.Selection) *string { return &sel.Sheet }, append([]string{"auto"}, s.Outline.Sheets()...)...),
		numberField("Jobs", "The number of cores to use. It never changes a result.", "",
			func(s *analysis.Settings) *int { return &s.Jobs }, "1", "2", "4", "8"),
	)
	for i, f := range all {
		all[i].flag = "--" + cmp.Or(irregularFlags[f.name], strings.ToLower(f.name))
	}
	if s.Selection.By != "" && len(s.Groups) > 1 && s.Single {
		all = append(all, groupField(s))
	}
	return all
}

// irregularFlags are those that are not their field's name.
var irregularFlags = map[string]string{"Columns": "column", "Covariates": "covariate", "Time step": "dt", "Date order": "date-order"}

// columnsField is typed for several files, which have no one list of columns to choose from.
func columnsField(s dataset.Dataset, name, about string, q dialog.Quota, of func(data.Series) []data.Column, at func(*table.Selection) *[]string) field {
	if !s.Several || s.Outline != nil {
		return field{name: name, about: about, quota: q, columns: at, get: func(s dataset.Dataset) string {
			if asked := *at(&s.Selection); s.Stale && (len(asked) > 0 || q == dialog.AnyNumber) {
				return strings.Join(asked, ", ")
			}
			return strings.Join(names(of(s.Series())), ", ")
		}}
	}
	unset := [...]string{dialog.NeedOne: "auto", dialog.AnyNumber: "none"}[q]
	return field{name: name, about: about + " Type their names, with commas between.", presets: []string{unset}, selects: true,
		get: func(s dataset.Dataset) string { return cmp.Or(strings.Join(*at(&s.Selection), ","), unset) },
		set: func(s *dataset.Dataset, text string) error {
			if *at(&s.Selection) = nil; text != unset {
				for column := range strings.SplitSeq(text, ",") {
					*at(&s.Selection) = append(*at(&s.Selection), strings.TrimSpace(column))
				}
			}
			return nil
		}}
}

// byField lets go of any one group, as the groups will be others.
func byField(s dataset.Dataset) field {
	f := selectionField("By", "The column whose groups are analysed apart, in a table of verdicts.",
		func(sel *table.Selection) *string { return &sel.By }, append([]string{"none"}, s.Labels...)...)
	set := f.set
	f.set = func(s *dataset.Dataset, text string) error {
		s.Single, s.Narrowed, s.Index = false, false, 0
		return set(s, text)
	}
	return f
}

// formatField has the input read anew.
func formatField(name, about string, at func(*table.Selection) *string, presets ...string) field {
	f := selectionField(name, about, at, presets...)
	set := f.set
	f.set = func(s *dataset.Dataset, text string) error {
		s.Reformat = true
		return set(s, text)
	}
	return f
}

// selectionField sets a part of the selection, which the first preset leaves empty.
func selectionField(name, about string, at func(*table.Selection) *string, presets ...string) field {
	return field{name: name, about: about, presets: presets, selects: true,
		get: func(s dataset.Dataset) string { return cmp.Or(*at(&s.Selection), presets[0]) },
		set: func(s *dataset.Dataset, text string) error {
			if text == presets[0] {
				text = ""
			}
			*at(&s.Selection) = text
			return nil
		},
	}
}

type textual interface {
	fmt.Stringer
	encoding.TextUnmarshaler
}

func textField(name, about string, at func(*analysis.Settings) textual, presets ...string) field {
	return field{name: name, about: about, presets: presets,
		get: func(s dataset.Dataset) string { return at(&s.Settings).String() },
		set: func(s *dataset.Dataset, text string) error { return at(&s.Settings).UnmarshalText([]byte(text)) },
	}
}

// numberField shows zero as the word unset, if there is one.
func numberField[T int | uint64 | float64](name, about, unset string, at func(*analysis.Settings) *T, presets ...string) field {
	return field{name: name, about: about, presets: presets,
		get: func(s dataset.Dataset) string {
			if value := *at(&s.Settings); value != 0 || unset == "" {
				return fmt.Sprint(value)
			}
			return unset
		},
		set: func(s *dataset.Dataset, text string) error {
			if text == unset || text == "" {
				text = "0"
			}
			var err error
			switch value := any(at(&s.Settings)).(type) {
			case *int:
				*value, err = strconv.Atoi(text)
			case *uint64:
				*value, err = strconv.ParseUint(text, 10, 64)
			case *float64:
				*value, err = strconv.ParseFloat(text, 64)
			}
			if err != nil {
				return fmt.Errorf("want a number such as %s", presets[2])
			}
			return nil
		},
	}
}

func horizonField() field {
	return field{name: "Horizon", about: "Steps over which local exponents are taken. With several, such as 1,4,12, + and - switch between them at once.",
		presets: []string{"1", "2", "4", "8", "12", "24", "1,2,4,8"},
		get: func(s dataset.Dataset) string {
			return strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Settings.Horizons), "[]"), " ", ",")
		},
		set: func(s *dataset.Dataset, text string) error {
			s.Settings.Horizons = nil
			for item := range strings.SplitSeq(text, ",") {
				horizon, err := strconv.Atoi(strings.TrimSpace(item))
				if err != nil {
					return errors.New("want whole numbers such as 4 or 1,4,12")
				}
				s.Settings.Horizons = append(s.Settings.Horizons, horizon)
			}
			return nil
		},
	}
}

func groupField(s dataset.Dataset) field {
	groups := make([]string, len(s.Groups))
	for i, g := range s.Groups {
		groups[i] = g.Group
	}
	return field{name: "Group", about: fmt.Sprintf("Which of the %d groups to show.", len(groups)), presets: groups,
		get: func(s dataset.Dataset) string { return s.Series().Group },
		set: func(s *dataset.Dataset, text string) error {
			if s.Index = slices.Index(groups, text); s.Index < 0 {
				return errors.New("there is no such group")
			}
			return nil
		},
	}
}

func names(columns []data.Column) []string {
	out := make([]string, len(columns))
	for i, c := range columns {
		out[i] = c.Name
	}
	return out
}

func texts[T fmt.Stringer](values ...T) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.String()
	}
	return out
}
