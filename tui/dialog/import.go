package dialog

import (
	"context"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data/clock"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/tui/render"
)

// Import shows a file as it was read. Its keys change a draft, which is analysed only when it is accepted.
type Import struct {
	List
	ctx    context.Context
	push   func(Dialog)
	accept func(dataset.Dataset) tea.Cmd

	draft dataset.Dataset
	// wanted are the columns that the user chose. A wrong header may hide them for a while.
	wanted []string
	// shown is the outcome of the latest reading that has ended; cancel is nil unless another is under way.
	shown  reading
	cancel context.CancelFunc
	// first is the leftmost column on show.
	first int
}

// reading has a preview if the file could be split into a table, and otherwise its top lines.
type reading struct {
	preview table.Preview
	top     []string
}

// NewImport starts to read a dataset.
func NewImport(ctx context.Context, s dataset.Dataset, push func(Dialog), accept func(dataset.Dataset) tea.Cmd) (*Import, tea.Cmd) {
	v := &Import{ctx: ctx, push: push, accept: accept, wanted: s.Selection.Columns, List: List{Cursor: -1}}
	return v, v.read(s)
}

// Mode implements Dialog.
func (*Import) Mode() Mode { return InImport }

// read works in the background, since a large file takes seconds.
func (v *Import) read(s dataset.Dataset) tea.Cmd {
	if v.cancel != nil {
		v.cancel()
	}
	ctx, cancel := context.WithCancel(v.ctx)
	s.Stale, s.Narrowed = true, false
	v.draft, v.cancel = s, cancel
	return func() tea.Msg {
		picked, err := s.Picked(ctx)
		var r reading
		if picked.Table != nil && !picked.Reformat && ctx.Err() == nil {
			r.preview = picked.Table.Preview(picked.Selection)
		} else {
			r.top = dataset.Top(s.Source)
		}
		return render.Ready(func() {
			if ctx.Err() == nil {
				v.draft, v.shown, v.Problem, v.cancel = picked, r, err, nil
				if v.Cursor < 0 {
					v.Cursor = slices.Index(r.preview.Uses, table.AsSeries)
				}
				v.Cursor = max(0, min(v.Cursor, len(r.preview.Uses)-1))
			}
			cancel()
		})
	}
}

// Update implements Dialog.
func (v *Import) Update(msg tea.Msg) tea.Cmd {
	sel := v.draft.Selection
	switch msg := msg.(type) {
	case Accept:
		return v.accept(v.draft)
	case Move:
		if v.Cursor = max(0, min(v.Cursor+msg.Right, len(v.shown.preview.Uses)-1)); msg.Down != 0 {
			sel.Header = count(v.headerLine()+max(-1, min(msg.Down, 1)), "none")
			return v.change(sel)
		}
	case tea.KeyPressMsg:
		skip, _ := strconv.Atoi(sel.Skip)
		switch key := msg.String(); key {
		case "s":
			Settings{Subject: func() Subject { return Subject{Dataset: v.draft, Title: "Settings"} }, Restart: v.read, Push: v.push}.Open(v.Problem)
			return nil
		case ",":
			sel.Separator = after(sel.Separator, table.Separators...)
		case "o":
			sel.Order = after(sel.Order, clock.OldestFirst, clock.NewestFirst)
		case "+", "=":
			sel.Skip = count(skip+1, "")
		case "-":
			sel.Skip = count(skip-1, "")
		case "a":
			sel, v.wanted = table.Selection{}, nil
		default:
			use, known := map[string]table.Use{"space": table.AsSeries, "c": table.AsCovariate, "t": table.AsTime, "g": table.AsGroup, "r": table.AsReplicate}[key]
			if !known || v.shown.preview.Table == nil || v.cancel != nil {
				return nil
			}
			sel = v.toggled(use)
			v.wanted = sel.Columns
		}
		return v.change(sel)
	}
	return nil
}

func (v *Import) change(sel table.Selection) tea.Cmd {
	s := v.draft
	if sel.Format != s.Selection.Format {
		s.Reformat, sel.Columns = true, v.wanted
	}
	s.Selection, s.Single, s.Group, s.Label = sel, false, 0, ""
	return v.read(s)
}

// headerLine is the one that was asked for, or else the one that was found; or 0.
func (v *Import) headerLine() (line int) {
	if stated := v.draft.Selection.Header; stated != "" || v.shown.preview.Table == nil {
		line, _ = strconv.Atoi(stated)
	} else {
		_, line, _ = v.shown.preview.Layout()
	}
	return line
}

// toggled gives the column under the cursor a use, or takes that use away.
func (v *Import) toggled(use table.Use) table.Selection {
	sel, uses := v.draft.Selection, slices.Clone(v.shown.preview.Uses)
	was := uses[v.Cursor]
	if uses[v.Cursor] = use; was == use {
		uses[v.Cursor] = table.Unused
	}
	names := func(of table.Use) (all []string) {
		for j := range uses {
			// There is one column of replicates, and a clock of several is named in the settings.
			if uses[j] == of && (j == v.Cursor || of != use || use != table.AsReplicate && use != table.AsTime) {
				_, reference := v.shown.preview.Name(j)
				all = append(all, reference)
			}
		}
		return all
	}
	sel.Columns, sel.Covariates = names(table.AsSeries), names(table.AsCovariate)
	for of, field := range map[table.Use]*string{table.AsTime: &sel.Time, table.AsGroup: &sel.By, table.AsReplicate: &sel.Replicate} {
		if of == use || of == was {
			*field = strings.Join(names(of), ",")
		}
	}
	if use == table.AsTime && was == use {
		sel.Time = "none"
	}
	return sel
}

func count(n int, zero string) string {
	if n < 1 {
		return zero
	}
	return strconv.Itoa(n)
}

// after steps through some values, and then back to "".
func after(value string, values ...string) string {
	return append(slices.Clip(values), "")[slices.Index(values, value)+1]
}
