package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

// Limits on what may be asked for. They keep a fit's memory and time bounded.
const (
	MaxLags    = model.MaxLags
	MaxUnits   = model.MaxUnits
	MaxHorizon = 10_000
)

// Defaults for the settings that are left at zero.
const (
	DefaultLevel   = 0.95
	DefaultHorizon = 4
)

// Settings says how to analyse a series. The zero value works. A saved run keeps
// each field under its JSON name, which therefore never changes.
type Settings struct {
	Transform data.Transform `json:"transform"`
	// Season is the period of the seasonal inputs, in rows. At 0, Run takes the
	// calendar's year if the series follows it, unless SeasonSettled rules that out.
	// The two are saved as their SeasonText.
	Season        float64 `json:"-"`
	SeasonSettled bool    `json:"-"`
	// Lags and Units bound the candidate models.
	Lags  Range `json:"lags"`
	Units Range `json:"units"`
	// Delay is the number of rows in one step of the model; 0 chooses it.
	Delay int       `json:"delay"`
	Wild  Treatment `json:"wild,omitempty"`
	// Horizons are the numbers of steps over which local exponents are taken.
	Horizons []int  `json:"horizon"`
	Interval Method `json:"interval"`
	// AlsoSet samples the likelihood set after the finding, to show beside another method.
	AlsoSet bool `json:"-"`
	// Bare leaves out the checks of the fit, the spread and the further exponents, and NoLocal the local ones, for a caller that does not show them.
	Bare, NoLocal bool    `json:"-"`
	Level         float64 `json:"level"`
	// DT is the time between rows; 0 reports exponents per row.
	DT float64 `json:"dt"`
	// DTUnit names the unit of DT, if it has one.
	DTUnit string `json:"dt_unit,omitempty"`
	Seed   uint64 `json:"seed,string"`
	// Jobs bounds the goroutines at work; 0 uses every core. It never changes a result.
	Jobs int `json:"-"`
}

// Check reports the first setting that is out of range, by its flag.
func (s Settings) Check() error {
	switch {
	case s.Lags.Given && (s.Lags.Min < 1 || s.Lags.Max > MaxLags):
		return fmt.Errorf("--lags must lie between 1 and %d", MaxLags)
	case s.Units.Given && (s.Units.Min < 0 || s.Units.Max > MaxUnits):
		return fmt.Errorf("--units must lie between 0 and %d", MaxUnits)
	case s.Season != 0 && (!(s.Season >= 2) || math.IsInf(s.Season, 0)):
		return errors.New("--season is a period in rows, and must be at least 2")
	case s.Delay < 0:
		return errors.New("--delay must be a positive number of rows")
	case slices.ContainsFunc(s.Horizons, func(m int) bool { return m < 1 || m > MaxHorizon }):
		return fmt.Errorf("--horizon must lie between 1 and %d", MaxHorizon)
	case s.Level != 0 && !(s.Level >= 0.5 && s.Level <= 0.999):
		return errors.New("--level must lie between 0.5 and 0.999")
	case s.DT != 0 && !(s.DT >= 1e-100 && s.DT <= 1e100):
		return errors.New("--dt must be a positive number")
	case s.Jobs < 0:
		return errors.New("--jobs must be a positive number")
	}
	return nil
}

// WithDefaults fills in the level and the horizon.
func (s Settings) WithDefaults() Settings {
	s.Level = cmp.Or(s.Level, DefaultLevel)
	if s.NoLocal {
		s.Horizons = nil
	} else if len(s.Horizons) == 0 {
		s.Horizons = []int{DefaultHorizon}
	}
	return s
}

// Preparation returns the settings that bear on it.
func (s Settings) Preparation() prepare.Options {
	return prepare.Options{Transform: s.Transform, Season: s.Season, DT: s.DT, DTUnit: s.DTUnit, Delay: s.Delay}
}

// Range is a span of whole numbers, ends included. Unless it is Given, the
// search chooses the span and may widen it.
type Range struct {
	Min, Max int
	Given    bool
}

