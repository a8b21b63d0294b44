package report

import (
	"cmp"
	"fmt"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// rivals is the number of candidates that a printed report lists.
const rivals = 4

// Rivals lists the n heaviest of the models behind a calibrated interval.
func Rivals(all []model.Rival, n int) string {
	n = min(n, len(all))
	rows := []string{fmt.Sprintf("  rivals (%d of %d)\tscale\tobservation noise\tweight\tλ", n, len(all))}
	for _, r := range all[:n] {
		noise, scale := "ignored", r.Transform.String()
		if r.StateSpace {
			noise = "allowed for"
		}
		if r.Transform == data.Identity {
			scale = "raw"
		}
		rows = append(rows, fmt.Sprintf("  %s\t%s\t%s\t%s\t%s", Model(r.Lags, r.Units), scale, noise, Percent(r.Weight), Number(r.Exponent)))
	}
	return Columns(rows...)
}

// gridSection lists the candidates with the least GCV or, if the interval is
// calibrated, the rivals behind it.
func gridSection(r *analysis.Result) string {
	if c := r.Finding.Calibration; c != nil {
		return fmt.Sprintf("Models behind the interval, from a search of lags %s and units %s\n", r.Grid.Lags, r.Grid.Units) + Rivals(c.Rivals, rivals)
	}
	ranked := slices.SortedStableFunc(slices.Values(r.Grid.Candidates), func(a, b analysis.Candidate) int { return cmp.Compare(a.GCV, b.GCV) })
	rows := []string{"  model\tGCV\tλ"}
	for _, c := range ranked[:min(rivals, len(ranked))] {
		rows = append(rows, fmt.Sprintf("  %s\t%.4g\t%s", Model(c.Lags, []int{c.Units}), c.GCV, Number(c.Exponent)))
	}
	return fmt.Sprintf("Best of %s (lags %s, units %s), all scored on the same %d rows\n",
		data.Count(len(ranked), "candidate"), r.Grid.Lags, r.Grid.Units, r.Grid.Rows) + Columns(rows...)
}
