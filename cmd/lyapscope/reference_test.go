package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"lyapscope/internal/check"
	"lyapscope/internal/option"
)

var rewriteReference = flag.Bool("reference", false, "rewrite the lists of the reference to commands")

// flagList has the flags of fit as its help does, with links to the manual.
func flagList() (list string) {
	fit, _, _ := newProgram().Find([]string{"fit"})
	pages := map[string]string{"plots": "screen.md", "json": "json.md", "out": "files.md", "figures": "files.md#figures", "force": "files.md#what-is-replaced",
		"shard": "../guides/many-series.md#beyond-one-machine", "glyphs": "screen.md#terminals"}
	for _, o := range option.All() {
		pages[o.Name] = o.Page
	}
	for g := range option.Output + 1 {
		purpose := "\n### " + g.String() + "\n\n"
		row := func(f *pflag.Flag) {
			if option.GroupOf(f) != g {
				return
			}
			value, usage := pflag.UnquoteUsage(f)
			name := "`" + strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)) + "`"
			if page := pages[f.Name]; page != "" {
				name = fmt.Sprintf("[%s](%s)", name, page)
			}
			if f.DefValue != "" && f.DefValue != "0" && f.DefValue != "false" {
				usage += " (default " + f.DefValue + ")"
			}
			list += fmt.Sprintf("%s- %s: %s\n", purpose, name, usage)
			purpose = ""
		}
		fit.LocalFlags().VisitAll(row)
		fit.InheritedFlags().VisitAll(row)
	}
	return list
}

func commandList() string {
	root := newProgram()
	root.InitDefaultCompletionCmd()
	fit, _, _ := root.Find([]string{"fit"})
	pages := map[string]string{"compare": "#compare", "coverage": "#coverage", "simulate": "systems.md", "merge": "../guides/many-series.md#beyond-one-machine"}
	for _, c := range check.All {
		pages[c.Name] = "cross-checks.md#" + c.Name
	}
	pages["dimension"], pages["samplesize"] = "cross-checks.md#dimension-and-samplesize", "cross-checks.md#dimension-and-samplesize"
	list := "\n- [`lyapscope`](screen.md): Show files or a saved folder on the screen\n"
	for _, cmd := range root.Commands() {
		name, own := "`"+cmd.Name()+"`", []string(nil)
		if page := pages[cmd.Name()]; page != "" {
			name = fmt.Sprintf("[%s](%s)", name, page)
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if fit.Flags().Lookup(f.Name) == nil {
				own = append(own, "`--"+f.Name+"`")
			}
		})
		if own != nil {
			name += " (" + strings.Join(own, ", ") + ")"
		}
		if !cmd.Hidden {
			list += fmt.Sprintf("- %s: %s\n", name, cmd.Short)
		}
	}
	return list
}

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/reference/commands.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := string(page)
	for mark, list := range map[string]string{"<!--commands-->\n": commandList(), "<!--flags-->\n": flagList()} {
		before, rest, _ := strings.Cut(want, mark)
		_, after, _ := strings.Cut(rest, "\n## ")
		want = before + mark + list + "\n## " + after
	}
	if *rewriteReference {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error(path, "is out of date: run go test ./cmd/lyapscope -run Reference -reference")
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	pages, _ := fs.Glob(os.DirFS("../.."), "docs/*/*.md")
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		path := filepath.Join("../..", page)
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range link.FindAllStringSubmatch(string(text), -1) {
			target := text
			if m[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(path), m[1]))
			}
			found := m[2] == ""
			for _, h := range heading.FindAllStringSubmatch(string(target), -1) {
				found = found || strings.NewReplacer(" ", "-", ",", "", "?", "").Replace(strings.ToLower(h[1])) == m[2]
			}
			if err != nil || !found {
				t.Errorf("%s: %s leads nowhere", page, m[0])
			}
		}
	}
}
