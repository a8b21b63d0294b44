package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
)

// binning brings repeated or uneven times to even steps. The zero value does not.
type binning struct {
	// A bin is n units wide; without a unit, n of the clock's own, or n days.
	n    float64
	unit string
	sum  bool
}

var (
	binPattern  = regexp.MustCompile(`^([\d.]+(?:e[-+]?\d+)?)? *(?:(second|minute|hour|day|week|month|quarter|year)s?)?(?::(mean|sum))?$`)
	unitSeconds = map[string]float64{"second": 1, "minute": 60, "hour": 3600, "day": daySeconds, "week": 7 * daySeconds}
	unitsInYear = map[string]float64{"week": 52, "month": 12, "quarter": 4, "year": 1}
)

func parseBin(text string) (binning, error) {
	if text == "" {
		return binning{}, nil
	}
	if m := binPattern.FindStringSubmatch(strings.ToLower(text)); m != nil && m[1]+m[2] != "" {
		if n, err := strconv.ParseFloat(cmp.Or(m[1], "1"), 64); err == nil && n >= 1e-12 && n <= 1e12 {
			return binning{n: n, unit: m[2], sum: m[3] == "sum"}, nil
		}
	}
	return binning{}, data.BinFlag.Usagef("--bin takes a width and then :mean or :sum, such as week:sum, 4days:mean or 0.5:mean, not %s", data.Quote(text))
}

// width returns a bin's width in the units of a reading's times.
func (b binning) width(r reading) (float64, error) {
	perYear := float64(periodsPerYear[r.calendar])
	var w float64
	switch {
	case r.dated():
		w = b.n * unitSeconds[cmp.Or(b.unit, "day")]
	case b.unit == "":
		w = b.n
	case perYear > 0:
		w = b.n * perYear / unitsInYear[b.unit]
	case unitSeconds[r.unit] > 0:
		w = b.n * unitSeconds[b.unit] / unitSeconds[r.unit]
	default:
		w = b.n * unitsInYear[r.unit] / unitsInYear[b.unit]
	}
	if !(w > 0) || math.IsInf(w, 0) || perYear > 0 && w != math.Trunc(w) || r.calendar == data.Dates && math.Mod(w, daySeconds) != 0 {
		return 0, data.BinFlag.Usagef("--bin: bins of that width do not fit this clock: give a whole number of its own units")
	}
	return w, nil
}

func (r reading) dated() bool { return r.calendar != data.Plain && periodsPerYear[r.calendar] == 0 }

// binnedGrid places rows in bins; several rows may share a place.
func binnedGrid(rows []int32, r reading, p plan) (grid, error) {
	b := p.bin
	g, err := sortedGrid(rows, r, p.clock[0])
	if err != nil {
		return g, err
	}
	times := slices.Clone(r.at(g.rows))
	if r.dated() && b.unit != "" && unitSeconds[b.unit] == 0 {
		for i, seconds := range times {
			t := time.Unix(int64(seconds), 0).UTC()
			times[i] = float64(12*t.Year() + int(t.Month()) - 1)
		}
		r.calendar = data.Months
	}
	width, err := b.width(r)
	if err != nil {
		return g, err
	}
	edge, label := r.firstBin(times, width)
	beats := beatsOf(times, width)
	if beats != nil && periodsPerYear[r.calendar] == 0 && r.calendar != data.Instants {
		if label = times[0]; !r.dated() {
			label = math.Round(label/width*2) * width / 2
		}
	} else {
		beats = nil
	}
	for i, at := range times {
		place := math.Floor(snap((at - edge) / width))
		if beats != nil {
			place = beats[i]
		}
		if !(place < float64(min(10*len(rows)+100, MaxRows))) {
			return g, errors.New("with --bin the series would be nearly all gaps: widen the bins, or correct the times")
		}
		g.places[i] = int32(max(place, 0))
	}
	sizes := g.binSizes()
	if n := len(sizes); b.sum && n > 2 {
		// An end bin with fewer rows than any other is incomplete, and its sum would pass for a crash.
		least, from, to := slices.Min(sizes[1:n-1]), 0, len(rows)
		if sizes[0] < least {
			from = sizes[0]
		}
		if sizes[n-1] < least {
			to -= sizes[n-1]
		}
		if g.rows, g.places = g.rows[from:to], g.places[from:to]; to-from < len(rows) {
			g.notes = append(g.notes, "dropped "+data.Count(len(rows)-to+from, "row")+" in incomplete bins at the ends")
		}
		shift := g.places[0]
		for i := range g.places {
			g.places[i] -= shift
		}
		label, sizes = label+float64(shift)*width, g.binSizes()
	}
	g.clock = r.clock(label, width)
	g.notes = append(g.notes, b.describe(g, sizes))
	return g, nil
}