func (r Range) String() string {
	switch {
	case !r.Given:
		return "auto"
	case r.Min == r.Max:
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

// MarshalText writes the form that UnmarshalText reads.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads "3", "1-6" or "auto".
func (r *Range) UnmarshalText(text []byte) error {
	if string(text) == "auto" {
		*r = Range{}
		return nil
	}
	first, last, isSpan := strings.Cut(string(text), "-")
	if !isSpan {
		last = first
	}
	low, errLow := strconv.Atoi(strings.TrimSpace(first))
	high, errHigh := strconv.Atoi(strings.TrimSpace(last))
	if errLow != nil || errHigh != nil || low > high {
		return errors.New("want a number such as 3, a rising range such as 1-6, or auto")
	}
	*r = Range{Min: low, Max: high, Given: true}
	return nil
}

// Method is a way to make confidence intervals.
type Method int

// The methods; the first is the default.
const (
	Calibrated Method = iota
	Likelihood
	NoInterval
)

var methodNames = [...]string{Calibrated: "calibrated", Likelihood: "likelihood", NoInterval: "none"}

func (m Method) String() string { return methodNames[m] }

// MarshalText writes the form that UnmarshalText reads.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a method's name.
func (m *Method) UnmarshalText(text []byte) error { return data.ParseName(m, methodNames[:], text) }

// Treatment is what becomes of wild values.
type Treatment int

// The treatments; the first is the default.
const (
	Omit Treatment = iota
	Keep
)

var treatmentNames = [...]string{Omit: "omit", Keep: "keep"}

func (t Treatment) String() string { return treatmentNames[t] }

// MarshalText writes the form that UnmarshalText reads.
func (t Treatment) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a treatment's name.
func (t *Treatment) UnmarshalText(text []byte) error {
	return data.ParseName(t, treatmentNames[:], text)
}

// SeasonText is the season of some Settings as text: auto, none or a period.
type SeasonText struct{ settings *Settings }

// SeasonText reads and sets the season of s.
func (s *Settings) SeasonText() *SeasonText { return &SeasonText{s} }

func (t *SeasonText) String() string {
	switch {
	case t.settings.Season != 0:
		return strconv.FormatFloat(t.settings.Season, 'g', -1, 64)
	case t.settings.SeasonSettled:
		return "none"
	}
	return "auto"
}

// MarshalText writes the form that UnmarshalText reads.
func (t *SeasonText) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads "auto", "none" or a period.
func (t *SeasonText) UnmarshalText(text []byte) error {
	period, err := strconv.ParseFloat(string(text), 64)
	if err != nil && string(text) != "auto" && string(text) != "none" {
		return errors.New("want a period in rows such as 12, auto or none")
	}
	t.settings.Season, t.settings.SeasonSettled = period, string(text) != "auto"
	return nil
}

// StepText is the time between rows of some Settings as text: 0.1 or 30days.
type StepText struct{ settings *Settings }

// StepText reads and sets the DT of s, with its unit.
func (s *Settings) StepText() *StepText { return &StepText{s} }

func (t *StepText) String() string {
	text := strconv.FormatFloat(t.settings.DT, 'g', -1, 64) + t.settings.DTUnit
	if t.settings.DTUnit != "" && t.settings.DT != 1 {
		text += "s"
	}
	return text
}

// UnmarshalText reads a number, a unit of time or both.
func (t *StepText) UnmarshalText(text []byte) error {
	lower := strings.ToLower(string(text))
	number := strings.TrimRightFunc(lower, unicode.IsLetter)
	word := lower[len(number):]
	dt, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(number), "1"), 64)
	size, unit := data.TimeUnit(word)
	if err != nil || lower == "" || word != "" && unit == "" {
		return errors.New("want a number such as 0.5, or a time such as 30days or 10ms")
	}
	if dt == 0 && unit != "" {
		return errors.New("want a time above zero")
	}
	t.settings.DT, t.settings.DTUnit = size*dt, unit
	return nil
}
