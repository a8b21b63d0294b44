package batch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/prevalence"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/internal/export"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Share is the estimated share of a batch's series that are chaotic, with its 95% interval.
type Share struct {
	interval.Interval
	// Of counts the series that inform it: those with a support that no flag has put in doubt.
	Of int
}

// ShareOf estimates it.
func ShareOf(rows []Row) Share {
	var supports []float64
	for _, r := range rows {
		doubted := r.Verdict == verdict.Inconclusive && !r.Likely && math.Abs(r.Support-0.5) >= verdict.Likely-0.5
		if r.Verdict != verdict.CannotAssess && !math.IsNaN(r.Support) && !doubted {
			supports = append(supports, r.Support)
		}
	}
	return Share{prevalence.Share(supports, analysis.DefaultLevel), len(supports)}
}

// String is empty if the series are too few to have a share.
func (s Share) String() string {
	if s.Of < 2 {
		return ""
	}
	return fmt.Sprintf("Share that is chaotic: %s, from the support of %d series", report.PercentInterval(s.Interval), s.Of)
}

// Tone is the colour of a row in a forest plot.
func (r Row) Tone() style.Tone {
	return cmp.Or(map[verdict.Verdict]style.Tone{verdict.Chaotic: style.Growing, verdict.NotChaotic: style.Settled}[r.Verdict], style.Observed)
}

func verdictKeys(glyph rune) []figure.Key {
	return []figure.Key{figure.DotKey(style.Growing, glyph, "chaotic"), figure.DotKey(style.Observed, glyph, "no firm verdict"), figure.DotKey(style.Settled, glyph, "not chaotic")}
}

// Summary returns the forest plot and the table of the share, by relative path.
func Summary(ctx context.Context, rows []Row, s export.Style) (map[string][]byte, error) {
	share := ShareOf(rows)
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return math.IsNaN(r.Exponent.Estimate) })
	if len(rows) == 0 {
		return map[string][]byte{}, nil
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Exponent.Estimate, a.Exponent.Estimate) })
	x := "λ per " + rows[0].Unit
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Unit != rows[0].Unit }) {
		x = "λ per row or unit of time of each series"
	}
	lines := report.List(rows, func(r Row) report.ForestRow {
		return report.ForestRow{Name: r.Label(), Interval: r.Exponent, Tone: r.Tone()}
	})
	return export.Render(ctx, report.Attachments{
		Charts: []report.Chart{report.Forest("forest", cmp.Or(share.String(), "The exponent of each series"), x, lines, verdictKeys(0)...)},
		Sheets: []report.Sheet{{Name: "share", Header: "share_chaotic,lower,upper,series", Rows: func(add func(...string)) {
			if share.Of > 1 {
				add(export.Row(nil, share.Estimate, share.Lower, share.Upper, float64(share.Of))...)
			}
		}}}}, s)
}
