// Package gate takes the engine's gates, margins and special cases out, one at a time. The product has no switches
// for them. So the study is built again from an overlay of the source, in which each goes through Pick.
package gate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
)

// Gate is an expression in a file of the engine, and what would stand there without the gate.
type Gate struct{ Name, File, With, Without string }

// Wired says that this program was built from the overlay.
var Wired bool

var (
	out = -1
	met = make([]atomic.Bool, len(All))
)

// Pick returns the value of gate i's expression.
func Pick[T comparable](i int, with, without T) T {
	if with != without {
		met[i].Store(true)
	}
	if i == out {
		return without
	}
	return with
}

// TakeOut leaves a gate out of the analyses that start from now on.
func TakeOut(i int) { out = i }

// Met lists the gates that have changed a value since it was last called.
func Met() (gates []int) {
	for i := range met {
		if met[i].Swap(false) {
			gates = append(gates, i)
		}
	}
	return gates
}

// Overlay writes the wired files of the module at root into a folder, and returns the file to give go's -overlay.
func Overlay(root, folder string) (string, error) {
	wired := map[string]map[string]string{}
	for i, g := range All {
		if wired[g.File] == nil {
			wired[g.File] = map[string]string{}
		}
		// Gates may share an expression.
		wired[g.File][g.With] = fmt.Sprintf("gate.Pick(%d, %s, %s)", i, cmp.Or(wired[g.File][g.With], g.With), g.Without)
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for file, expressions := range wired {
		file = filepath.Join(root, "analysis", file)
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		var pairs []string
		for with, picked := range expressions {
			if n := strings.Count(string(text), with); n != 1 {
				return "", fmt.Errorf("%s has %s %d times", file, with, n)
			}
			pairs = append(pairs, with, picked)
		}
		source := regexp.MustCompile(`(?m)^package \w+$`).ReplaceAllString(strings.NewReplacer(pairs...).Replace(string(text)), `$0; import "lyapscope/study/gate"`)
		replace[file] = filepath.Join(folder, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[file], []byte(source+"func init() { gate.Wired = true }\n"), 0o600); err != nil {
			return "", err
		}
	}
	list, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	name := filepath.Join(folder, "overlay.json")
	return name, os.WriteFile(name, list, 0o600)
}