func (b binning) describe(g grid, sizes []int) string {
	verb, fewest, most := "averaged", slices.Min(sizes), slices.Max(sizes)
	if b.sum {
		verb = "summed"
	}
	each := data.Count(most, "row")
	if fewest < most {
		each = fmt.Sprintf("%d to %s", fewest, each)
	}
	note := fmt.Sprintf("%s the rows in %s of %s each", verb, data.Count(g.length(), "bin"), each)
	if empty := g.length() - len(sizes); empty > 0 {
		note += ", and kept " + data.Count(empty, "empty bin") + " as missing"
	}
	if b.sum && fewest < most {
		note += "; a sum rises and falls with its number of rows, which a mean does not"
	}
	return note
}

// binSizes counts the rows at each place that has any.
func (g grid) binSizes() (sizes []int) {
	for i, place := range g.places {
		if i == 0 || place != g.places[i-1] {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	return sizes
}

// beatsOf gives each time a bin of its own, if every step is near a whole number
// of bins and no time strays a full bin from the beat; or else it returns nil.
func beatsOf(times []float64, width float64) []float64 {
	beats := make([]float64, len(times))
	for i := 1; i < len(times); i++ {
		steps := (times[i] - times[i-1]) / width
		beats[i] = beats[i-1] + math.Round(steps)
		if steps < 0.5 || math.Abs(steps-math.Round(steps)) > 1.0/3 || math.Abs((times[i]-times[0])/width-beats[i]) >= 1 {
			return nil
		}
	}
	return beats
}

// firstBin returns where the first bin starts, and the time that names it. Bins
// start at multiples of their width, and weeks on Monday. But times that stray
// round a beat of one a bin would fall on either side of such edges, so there
// the bins are centred on the beat, which is the circular mean of the times.
func (r reading) firstBin(times []float64, width float64) (edge, label float64) {
	first, distinct := times[0], slices.Compact(slices.Clone(times))
	var pull complex128
	for _, at := range distinct {
		pull += cmplx.Rect(1, 2*math.Pi*(at-first)/width)
	}
	n, bins := float64(len(distinct)), (times[len(times)-1]-first)/width+1
	if periodsPerYear[r.calendar] == 0 && n < 1.5*bins && cmplx.Abs(pull) > 0.3*n {
		offset, grain := cmplx.Phase(pull)/(2*math.Pi)*width, width/10
		if r.calendar == data.Instants {
			grain = min(grain, 60)
		} else if r.dated() {
			grain = daySeconds
		}
		label = math.Round((first+offset)/grain) * grain
		label += math.Floor(snap((first-label)/width+0.5)) * width
		return label - width/2, label
	}
	origin := 0.0
	if r.dated() {
		origin = 4 * daySeconds // 5 January 1970 was a Monday.
	} else if r.calendar == data.Plain && first == 1 && width >= 1 {
		origin = 1 // Days 1 to 7 make a week.
	}
	edge = origin + math.Floor(snap((first-origin)/width))*width
	return edge, edge
}

// gather puts a column's values in their places. Of several in one place, a
// mean ignores those that are missing, and a sum is missing if any is.
func (g grid) gather(values []float64, sum bool) []float64 {
	out := slices.Repeat([]float64{math.NaN()}, g.length())
	for k := 0; k < len(g.rows); {
		place, total, n := g.places[k], 0.0, 0.0
		for ; k < len(g.rows) && g.places[k] == place; k++ {
			if x := values[g.rows[k]]; sum || !math.IsNaN(x) {
				total, n = total+x, n+1
			}
		}
		if !sum {
			total /= n
		}
		if !math.IsInf(total, 0) {
			out[place] = total
		}
	}
	return out
}

// binAdvice proposes bins as wide as three quarters of the steps between sorted times.
func (r reading) binAdvice(times []float64) string {
	steps, width := slices.DeleteFunc(differences(times), func(step float64) bool { return step == 0 }), "1"
	if slices.Sort(steps); len(steps) > 0 {
		switch step := steps[3*len(steps)/4]; {
		case r.dated() && step >= 28*daySeconds && step <= 35*daySeconds:
			width = "month"
		case r.dated():
			width = strings.ReplaceAll(duration(step), " ", "")
		case periodsPerYear[r.calendar] > 0:
			width = strings.ReplaceAll(r.clock(0, step).Row, " ", "")
		default:
			width = strconv.FormatFloat(step, 'g', 3, 64)
		}
	}
	return fmt.Sprintf("bring the rows to even steps with --bin %s:mean (or :sum, for counts of events)", width)
}
