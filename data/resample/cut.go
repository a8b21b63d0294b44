package resample

import (
	"lyapscope/data"
	"lyapscope/data/clock"
)

// Cut keeps the rows whose times lie from the start of from to the end of to.
func Cut(s data.Series, from, to string) (data.Series, error) {
	if from == "" && to == "" {
		return s, nil
	}
	a, n := clock.AxisOf(s.Clock), float64(ticks(s))
	first, end := 0.0, n
	var err error
	if from != "" {
		if first, _, err = a.TicksIn(from); err != nil {
			return s, data.FromFlag.Usagef("--from %w", err)
		}
	}
	if to != "" {
		if _, end, err = a.TicksIn(to); err != nil {
			return s, data.ToFlag.Usagef("--to %w", err)
		}
	}
	first = min(max(first, 0), n)
	out, _ := bins{
		count: int(max(min(end, n)-first, 0)),
		edge:  func(j int) float64 { return first + float64(j) },
		clock: func(j int) data.Clock {
			c := a.Clock
			c.Start = a.At(int(first) + j)
			return c
		},
	}.rebin(s)
	if out.Len() == 0 {
		return s, data.FromFlag.Errorf("%w between --from and --to: the series runs from %s", ErrNoRows, extent(s))
	}
	return out, nil
}
