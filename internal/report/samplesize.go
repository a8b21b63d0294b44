package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"lyapscope/analysis/check/samplesize"
)

// SampleSize reports a table of requirements or one alone, which with ofLength
// is that of a given number of points.
func SampleSize(answers []samplesize.Requirement, ofLength bool) string {
	var doc Doc
	switch r := answers[0]; {
	case len(answers) > 1:
		doc = Doc{Headline: "Points needed to estimate a correlation dimension", Blocks: []Block{requirementTable(answers)}}
	case math.IsNaN(r.Dimension):
		doc.Headline = fmt.Sprintf("A length of %s is too short for any dimension with an error of %g.", roughCount(r.N), r.RMSE)
	case ofLength:
		doc.Headline = fmt.Sprintf("A length of %s supports a dimension up to %.3g with an error of %g.", roughCount(r.N), r.Dimension, r.RMSE)
	default:
		doc.Headline = fmt.Sprintf("A dimension of %g with an error of %g needs about %s points.", r.Dimension, r.RMSE, roughCount(r.N))
	}
	doc.Blocks = append(doc.Blocks, fixed("", "", "This is Smith's requirement for independent, normally distributed points.\n"+
		"It is rough for a few dozen points. Noise and close sampling call for more."))
	return doc.Text()
}

// SampleSizeJSON writes a line for each requirement.
func SampleSizeJSON(w io.Writer, answers []samplesize.Requirement) error {
	for _, r := range answers {
		if err := (Object{{"n", r.N}, {"dimension", r.Dimension}, {"rmse", r.RMSE}}).Write(w); err != nil {
			return err
		}
	}
	return nil
}

func requirementTable(answers []samplesize.Requirement) Block {
	var head, body strings.Builder
	for i, r := range answers {
		if r.RMSE == answers[0].RMSE {
			fmt.Fprintf(&head, "%11g", r.Dimension)
		}
		if i == 0 || r.RMSE != answers[i-1].RMSE {
			fmt.Fprintf(&body, "\nerror %-8.3g", r.RMSE)
		}
		fmt.Fprintf(&body, "%11s", roughCount(r.N))
	}
	return fixed("", "", "dimension     "+head.String()+body.String())
}

// roughCount writes a count in full, or from a million up to three digits.
func roughCount(n float64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("%.2e", n)
}
