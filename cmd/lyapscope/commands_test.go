package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"lyapscope/analysis/kernel"
	"lyapscope/data/version"
)

func TestVersionNamesTheKernels(t *testing.T) {
	if got, want := succeed(t, "", "--version"), "lyapscope "+version.String()+"\nkernels: "+kernel.Name(); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheManualListsEveryCommandAndEveryFlagOfFit(t *testing.T) {
	page, err := os.ReadFile("../../docs/fit.md")
	if err != nil {
		t.Fatal(err)
	}
	require := func(name string) {
		if !regexp.MustCompile("`" + name + "[ `]").Match(page) {
			t.Errorf("docs/fit.md lacks %s", name)
		}
	}
	for _, cmd := range newProgram().Commands() {
		if !cmd.Hidden {
			require(cmd.Name())
		}
	}
	newFitCommand().Flags().VisitAll(func(f *pflag.Flag) { require("--" + f.Name) })
}
