package option

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/data"
)

// Group is a purpose, under which help lists a flag.
type Group int

// The groups, in the order of help and the form.
const (
	Own Group = iota // particular to one command
	Series
	Model
	Exponents
	Rows
	Time
	File
	Computing
	Output
)

var groupTitles = [...]string{Own: "Flags", Series: "Series", Model: "Model", Exponents: "Exponents and intervals",
	Rows: "Groups, births and span", Time: "Time", File: "File format", Computing: "Computing", Output: "Output"}

func (g Group) String() string { return groupTitles[g] }

// outputFlags say how results are shown or kept, in whichever command has them.
var outputFlags = []string{"figures", "all-figures", "figure-width", "no-titles", "json", "rows", "plots", "details", "screen", "out", "force", "shard", "glyphs", "help", "version"}

const groupKey = "group"

// GroupOf returns the group of any command's flag.
func GroupOf(f *pflag.Flag) Group {
	if title := f.Annotations[groupKey]; title != nil {
		return Group(slices.Index(groupTitles[:], title[0]))
	}
	if slices.Contains(outputFlags, f.Name) {
		return Output
	}
	return Own
}

// AddFlags gives r its defaults, and binds every option of the table to it.
func (r *Request) AddFlags(flags *pflag.FlagSet) {
	r.Settings = r.Settings.WithDefaults()
	for _, o := range All() {
		o.AddFlag(flags, r)
	}
}

// AddFlag binds the option to r, whose present value is the default.
func (o Option) AddFlag(flags *pflag.FlagSet, r *Request) {
	flags.SortFlags = false
	flags.VarPF(o.Value(r), o.Name, "", o.Help).Annotations = map[string][]string{groupKey: {o.Group.String()}}
}

// Decisive returns the given flags that can change a result, with their values
// as a batch's manifest keeps them.
func Decisive(flags *pflag.FlagSet) map[string]string {
	decisive := map[string]string{}
	flags.Visit(func(f *pflag.Flag) {
		if o, _ := Find(f.Name); o.Scope == Running || GroupOf(f) == Output {
			return
		}
		text := f.Value.String()
		switch f.Value.(type) {
		case *list[string], *list[int]:
			text = "[" + text + "]" // As pflag writes its own lists.
		}
		decisive[f.Name] = data.Printable(text)
	})
	return decisive
}

// Once refuses a flag that args give twice, unless it is a list. It sets no flag.
func Once(flags *pflag.FlagSet, args []string) error {
	var again pflag.FlagSet
	again.AddFlagSet(flags)
	again.SetInterspersed(true)
	again.SetOutput(io.Discard)
	seen := map[string]bool{}
	var twice error
	err := again.ParseAll(args, func(f *pflag.Flag, _ string) error {
		if _, isList := f.Value.(pflag.SliceValue); seen[f.Name] && !isList {
			twice = fmt.Errorf("--%s is given twice: keep the one that you mean", f.Name)
		}
		seen[f.Name] = true
		return nil
	})
	return Usage(cmp.Or(err, twice))
}

// helpWidth is that of the narrowest usual terminal.
const helpWidth = 80

// Help lists some flags under the titles of their groups.
func Help(sets ...*pflag.FlagSet) string {
	var groups [len(groupTitles)]pflag.FlagSet
	for _, flags := range sets {
		flags.VisitAll(func(f *pflag.Flag) { groups[GroupOf(f)].AddFlag(f) })
	}
	var sections []string
	for g := range groups {
		if flags := &groups[g]; flags.HasAvailableFlags() {
			sections = append(sections, groupTitles[g]+":\n"+flags.FlagUsagesWrapped(helpWidth))
		}
	}
	return strings.TrimSpace(strings.Join(sections, "\n"))
}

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
		switch list, isList := f.Value.(pflag.SliceValue); {
		case f.Name == except:
		case isList:
			for _, item := range list.GetSlice() {
				words = append(words, "--"+f.Name, csvLine(item))
			}
		case f.NoOptDefVal != "": // A switch would not take the next word as its value.
			words = append(words, strings.TrimSuffix("--"+f.Name+"="+f.Value.String(), "="+f.NoOptDefVal))
		default:
			words = append(words, "--"+f.Name, f.Value.String())
		}
	})
	return words
}
