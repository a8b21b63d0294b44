package option

import (
	"slices"
	"testing"

	"github.com/spf13/pflag"
)

func TestGivenFlagsAreWrittenAsTheyCanBeReadAgain(t *testing.T) {
	for _, args := range [][]string{
		{"--no-titles"},
		{"--no-titles=false"},
		{"--column", `"adults, live"`, "--column", "larvae"},
		{"--horizon", "1", "--horizon", "4", "--sheet", "a,b"},
	} {
		var flags pflag.FlagSet
		new(Request).AddFlags(&flags)
		flags.Bool("no-titles", false, "")
		flags.Bool("screen", false, "")
		if err := flags.Parse(append(args, "--screen")); err != nil {
			t.Fatal(err)
		}
		if got := Given(&flags, "screen"); !slices.Equal(got, args) {
			t.Errorf("%q is written as %q", args, got)
		}
	}
}
