// Package train fits the calibration to series whose truth is known.
package train

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Example is the evidence on one series, with its truth per step of the grid.
type Example struct {
	calibration.Evidence
	Family  string
	Chaotic bool
	// Exponent is NaN if the series has none. Percentiles are those of the first of Evidence.Local, and
	// Spectrum has the second and third exponents, down to −Fastest. Either may be nil.
	Exponent              float64
	Percentiles, Spectrum []float64
}

// Covers reports whether limits hold an exponent. Rates of contraction past Fastest are all alike.
func Covers(lower, upper, exponent float64) bool {
	return max(lower, -calibration.Fastest) <= max(exponent, -calibration.Fastest) && exponent <= upper || max(upper, exponent) <= -calibration.Fastest
}

// folds is the number of parts into which the families are divided. Each net is fitted without one.
const folds = 5

// The forms were chosen by the loss on held-out families.
var chaosForm, sideForm, localForm, furtherForm = form{20, 25}, form{16, 30}, form{6, 80}, form{12, 30}

// Fitted is a function, with what it would have been without each family.
type Fitted struct {
	*calibration.Function
	// unseen lists, for each family, the nets that were fitted without it.
	unseen map[string][]int
}

// Without returns the function of the nets that never saw a family.
func (f Fitted) Without(family string) *calibration.Function {
	own := *f.Function
	for _, part := range []*calibration.Part{&own.Chaos, &own.Rising, &own.Falling, &own.Local, &own.Further[0], &own.Further[1]} {
		var nets calibration.Committee
		for _, i := range f.unseen[family] {
			nets = append(nets, part.Nets[i])
		}
		part.Nets = nets
	}
	return &own
}

// Loss is minus the log density of an example's class at even prior odds, and of ln λ if it is chaotic, by the nets that never saw its family. It is NaN without evidence.
func (f Fitted) Loss(e Example) (loss float64) {
	if e.Inputs == nil {
		return math.NaN()
	}
	own := f.Without(e.Family)
	z, _, _ := own.Standardise(e.Inputs)
	if loss, _ = binaryLoss(e.Chaotic, own.Chaos.Nets.At(z)[0]); e.Chaotic {
		loss += sideLoss(e.Rising, logRate(e.Exponent), own.Rising.Nets.At(z), make([]float64, calibration.SideOutputs))
	}
	return loss
}

// Fit divides the families so many times, and fits the nets of each division. Their outputs on the
// families that they did not see then set the factors and the cuts.
func Fit(ctx context.Context, examples []Example, divisions int, seed work.Seed) (Fitted, error) {
	f := Fitted{&calibration.Function{Series: len(examples), Ranges: ranges(examples)}, map[string][]int{}}
	var families []string
	z, chaotic := make([][]float64, len(examples)), 0.0
	for i, e := range examples {
		if z[i], _, _ = f.Standardise(e.Inputs); e.Chaotic {
			chaotic++
		}
		families = append(families, e.Family)
	}
	families = slices.Compact(slices.Sorted(slices.Values(families)))
	f.Families = len(families)
	for d := range divisions {
		for i, place := range seed.For(d).Stream().Perm(len(families)) {
			f.unseen[families[i]] = append(f.unseen[families[i]], d*folds+place%folds)
		}
	}
	// The offset takes the population's odds out of the logit, which leaves even ones.
	tasks := tasksFor(f.Function, examples, z, math.Log(chaotic/(float64(len(examples))-chaotic)))
	for _, t := range tasks {
		*t.part = calibration.Part{Factor: 1, Nets: make(calibration.Committee, divisions*folds)}
	}
	err := work.Each(ctx, 0, len(tasks)*divisions*folds, func(i int) {
		t, member := tasks[i%len(tasks)], i/len(tasks)
		var rows []int
		for row, e := range examples {
			if t.uses(e) && !slices.Contains(f.unseen[e.Family], member) {
				rows = append(rows, row)
			}
		}
		t.part.Nets[member] = fitNet(t.z, rows, t.outputs, t.loss, t.form, seed.Named("weights").For(i).Stream())
	})
	if err == nil {
		f.settle(examples)
	}
	return f, err
}

