package option

import (
	"encoding/csv"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

var flagStart = regexp.MustCompile(`\s+-`)

// SplitArgument parts a source from its flags. The source is the longest start
// of the argument that names a file, so a path may hold spaces and dashes.
func SplitArgument(arg string) (source string, words []string, err error) {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	starts := flagStart.FindAllStringIndex(arg, -1)
	if len(starts) == 0 || exists(arg) {
		return arg, nil, nil
	}
	end := starts[0][0]
	for _, start := range starts {
		if exists(arg[:start[0]]) {
			end = start[0]
		}
	}
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\n", " ", "\t", " ").Replace(arg[end:])))
	reader.Comma = ' '
	if words, err = reader.Read(); err != nil {
		return "", nil, errors.New(`put a value with spaces in double quotes, as in --label "New York"`)
	}
	return arg[:end], slices.DeleteFunc(words, func(word string) bool { return word == "" }), nil
}

// Given writes out the flags that were set, but for one.
func Given(flags *pflag.FlagSet, except string) (words []string) {
	flags.Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if f.Name != except {
				words = append(words, "--"+f.Name, value)
			}
		}
	})
	return words
}
