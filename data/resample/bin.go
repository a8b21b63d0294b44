package resample

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// Binning brings repeated or uneven times to even steps. The zero value does not.
type Binning struct {
	// A bin is n units wide; without a unit, n of the clock's own, or n days.
	n    float64
	unit clock.Role
	// Sum says that counts are summed. Everything else is averaged.
	Sum bool
}

var binPattern = regexp.MustCompile(`^([\d.]+(?:e[-+]?\d+)?)? *(?:(second|minute|hour|day|week|month|quarter|year)s?)?(?::(mean|sum))?$`)

// ParseBinning reads a width and a rule: "week:sum", "4days:mean", "0.5".
func ParseBinning(text string) (Binning, error) {
	if text == "" {
		return Binning{}, nil
	}
	if m := binPattern.FindStringSubmatch(strings.ToLower(text)); m != nil && m[1]+m[2] != "" {
		if n, err := strconv.ParseFloat(cmp.Or(m[1], "1"), 64); err == nil && n >= 1e-12 && n <= 1e12 {
			return Binning{n: n, unit: clock.RoleOf(m[2]), Sum: m[3] == "sum"}, nil
		}
	}
	return Binning{}, data.BinFlag.Usagef("--bin takes a width and then :mean or :sum, such as week:sum, 4days:mean or 0.5:mean, not %s", data.Quote(text))
}

// width returns a bin's width in the units of a reading's times.
func (b Binning) width(r clock.Reading) (float64, error) {
	perYear := float64(r.Calendar.PerYear())
	var w float64
	switch {
	case r.Calendar.Dated():
		w = b.n * cmp.Or(b.unit, clock.Day).Seconds()
	case b.unit == clock.NoRole:
		w = b.n
	case perYear > 0:
		w = b.n * perYear / b.unit.PerYear()
	case r.Unit.Seconds() > 0:
		w = b.n * b.unit.Seconds() / r.Unit.Seconds()
	default:
		w = b.n * r.Unit.PerYear() / b.unit.PerYear()
	}
	if r.Calendar == data.Plain && r.Unit.Unit() == "" && b.unit != clock.NoRole {
		return 0, data.BinFlag.Usagef("--bin: column %s names no unit of time, so give the width in its own numbers, as in --bin %g", data.Quote(r.Name), b.n)
	}
	if !(w > 0) || math.IsInf(w, 0) || perYear > 0 && w != math.Trunc(w) {
		return 0, data.BinFlag.Usagef("--bin: bins of that width do not fit this clock: give a whole number of its own units")
	}
	return w, nil
}

// Place puts rows in bins; several rows may share a place.
func (b Binning) Place(r clock.Reading, rows []int32) (clock.Grid, error) {
	g, err := r.Sort(rows)
	if err != nil {
		return g, err
	}
	times := r.At(g.Rows)
	dated, monthly := r, r.Calendar.Dated() && b.unit != clock.NoRole && b.unit.Seconds() == 0
	if monthly {
		times = data.Map(times, clock.MonthIndex)
		r.Calendar = data.Months
	}
	width, err := b.width(r)
	if err != nil {
		return g, err
	}
	// Bins such as 3.35 days do not start at midnight.
	if r.Calendar == data.Dates && math.Mod(width, data.DaySeconds) != 0 {
		r.Calendar = data.Instants
	}
	edge, label := firstBin(r, times, width)
	// Times that keep the beat of the bins have one each.
	beat := clock.BeatOf(times, width)
	_, bad := beat.Stray(width)
	onBeat := bad == 0 && r.Calendar.PerYear() == 0 && r.Calendar != data.Instants
	if onBeat {
		if label = times[0]; !r.Calendar.Dated() {
			label = math.Round(label/width*2) * width / 2
		}
	}
	for i, at := range times {
		place := math.Floor(clock.Snap((at - edge) / width))
		if onBeat {
			place = beat.Places[i]
		}
		if !(place < clock.MaxLen(len(rows))) {
			return g, data.BinFlag.Errorf("with --bin the series would be nearly all gaps: widen the bins, or correct the times")
		}
		g.Places[i] = int32(max(place, 0))
	}
	sizes := binSizes(g)
	if n := len(sizes); b.Sum && n > 2 {
		// An end bin with fewer rows than any other is incomplete, and its sum would pass for a crash.
		least, from, to := slices.Min(sizes[1:n-1]), 0, len(rows)
		if sizes[0] < least {
			from = sizes[0]
		}
		if sizes[n-1] < least {
			to -= sizes[n-1]
		}
		if g.Rows, g.Places = g.Rows[from:to], g.Places[from:to]; to-from < len(rows) {
			g.Notes = append(g.Notes, "dropped "+data.Count(len(rows)-to+from, "row")+" in incomplete bins at the ends")
		}
		shift := g.Places[0]
		for i := range g.Places {
			g.Places[i] -= shift
		}
		label, sizes = label+float64(shift)*width, binSizes(g)
	}
	g.Clock = r.Clock(label, width)
	if monthly && b.Sum {
		equalise(&g, dated, sizes, func(place int32) float64 {
			start := func(j int32) time.Time {
				return time.Date(0, time.Month(label+float64(j)*width+1), 1, 0, 0, 0, 0, time.UTC)
			}
			return start(place+1).Sub(start(place)).Hours() / (width / 12 * data.YearSeconds / 3600)
		})
	}
	g.Notes = append(g.Notes, b.describe(g, sizes))
	return g, nil
}