// task is the fit of one part.
type task struct {
	part    *calibration.Part
	form    form
	z       [][]float64
	outputs int
	uses    func(Example) bool
	loss    rowLoss
}

func tasksFor(f *calibration.Function, examples []Example, z [][]float64, offset float64) []task {
	inputs := func(of func(Example, []float64) []float64, uses func(Example) bool) [][]float64 {
		own := make([][]float64, len(z))
		for i, e := range examples {
			if uses(e) {
				own[i] = of(e, z[i])
			}
		}
		return own
	}
	further := func(k int) task {
		own := inputs(func(e Example, z []float64) []float64 { return e.FurtherInputs(z, k) }, hasFurther(k))
		return task{&f.Further[k], furtherForm, own, calibration.SideOutputs, hasFurther(k), func(row int, out, slopes []float64) float64 {
			e := examples[row]
			return sideLoss(e.FurtherAnchor(k), outcome{e.Contraction(e.Spectrum[k]), e.Spectrum[k] <= -calibration.Fastest}, out, slopes)
		}}
	}
	withPair := inputs(func(e Example, z []float64) []float64 { return e.Local[0].Inputs(z, e.Rising.Pace) }, hasPercentiles)
	return []task{
		{&f.Chaos, chaosForm, z, 1, func(Example) bool { return true }, func(row int, out, slopes []float64) (loss float64) {
			loss, slopes[0] = binaryLoss(examples[row].Chaotic, out[0]+offset)
			return loss
		}},
		{&f.Rising, sideForm, z, calibration.SideOutputs, func(e Example) bool { return e.Chaotic }, func(row int, out, slopes []float64) float64 {
			return sideLoss(examples[row].Rising, logRate(examples[row].Exponent), out, slopes)
		}},
		{&f.Falling, sideForm, z, calibration.SideOutputs + 1, func(e Example) bool { return e.Exponent <= 0 }, func(row int, out, slopes []float64) (loss float64) {
			e := examples[row]
			clear(slopes)
			if loss, slopes[calibration.SideOutputs] = binaryLoss(e.Exponent == 0, out[calibration.SideOutputs]); e.Exponent < 0 {
				loss += sideLoss(e.Falling, logRate(e.Exponent), out, slopes)
			}
			return loss
		}},
		{&f.Local, localForm, withPair, calibration.TailOutputs, hasPercentiles, func(row int, out, slopes []float64) float64 {
			return tailsLoss(examples[row].Local[0], examples[row].Rising.Pace, examples[row].Percentiles, out, slopes)
		}},
		further(0), further(1),
	}
}

func hasPercentiles(e Example) bool { return e.Percentiles != nil }

// hasFurther tests for a true further exponent, and one that the models have.
func hasFurther(k int) func(Example) bool {
	return func(e Example) bool { return e.Spectrum != nil && k < e.Further.Count() }
}

// ranges describes each input. One that never varies gets an SD of 1.
func ranges(examples []Example) (all []calibration.Range) {
	for i, input := range calibration.Inputs {
		values := make([]float64, len(examples))
		for row, e := range examples {
			values[row] = e.Inputs[i]
		}
		r := calibration.Range{Name: input.Name, SD: 1}
		if values = data.Present(values); len(values) > 0 && slices.Min(values) < slices.Max(values) {
			mean, sd := stat.MeanStdDev(values, nil)
			r = calibration.Range{Name: input.Name, Mean: rounded(mean), SD: rounded(sd), Least: rounded(slices.Min(values)), Greatest: rounded(slices.Max(values))}
		}
		all = append(all, r)
	}
	return all
}

// rounded keeps four decimals, and so the file small.
func rounded(x float64) float64 { return scalar.Round(x, 4) }
