package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"lyapscope/internal/check"
)

func TestForecastCommand(t *testing.T) {
	printed := func(flags ...string) []byte {
		var out bytes.Buffer
		cmd := newCheckCommand(check.Forecast)
		cmd.SetOut(&out)
		cmd.SetArgs(append([]string{"example:lynx", "--horizon", "3"}, flags...))
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	for line := range strings.SplitSeq(string(printed()), "\n") {
		if ansi.StringWidth(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	text := printed("--json", "--jobs", "1")
	if !bytes.Equal(text, printed("--json", "--jobs", "3")) {
		t.Error("--jobs changed the forecast")
	}
	var got struct {
		Forecast []struct {
			Time                   string
			Estimate, Lower, Upper float64
		}
	}
	if err := json.Unmarshal(text, &got); err != nil || len(got.Forecast) != 3 {
		t.Fatalf("%v: %s", err, text)
	}
	// The record ends in 1934, at 3396 pelts.
	if p := got.Forecast[0]; p.Time != "1935" || p.Estimate < 1000 || p.Lower <= 0 || p.Lower >= p.Estimate || p.Upper <= p.Estimate {
		t.Errorf("first forecast: %+v", p)
	}
}
