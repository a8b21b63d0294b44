package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/report"
)

// logistic fits a noisy logistic map with one gap.
func logistic(t *testing.T, name string, n int) *analysis.Result {
	t.Helper()
	rng, values := rand.New(rand.NewPCG(1, 2)), make([]float64, n)
	x := 0.3
	for i := range values {
		x = 3.9*x*(1-x) + 0.01*(rng.Float64()-0.5)
		values[i] = x - 0.5
	}
	values[n/2] = math.NaN()
	series := data.Series{Source: "map.csv", State: []data.Column{{Name: name, Values: values}}}
	settings := analysis.Settings{Seed: 77, Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 2, Max: 3, Given: true}}
	r, err := analysis.Run(t.Context(), series, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFilesOfAFit(t *testing.T) {
	r := logistic(t, "=../1+1\x1b", 80)
	files, err := Files(t.Context(), r, "lyapscope fit map.csv", report.Attachments{}, Style{All: true})
	if err != nil {
		t.Fatal(err)
	}
	for path, content := range files {
		if !filepath.IsLocal(path) || strings.Trim(path, "abcdefghijklmnopqrstuvwxyz0123456789-./") != "" {
			t.Errorf("the path %q is not plain", path)
		}
		if ext := filepath.Ext(path); ext != ".png" && ext != ".pdf" && bytes.ContainsRune(content, '\x1b') {
			t.Errorf("%s holds a control character", path)
		}
	}
	for _, name := range []string{"series", "candidates", "fit", "residuals", "autocorrelation", "draws", "intervals", "local-histogram-h4", "local-time-h4", "spread"} {
		for _, ext := range []string{".svg", ".pdf", ".png"} {
			if len(files["figures/"+name+ext]) == 0 {
				t.Errorf("no %s%s", name, ext)
			}
		}
	}
	rows, err := csv.NewReader(bytes.NewReader(files["tables/series.csv"])).ReadAll()
	if err != nil || len(rows) != 81 {
		t.Fatalf("the series has %d rows: %v", len(rows), err)
	}
	for i, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		want := r.Data.Series.State[0].Values[i]
		if got, _ := strconv.ParseFloat(cell("value"), 64); got != want && (!math.IsNaN(want) || cell("value") != "") {
			t.Errorf("row %d has %q, want %v", i+1, cell("value"), want)
		}
		if got := cell("variable"); got != `'=../1+1\x1b` {
			t.Fatalf("the name is written as %q", got)
		}
	}
	for _, table := range fitSheets(r) {
		if _, err := csv.NewReader(bytes.NewReader(files["tables/"+table.Name+".csv"])).ReadAll(); err != nil {
			t.Errorf("%s: %v", table.Name, err)
		}
	}
	for _, want := range []string{"map.csv", "n = 79", "seed 77", "missing value (1 row)", "central 95%", "classed as chaotic", "Bailey, B. A.", "lyapscope fit map.csv"} {
		if text := string(files["methods.txt"]); !strings.Contains(text, want) {
			t.Errorf("the methods lack %q:\n%s", want, text)
		}
	}
}

func TestMethodsClaimNoModelThatWasNotFitted(t *testing.T) {
	short := logistic(t, "x", 9)
	for _, r := range []*analysis.Result{short, analysis.Refused(short.Data.Series, short.Settings, errors.New("bad cell"))} {
		files, err := Files(t.Context(), r, "", report.Attachments{}, Style{})
		if text := string(files["methods.txt"]); err != nil || !strings.Contains(text, "could not be assessed") || strings.Contains(text, "neural") {
			t.Errorf("got %v and:\n%s", err, text)
		}
	}
}

func TestRenderStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Render(ctx, report.Attachments{Charts: []report.Chart{{Name: "a"}}}, Style{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTextIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"lynx": "lynx", "": "", "-1.5e-3": "-1.5e-3", "a-b": "a-b", "=A1": "'=A1", "+A1": "'+A1", "-1+2": "'-1+2", "@SUM(A1)": "'@SUM(A1)",
		"a; =A1": "a;' =A1", "\t=A1": `\t=A1`, "a;=A1": "a;'=A1", "-inf": "'-inf",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTypesettingLeavesTheUsersWordsAlone(t *testing.T) {
	for text, want := range map[string]string{
		"-0.2 [-inf, +inf]": "−0.2 [−∞, ∞]", "-3.0e-07": "−3.0e−07", "4 units of infusion": "4 units of infusion", "per half-day": "per half-day",
	} {
		if got := typeset(text); got != want {
			t.Errorf("typeset(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestThePageStandsAloneAndKeepsNamesAsText(t *testing.T) {
	const name = `=<script>alert("x")</script>`
	r, style := logistic(t, name, 80), Style{NoTitles: true}
	if err := errors.Join(style.Formats.UnmarshalText([]byte("svg")), style.Width.UnmarshalText([]byte("3.5in"))); err != nil {
		t.Fatal(err)
	}
	files, err := Files(t.Context(), r, "lyapscope fit '</div>'", report.Attachments{}, style)
	if err != nil {
		t.Fatal(err)
	}
	page := string(files["report.html"])
	for _, want := range []string{"Chaotic, λ = ", "<td>=&lt;script&gt;", "&lt;/div&gt;", "Bailey, B. A.", `src="data:image/svg`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page, "<script") || strings.Count(page, "src=") != strings.Count(page, `src="data:`) || strings.Contains(page, "href") {
		t.Error("the page runs or loads something")
	}
	if summary := string(files["figures/summary.svg"]); !strings.Contains(summary, `width="252pt"`) || !strings.Contains(summary, "(e) Global λ") || strings.Contains(summary, "map.csv") {
		t.Errorf("the summary is not 3.5 inches wide, with five panels and no title: %.300s", summary)
	}
	if files["figures/summary.png"] != nil || files["figures/summary.pdf"] != nil {
		t.Error("a format was written that was not asked for")
	}
	for _, bad := range []string{"", "85", "NaNmm", "1mm", "9000in"} {
		if style.Width.UnmarshalText([]byte(bad)) == nil || style.Formats.UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was taken for a width or a format", bad)
		}
	}
}

func TestTheMethodsOfACheckAreExportedBesideTheFits(t *testing.T) {
	var extra report.Attachments
	extra.Add(report.Attachments{Methods: []report.Method{{Name: "drivers", Text: "We tested."}}})
	files, err := Files(t.Context(), logistic(t, "x", 40), "", extra, Style{})
	if err != nil || string(files["drivers-methods.txt"]) != "We tested.\n" || files["methods.txt"] == nil {
		t.Errorf("got %q, %v", files["drivers-methods.txt"], err)
	}
}
