// Package dataset holds an input while its columns and settings are changed, and
// reads its series again only when a change calls for that.
package dataset

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/binary"
	"lyapscope/data/table"
	"lyapscope/internal/option"
	"lyapscope/internal/store"
)

// Input is a table and the way to analyse it.
type Input struct {
	// Source is as typed: a path, "-" or "example:NAME".
	Source    string
	Table     *table.Table
	Selection table.Selection
	Settings  analysis.Settings
	// Group indexes the series that Selection gives, and Label names it in a comparison.
	Group int
	Label string
	// Saved is a finished run, which is shown without refitting. It needs
	// nothing else: its Origin takes the place of Source and Selection.
	Saved *analysis.Result
	// Batch is the folder of a batch, whose table of verdicts is shown. It needs
	// nothing else but Source.
	Batch string
}

// Request returns the selection and the settings.
func (in Input) Request() option.Request {
	return option.Request{Selection: in.Selection, Settings: in.Settings}
}

// Command returns the shell command that repeats the analysis.
func (in Input) Command() string { return in.Request().Command(in.Source) }

// Dataset is an input with the series that its selection gives.
type Dataset struct {
	Input
	// outline names the table's columns, which the table itself is slow to do.
	outline outline
	// Groups are the series, of which the input's Group is on show.
	Groups []table.Group
	// Stale says that the groups are not yet those of the selection.
	Stale bool
	// Reformat says that the table is not yet read in the selection's format.
	Reformat bool
	// Several says that the settings are those of several files.
	Several bool
	// Single keeps several groups from opening as a table, and Narrowed keeps only the one on show.
	Single, Narrowed bool
}

// Loader reads a dataset. It may be slow, and may be called again.
type Loader = func() (Dataset, error)

// Cores is the number of cores that the process had at its start, before the screen added threads.
var Cores = work.Jobs(0)

// New returns the dataset of an input. Unless that is a saved run, Picked has yet to read its series.
func New(in Input) Dataset {
	s := Dataset{Input: in, Stale: true}
	if r := in.Saved; r != nil {
		s.Settings, s.Groups, s.Group, s.Stale = r.Settings, []table.Group{{Series: r.Data.Series}}, 0, false
		if r.Data.Series.Len() == 0 {
			s.Groups[0].Err = errors.New(r.Finding.Reason)
		}
		if r.Origin.Source != "" {
			s.Source, s.Selection = r.Origin.Source, option.Saved(r).Selection
		}
	}
	s.Settings.Jobs = cmp.Or(in.Settings.Jobs, Cores)
	return s
}

// Origin records where the series came from, and the command that repeats its analysis.
func (s Dataset) Origin(command string) analysis.Origin {
	origin := analysis.Origin{Source: s.Source, Selection: s.Request().SavedSelection(), Command: command}
	if s.Saved != nil {
		origin.Hash = s.Saved.Origin.Hash
	} else {
		origin.Hash = s.Table.Hash
	}
	return origin
}

// Series is empty but for its source until the selection has given one.
func (s Dataset) Series() data.Series {
	if len(s.Groups) == 0 {
		return data.Series{Source: s.Source}
	}
	return s.Groups[s.Group].Series
}

// Selecting returns the dataset with other columns, which Picked has yet to read.
func (s Dataset) Selecting(sel table.Selection) (Dataset, error) {
	if s.Saved != nil {
		return s, errors.New("a saved run holds only the series as it was picked: open its file (o) to pick another")
	}
	s.Selection, s.Stale, s.Label = sel, true, "" // The label named other columns.
	return s, nil
}

// picking queues passes over tables, so that a run of keys starts only the last.
var picking sync.Mutex

// Picked reads the selection's series from the table, which takes a while. With
// an error, the dataset still knows its columns.
func (s Dataset) Picked(ctx context.Context) (Dataset, error) {
	if !s.Stale {
		return s, nil
	}
	picking.Lock()
	defer picking.Unlock()
	if err := ctx.Err(); err != nil {
		return s, err
	}
	if s.Reformat || s.Table == nil {
		if err := s.reread(); err != nil {
			return s, err
		}
	}
	s.outline = newOutline(s.Table, s.Selection)
	groups, err := s.PickGroups()
	if err != nil {
		return s, err
	}
	if s.Narrowed {
		name := s.Series().Group
		if groups = slices.DeleteFunc(groups, func(g table.Group) bool { return g.Series.Group != name }); len(groups) == 0 {
			return s, errors.New("this group has no rows with these settings")
		}
	}
	s.Groups, s.Group, s.Stale = groups, min(s.Group, len(groups)-1), false
	return s, nil
}

// Misread says whether err kept a file from being parsed, as another format might not.
func (s Dataset) Misread(err error) bool { return s.Table == nil && Importable(s.Source, err) }

// Importable says whether err is about the content of a file, which can be read again in another way.
func Importable(source string, err error) bool {
	info, absent := os.Stat(source)
	return err != nil && absent == nil && info.Mode().IsRegular() && info.Size() > 0 && info.Size() <= table.MaxBytes && !store.IsRecord(source) &&
		!option.IsUsage(err) && !errors.As(err, new(binary.Error)) && !errors.As(err, new(*fs.PathError))
}

// Top returns the first lines of a file, or none.
func Top(source string) []string {
	file, err := os.Open(source)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 32<<10))
	return strings.Split(strings.ReplaceAll(string(start), "\r\n", "\n"), "\n")
}

// reread takes the input in the selection's format and, if the chosen columns are gone, its first candidate.
func (s *Dataset) reread() error {
	t, err := s.parse()
	if err != nil {
		return err
	}
	s.Table, s.Reformat = t, false
	if offered, chosen := t.Candidates(s.Selection), s.Selection.Columns; !s.Several && len(offered) > 0 && (len(chosen) == 0 || !slices.Contains(offered, chosen[0])) {
		s.Selection.Columns = offered[:1]
	}
	return nil
}

func (s *Dataset) parse() (*table.Table, error) {
	if info, absent := os.Stat(s.Source); s.Table != nil && (absent != nil || !info.Mode().IsRegular()) {
		return s.Table.Reread(s.Selection.Format)
	}
	return readFile(s.Source, s.Selection.Format)
}

// Only returns the dataset of one group.
func (s Dataset) Only(group int) Dataset {
	s.Groups = s.Groups[group : group+1]
	s.Group, s.Single, s.Narrowed = 0, true, true
	return s
}

// Tabular says whether the dataset opens as a table of verdicts.
func (s Dataset) Tabular() bool { return len(s.Groups) > 1 && !s.Single }
