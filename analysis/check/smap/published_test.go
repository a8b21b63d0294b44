package smap_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"lyapscope/analysis/check/smap"
	"lyapscope/data"
)

func records(t *testing.T, name string) [][]string {
	t.Helper()
	dir := os.Getenv("LYAPSCOPE_DATA")
	if dir == "" {
		t.Skip("LYAPSCOPE_DATA is not set")
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func TestAgreesWithThePublishedClassification(t *testing.T) {
	series := map[string][]float64{}
	for _, row := range records(t, "gpdd_half.csv") {
		series[row[0]] = append(series[row[0]], number(row[2]))
	}
	published, same, sameBound := records(t, "gpdd_half_published.csv"), 0, 0
	for _, row := range published {
		x := series[row[0]]
		r, err := smap.Run(t.Context(), x, []data.Span{{End: len(x)}}, smap.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		if r.Chaotic() == (row[7] == "1") {
			same++
		}
		if math.Abs(r.Lower-number(row[6])) < 0.002 {
			sameBound++
		} else {
			t.Log(row, r.Model, r.Estimate, r.Lower, r.Reason)
		}
	}
	t.Logf("of %d series, %d have the same class and %d the same bound", len(published), same, sameBound)
	if least := len(published) * 9 / 10; same <= least || sameBound <= least {
		t.Error("want over 90% of each")
	}
}
