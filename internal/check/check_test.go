package check

import (
	"math/rand/v2"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
)

// answer runs a check on n values of a noisy logistic map.
func answer(t *testing.T, c *Check, n int) *report.Doc {
	t.Helper()
	rng, values, x := rand.New(rand.NewPCG(3, 4)), make([]float64, n), 0.3
	for i := range values {
		x = 3.8*x*(1-x) + 0.004*rng.NormFloat64()
		values[i] = x
	}
	settings := analysis.Settings{Transform: data.Identity,
		Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 2, Max: 2, Given: true}}
	series := data.Series{Source: "map.csv", State: []data.Column{{Name: "x\x1b[2J", Values: values}}}
	if c == Drivers {
		series.Covariates = []data.Column{{Name: "z\x1b[2J", Values: report.List(values, func(float64) float64 { return rng.Float64() })}}
	}
	r, err := c.Fit(t.Context(), series, settings.WithDefaults(), nil)
	if err != nil {
		t.Fatal(err)
	}
	options, _ := c.With(nil)
	doc, err := options.Run(t.Context(), r, Watcher{Progress: func(float64) {}})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestEveryPaneShowsItsPartsAtAnySize(t *testing.T) {
	for _, c := range All {
		doc := answer(t, c, 300)
		for _, p := range c.Panes {
			for _, part := range p.Shows {
				if _, _, found := doc.Draw([]report.Part{part}, 40, 10); !found {
					t.Errorf("%s has no part %q", c.Name, part)
				}
			}
			for _, size := range [][2]int{{1, 1}, {5, 3}, {38, 8}, {120, 40}} {
				body, frame, _ := doc.Draw(p.Shows, size[0], size[1])
				if lines := layout.Lines(body); len(lines) > size[1] || layout.Width(lines[0]) > size[0] {
					t.Errorf("%s overflows %v:\n%s", p.Title, size, body)
				}
				if strings.Contains(body+strings.Join(frame.Caption, "")+doc.Text(), "\x1b[2J") {
					t.Errorf("%s lets a control sequence through", p.Title)
				}
			}
		}
	}
}

func TestWithoutAnAnswerEveryPaneHasWords(t *testing.T) {
	for _, c := range All {
		doc := answer(t, c, 3)
		for _, p := range c.Panes {
			if body, _, _ := doc.Draw(p.Shows, 40, 10); strings.TrimSpace(body) == "" && p.Empty == "" {
				t.Errorf("%s is blank", p.Title)
			}
		}
	}
}
