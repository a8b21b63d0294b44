// Package windows follows the exponent through time, and tests whether the dynamics changed.
package windows

import (
	"context"
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// MostWindows bounds the number of fits.
const MostWindows = 1000

// Settings are in rows. Zeros are chosen from the length of the series.
type Settings struct{ Width, Step int }

// Check reports the first setting that could suit no series, by its flag.
func (s Settings) Check() error {
	if s.Width != 0 && s.Width < threshold.FewestPoints {
		return data.Flag("width").Usagef("--width must be at least %d rows", threshold.FewestPoints)
	} else if s.Step < 0 {
		return data.Flag("step").Usagef("--step must be a positive number of rows")
	}
	return nil
}

// Lay places windows from the first row to the last, or says why it cannot. By default
// they are a quarter of the series wide, at least 50 rows, and overlap by three quarters.
func (s Settings) Lay(series data.Series) (spans []data.Span, reason string) {
	const usualWindows, leastWidth = 40, 50
	n, width, step := series.Len(), s.Width, s.Step
	if width == 0 {
		width = max(n/4, min(leastWidth, n/2), threshold.FewestPoints)
	}
	if step == 0 {
		step = max((width+3)/4, (n-width)/usualWindows)
	}
	count := 1 + (n-width+step-1)/step
	switch {
	case len(series.Replicates) > 1:
		return nil, "windows need one run through time, and these are replicates: take them apart with --by"
	case width > n:
		return nil, fmt.Sprintf("a window of %d rows is longer than the series, which has %d", width, n)
	case count > MostWindows:
		return nil, fmt.Sprintf("that makes %d windows, and the limit is %d: use --step %d or more", count, MostWindows, 1+(n-width)/(MostWindows-1))
	}
	for i := range count {
		start := min(i*step, n-width)
		spans = append(spans, data.Span{Start: start, End: start + width})
	}
	return spans, ""
}

// Window is the gist of the analysis of some rows.
type Window struct {
	data.Span
	Verdict  verdict.Verdict
	Reason   string
	Support  float64
	Exponent interval.Interval
}

// Fit analyses some rows as a series of their own. One that cannot be fitted has that as its reason.
func Fit(ctx context.Context, series data.Series, rows data.Span, s analysis.Settings) (Window, error) {
	s.Bare, s.NoLocal = true, true
	r, err := analysis.Run(ctx, series.Part(rows), s, nil)
	if err != nil {
		return Window{rows, verdict.CannotAssess, err.Error(), math.NaN(), interval.Point(math.NaN())}, ctx.Err()
	}
	f := r.Finding
	return Window{rows, f.Verdict, f.Reason, f.Support, f.Exponent}, nil
}
