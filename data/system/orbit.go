package system

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

const (
	// maxWholeRows bounds the memory of a series that is drawn at once.
	maxWholeRows = 1_000_000
	// DefaultBurnIn is the number of steps dropped while the orbit settles.
	DefaultBurnIn = 1000
)

// Options describe one run. Only N has to be set.
type Options struct {
	// N is the number of rows.
	N int
	// Params overrides parameters by name.
	Params map[string]float64
	// Noise is the size of the process noise; nil is the system's default.
	Noise *float64
	// ObsNoise is the SD of Gaussian observation noise, as a fraction of each
	// column's SD. It leaves the orbit and its Jacobians as they are.
	ObsNoise float64
	Seed     uint64
	// BurnIn is the number of steps dropped first; nil is DefaultBurnIn.
	BurnIn *int
}

// Check reports options that the system cannot take.
func (s System) Check(o Options) error {
	isSize := func(x float64) bool { return x >= 0 && x < escaped }
	longest := data.MaxRows
	if s.Process(nil).Draw != nil {
		longest = maxWholeRows
	}
	switch {
	case o.N < 1 || o.N > longest:
		return fmt.Errorf("the number of rows must be from 1 to %d, not %d", longest, o.N)
	case o.BurnIn != nil && (*o.BurnIn < 0 || *o.BurnIn > data.MaxRows):
		return fmt.Errorf("the burn-in must be from 0 to %d steps, not %d", data.MaxRows, *o.BurnIn)
	case o.Noise != nil && !isSize(*o.Noise):
		return fmt.Errorf("the process noise must be finite and not negative, not %g", *o.Noise)
	case !isSize(o.ObsNoise):
		return fmt.Errorf("the observation noise must be finite and not negative, not %g", o.ObsNoise)
	}
	_, err := s.Values(o.Params)
	return err
}

// Orbit is one run of a System: what was observed, and the path behind it. An
// epidemic's row reports on the step that leaves it.
type Orbit struct {
	Series data.Series
	Sampling
	Path
	// Susceptibles has an epidemic's true number at the end of each row.
	Susceptibles []float64
}

// Simulate runs the system. One seed gives one orbit, of which N takes the
// start, except that fractional Brownian motion depends on N.
func (s System) Simulate(ctx context.Context, o Options) (*Orbit, error) {
	if err := s.Check(o); err != nil {
		return nil, err
	}
	process := s.Process(o.Params).Noisy(*cmp.Or(o.Noise, &s.Noise))
	path, err := process.Run(ctx, s.stream(o.Seed, "process"), *cmp.Or(o.BurnIn, new(DefaultBurnIn)), o.N)
	if errors.Is(err, ErrEscaped) {
		return nil, fmt.Errorf("%s: %w: use less noise or other parameters", s.Name, err)
	} else if err != nil {
		return nil, err
	}
	orbit, observed := &Orbit{Sampling: s.Sampling(o.Params), Path: path}, path.Values
	step, least := cmp.Or(orbit.DT, 1), math.Inf(-1)
	orbit.Series = data.Series{Source: s.Name, Clock: data.Clock{Name: "t", Start: step, Step: step}}
	if orbit.Season > 0 {
		part := yearParts[orbit.Season]
		orbit.Series.Clock = data.Clock{Name: "year", Start: 1, Step: 1 / orbit.Season, Row: part.name, Calendar: part.calendar}
		observed, least = observed[path.dim:], 0
		orbit.Series.Births, orbit.Susceptibles = observed[1], observed[2]
	}
	for j, name := range s.Columns {
		values := observed[j]
		if o.ObsNoise > 0 {
			rng, sd := s.stream(o.Seed, "observation "+name), o.ObsNoise*stat.PopStdDev(values, nil)
			values = slices.Clone(values)
			for t := range values {
				values[t] = max(values[t]+Gaussian(rng, sd), least)
			}
		}
		orbit.Series.State = append(orbit.Series.State, data.Column{Name: name, Values: values})
	}
	return orbit, nil
}

// stream derives independent random numbers for each purpose.
func (s System) stream(seed uint64, purpose string) *rand.Rand {
	identity := fnv.New64a()
	identity.Write([]byte(s.Name + " " + purpose))
	return rand.New(rand.NewPCG(seed, identity.Sum64()))
}

// yearParts are the divisions of a year that have a calendar of their own.
var yearParts = map[float64]struct {
	name     string
	calendar data.Calendar
}{4: {"quarter", data.Quarters}, 12: {"month", data.Months}, 52: {"week", data.Weeks}}

// WriteCSV writes the time and the columns, with the digits needed to read each
// value back exactly. An epidemic has its births and its true susceptibles as well.
func (o *Orbit) WriteCSV(w io.Writer) error {
	columns, format := o.Series.State, byte('g')
	if o.Susceptibles != nil {
		more := []data.Column{{Name: "births", Values: o.Series.Births}, {Name: "susceptibles", Values: o.Susceptibles}}
		columns, format = slices.Concat(columns, more), 'f'
	}
	record, perYear := []string{o.Series.Clock.Name}, int(o.Season)
	part, named := yearParts[o.Season]
	if named {
		record = append(record, part.name)
	}
	for _, c := range columns {
		record = append(record, c.Name)
	}
	out := csv.NewWriter(w)
	err := out.Write(record)
	for row := 0; row < o.Len() && err == nil; row++ {
		if named {
			record = append(record[:0], strconv.Itoa(1+row/perYear), strconv.Itoa(1+row%perYear))
		} else {
			record = append(record[:0], o.Series.Clock.Label(row))
		}
		for _, c := range columns {
			record = append(record, strconv.FormatFloat(c.Values[row], format, -1, 64))
		}
		err = out.Write(record)
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}
