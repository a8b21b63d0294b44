// Package batch keeps the results of many series in a folder, one durable
// record each, so that a run can be resumed, split into shards and merged.
// docs/reference/files.md describes the files.
package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"lyapscope/internal/store"
)

// Format is the version of the folder's layout.
const Format = 1

const (
	manifestName = store.BatchFile
	recordsName  = "records"
	resultsName  = "results.csv"
	studyName    = "study.rec"
)

// Kind names the command that made a batch.
type Kind string

// The kinds of batch.
const (
	Fit      Kind = "fit"
	Coverage Kind = "coverage"
)

// Manifest holds all that decides a batch's results.
type Manifest struct {
	Format  int    `json:"format"`
	Program string `json:"program"`
	Kind    Kind   `json:"command"`
	// Flags has each given flag that can change a result: the settings and the selection.
	Flags  map[string]string `json:"flags"`
	Inputs []store.Input     `json:"inputs"`
	// Total counts the series of all shards together.
	Total int   `json:"total"`
	Shard Shard `json:"shard"`
	// LabelWidth is that of the first column of the printed table.
	LabelWidth int `json:"label_width,omitempty"`
}

// Is reports whether dir holds a batch.
func Is(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestName))
	return err == nil
}

// Open reads a batch's manifest.
func Open(dir string) (*Folder, error) {
	path := filepath.Join(dir, manifestName)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s holds no batch: %w", dir, err)
	}
	var m Manifest
	err = json.Unmarshal(text, &m)
	switch {
	case m.Format > Format:
		return nil, fmt.Errorf("%s has format %d, which needs a newer lyapscope", path, m.Format)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case m.Format != Format || m.Total < 1 || m.Shard.Count < 1 || m.LabelWidth < 0 || m.LabelWidth > MaxLabelWidth || m.Kind != Fit && m.Kind != Coverage:
		return nil, fmt.Errorf("%s is not the manifest of a batch", path)
	}
	return &Folder{dir, m}, nil
}

// difference names the first thing, the shard apart, that tells other from m.
func (m Manifest) difference(other Manifest) error {
	if m.Kind != other.Kind {
		return fmt.Errorf("its command is %s, not %s", m.Kind, other.Kind)
	}
	if m.Program != other.Program {
		return fmt.Errorf("it was made by version %s, not %s", m.Program, other.Program)
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(m.Flags)), slices.Sorted(maps.Keys(other.Flags))) {
		if has, want := m.flag(name), other.flag(name); has != want {
			return fmt.Errorf("it was made with %s, not with %s", has, want)
		}
	}
	if len(m.Inputs) != len(other.Inputs) {
		return fmt.Errorf("its number of inputs is %d, not %d", len(m.Inputs), len(other.Inputs))
	}
	for i, in := range m.Inputs {
		switch now := other.Inputs[i]; {
		case in.Name != now.Name:
			return fmt.Errorf("its input is %s, not %s", in.Name, now.Name)
		case (in.Hash == "") != (now.Hash == ""):
			return fmt.Errorf("%s could be read in only one of the two runs", in.Name)
		case in.Hash != now.Hash:
			return fmt.Errorf("the content of %s has changed", in.Name)
		case in.Births != now.Births:
			return fmt.Errorf("the births for %s have changed", in.Name)
		}
	}
	if m.Total != other.Total {
		return fmt.Errorf("it has %d series, not %d", m.Total, other.Total)
	}
	return nil
}

func (m Manifest) flag(name string) string {
	if value, given := m.Flags[name]; given {
		return "--" + name + " " + value
	}
	return "no --" + name
}

// MaxShards bounds the number of shards.
const MaxShards = 100_000

// Shard is part Index, from 1, of Count. Series are dealt out in turn, so
// that a stretch of long ones is shared.
type Shard struct{ Index, Count int }

// Whole is the one shard of a batch that is not split.
var Whole = Shard{1, 1}

// Within lists the shard's series, which count from 0, from first up to, but without, end.
func (s Shard) Within(first, end int) (series []int) {
	for i := first; i < end; i++ {
		if i%s.Count == s.Index-1 {
			series = append(series, i)
		}
	}
	return series
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText writes the form that UnmarshalText reads.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), "/")
	index, errIndex := strconv.Atoi(first)
	count, errCount := strconv.Atoi(second)
	if errors.Join(errIndex, errCount) != nil || index < 1 || index > count || count > MaxShards {
		return fmt.Errorf("want I/N, such as 2/8, with I from 1 to N and N at most %d", MaxShards)
	}
	*s = Shard{index, count}
	return nil
}
