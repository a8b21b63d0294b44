package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"lyapscope/internal/check"
)

func TestSurrogateAndThresholdJSON(t *testing.T) {
	type answer struct{ Rejected, Ergodic *bool }
	execute := func(cmd *cobra.Command, input, args string) []byte {
		t.Helper()
		var out bytes.Buffer
		cmd.SetIn(strings.NewReader(input))
		cmd.SetOut(&out)
		cmd.SetArgs(strings.Fields(args))
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	decode := func(text []byte) (a answer) {
		t.Helper()
		if err := json.Unmarshal(text, &a); err != nil {
			t.Fatal(err)
		}
		return a
	}
	ikeda := string(execute(newSimulateCommand(), "", "ikeda -n 300"))
	if a := decode(execute(newCheckCommand(check.Surrogate), ikeda, "- --column x,y --json")); a.Rejected == nil || !*a.Rejected {
		t.Error("the Ikeda map passes for coloured noise")
	}
	if a := decode(execute(newCheckCommand(check.Surrogate), ikeda, "- --column x --covariate y --json")); a.Rejected != nil {
		t.Error("a driven series was tested")
	}
	for params, want := range map[string]bool{"a=-1.3,b=0.5": true, "a=-1.5,b=0.5": false} {
		if a := decode(execute(newSimulateCommand(), "", "threshold -n 100 --truth --json --param "+params)); a.Ergodic == nil || *a.Ergodic != want {
			t.Errorf("%s: want ergodic to be %t", params, want)
		}
	}
}
