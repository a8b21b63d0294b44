package main

import (
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"lyapscope/data/system"
	"lyapscope/data/table"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/simulation"
)

func runSimulate(t *testing.T, args string) (string, error) {
	t.Helper()
	var out strings.Builder
	cmd := newSimulateCommand()
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	cmd.SetArgs(strings.Fields(args))
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestSimulateOutputReadsBackExactly(t *testing.T) {
	for _, s := range system.All() {
		out, err := runSimulate(t, s.Name+" -n 300 --seed 7 --noise 0.001 --obs-noise 0.1")
		if err != nil {
			t.Fatal(err)
		}
		read, err := table.Read(strings.NewReader(out), "-")
		if err != nil {
			t.Fatal(err)
		}
		got, err := read.Series(table.Selection{Columns: s.Columns})
		if err != nil {
			t.Fatal(err)
		}
		want, err := s.Simulate(t.Context(), system.Options{N: 300, Seed: 7, Noise: new(0.001), ObsNoise: 0.1})
		if err != nil {
			t.Fatal(err)
		}
		for j, c := range want.Series.State {
			if !slices.Equal(got[0].State[j].Values, c.Values) {
				t.Errorf("%s: column %s changed", s.Name, c.Name)
			}
		}
	}
}

func TestSimulateTruthMatchesKnownValues(t *testing.T) {
	truth := func(args string) (got simulation.Truth) {
		out, err := runSimulate(t, "--truth --json -n 200000 "+args)
		if err == nil {
			err = json.Unmarshal([]byte(out), &got)
		}
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	ikeda, henon, lorenz := truth("ikeda --horizon 5"), truth("henon"), truth("lorenz -n 50000")
	for _, c := range []struct {
		name            string
		got             report.Float
		want, tolerance float64
	}{
		{"ikeda", ikeda.Exponent, 0.317, 0.005},
		{"ikeda's 10th percentile", ikeda.Local[0].Q10, 0.059, 0.007},
		{"ikeda's 90th percentile", ikeda.Local[0].Q90, 0.619, 0.007},
		{"ikeda's positive fraction", ikeda.Local[0].PositiveFraction, 0.93, 0.01},
		{"ikeda's contraction", ikeda.Spectrum[0] + ikeda.Spectrum[1], 2 * math.Log(0.75), 1e-6},
		{"henon", henon.Exponent, 0.419, 0.004},
		{"henon's contraction", henon.Spectrum[0] + henon.Spectrum[1], math.Log(0.3), 1e-6},
		{"tent", truth("tent").Exponent, math.Ln2, 1e-9},
		{"ricker's fixed point", truth("ricker --param r=1.5").Exponent, -math.Ln2, 1e-6},
		{"ar with roots 0.9 and -0.5", truth("ar --param phi=0.4,phi2=0.45").Exponent, math.Log(0.9), 1e-4},
		{"lorenz", lorenz.Exponent, 0.906, 0.015},
		{"lorenz's contraction", lorenz.Spectrum[0] + lorenz.Spectrum[1] + lorenz.Spectrum[2], -41.0 / 3, 1e-3},
		{"rossler", truth("rossler -n 50000").Exponent, 0.0714, 0.004},
		{"seir, in bits a year", truth("seir -n 8000").Exponent * 4 / math.Ln2, 0.45, 0.05},
		{"logistic", truth("logistic").Exponent, math.Ln2, 1e-3},
		{"logistic's fixed point", truth("logistic --param r=2.5").Exponent, -math.Ln2, 1e-6},
	} {
		if math.Abs(float64(c.got)-c.want) > c.tolerance {
			t.Errorf("%s: %g, want %g", c.name, c.got, c.want)
		}
	}
}

func TestSimulatePrints(t *testing.T) {
	for args, want := range map[string]string{
		"":                         "--param mu=0.75",
		"measles --describe":       "--param reporting=0.5",
		"measles -n 2":             "year,quarter,cases,births,susceptibles\n1,1,",
		"lorenz --truth -n 99":     "per time unit",
		"logistic --truth -n 9999": "exponent   0.693",
		"logistic --truth -n 99 --param r=0 --json": `"exponent":null`,
	} {
		if out, err := runSimulate(t, args); err != nil || !strings.Contains(out, want) {
			t.Errorf("simulate %s printed %q, %v; want %q", args, out, err, want)
		}
	}
}

func TestSimulateTellsWrongUsageFromFailure(t *testing.T) {
	for args, usage := range map[string]bool{
		"nope": true, "-n 5": true, "ikeda henon": true, "ikeda -n 0": true, "ikeda --json": true,
		"ikeda --param mu": true, "ikeda --param r=1": true, "ikeda --param mu=0.1,mu=0.2": true,
		"ikeda --truth --horizon 0": true, "henon --noise 1": false,
		"measles --truth": true, "fbm --truth": true, "seir --param steps=4.5": true,
	} {
		if _, err := runSimulate(t, args); err == nil || option.IsUsage(err) != usage {
			t.Errorf("simulate %s: error %v, want wrong usage = %v", args, err, usage)
		}
	}
}