// equalised is the note on sums over months, whose lengths would otherwise make a yearly cycle.
const equalised = "scaled each sum to a period of the mean length, since months differ"

// equalise weighs sums by the number of their rows if those come steadily, and otherwise by their lengths against the mean.
func equalise(g *clock.Grid, r clock.Reading, sizes []int, length func(place int32) float64) {
	even, err := r.Place(g.Rows)
	steady := err == nil && 20*even.Absent() <= len(g.Rows)
	for _, size := range sizes {
		weight := 1 / length(g.Places[len(g.Weights)])
		if err == nil && even.Clock.Calendar == data.Months {
			weight = 1
		} else if steady {
			weight = float64(len(g.Rows)) / float64(len(sizes)*size)
		}
		g.Weights = append(g.Weights, slices.Repeat([]float64{weight}, size)...)
	}
	if slices.Min(g.Weights) < slices.Max(g.Weights) {
		g.Notes = append(g.Notes, equalised)
	}
}

func (b Binning) describe(g clock.Grid, sizes []int) string {
	verb, fewest, most := "averaged", slices.Min(sizes), slices.Max(sizes)
	if b.Sum {
		verb = "summed"
	}
	each := data.Count(most, "row")
	if fewest < most {
		each = fmt.Sprintf("%d to %s", fewest, each)
	}
	note := fmt.Sprintf("%s the rows in %s of %s each", verb, data.Count(g.Len(), "bin"), each)
	if empty := g.Len() - len(sizes); empty > 0 {
		note += ", and kept " + data.Count(empty, "empty bin") + " as missing"
	}
	if b.Sum && fewest < most && g.Weights == nil {
		note += "; a sum rises and falls with its number of rows, which a mean does not"
	}
	return note
}

// binSizes counts the rows at each place that has any.
func binSizes(g clock.Grid) (sizes []int) {
	for i, place := range g.Places {
		if i == 0 || place != g.Places[i-1] {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	return sizes
}

// firstBin returns where the first bin starts, and the time that names it. Bins
// start at multiples of their width, and weeks on Monday. But jittered times
// that come about once a bin would fall on either side of such edges, so there
// the bins are centred on the circular mean of the times, modulo the width.
func firstBin(r clock.Reading, times []float64, width float64) (edge, label float64) {
	first, distinct := times[0], slices.Compact(slices.Clone(times))
	var resultant complex128
	for _, at := range distinct {
		resultant += cmplx.Rect(1, 2*math.Pi*(at-first)/width)
	}
	n, bins := float64(len(distinct)), (times[len(times)-1]-first)/width+1
	if r.Calendar.PerYear() == 0 && n < 1.5*bins && cmplx.Abs(resultant) > 0.3*n {
		offset, grain := cmplx.Phase(resultant)/(2*math.Pi)*width, width/10
		if r.Calendar == data.Instants {
			grain = min(grain, 60)
		} else if r.Calendar.Dated() {
			grain = data.DaySeconds
		}
		label = math.Round((first+offset)/grain) * grain
		label += math.Floor(clock.Snap((first-label)/width+0.5)) * width
		return label - width/2, label
	}
	origin := 0.0
	if r.Calendar.Dated() {
		origin = data.FirstMonday
	} else if r.Calendar == data.Plain && first == 1 && width >= 1 {
		origin = 1 // Days 1 to 7 make a week.
	}
	edge = origin + math.Floor(clock.Snap((first-origin)/width))*width
	return edge, edge
}
