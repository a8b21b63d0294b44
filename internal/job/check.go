package job

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
	"lyapscope/data"
	"lyapscope/internal/check"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// CheckOne prints and saves a cross-check of one series.
func (j Job) CheckOne(ctx context.Context, c *check.Check, t Task, inputs []store.Input) error {
	return j.publish(ctx, c.Name, inputs, []data.Series{t.Series}, func(show showFunc, folder *store.Report) error {
		fit := c.Fit
		if c.DrawsFit && (!j.JSON || j.Dir != "") {
			fit = analysis.Run
		}
		r, err := fit(ctx, t.Series, t.Settings, j.Progress.Follow())
		if err != nil {
			return err
		}
		return j.check(ctx, c, r, show, folder)
	})
}

// CheckSaved checks the run in a folder as it was fitted. Of s it takes only the
// cores and, if that flag was given, the level.
func (j Job) CheckSaved(ctx context.Context, c *check.Check, dir string, s analysis.Settings) error {
	r, err := store.Open(dir)
	if err != nil {
		return err
	}
	input := store.Input{Name: data.Printable(dir)}
	if j.Dir != "" {
		record, err := saved.Save(r)
		if err != nil {
			return err
		}
		input.Hash = fmt.Sprintf("%x", sha256.Sum256(record))
	}
	if r.Settings.Jobs = s.Jobs; j.Flags["level"] != "" {
		r.Settings.Level = s.Level
	}
	return j.publish(ctx, c.Name, []store.Input{input}, []data.Series{r.Data.Series}, func(show showFunc, folder *store.Report) error {
		return j.check(ctx, c, r, show, folder)
	})
}

func (j Job) check(ctx context.Context, c *check.Check, r *analysis.Result, show showFunc, folder *store.Report) error {
	doc, err := c.Run(ctx, r, watcher(folder, r.Data.Series, func(done float64) { j.Progress.Show(c.Stage, done) }))
	if err != nil {
		return err
	}
	return show(doc.JSON, doc.Text, doc.Attachments)
}

// watcher follows the check of a series, and keeps its finished parts in the folder, if there is one.
func watcher(folder *store.Report, s data.Series, progress func(done float64)) check.Watcher {
	if folder == nil {
		return check.Watcher{Progress: progress, NoSheets: true}
	}
	return check.Watcher{Progress: progress, Parts: folder.Parts(s.Group)}
}

// CheckMany checks each series on a core of its own. One that fails does not stop the rest.
func (j Job) CheckMany(ctx context.Context, c *check.Check, tasks []Task, inputs []store.Input) error {
	return j.publish(ctx, c.Name, inputs, seriesOf(tasks), func(show showFunc, folder *store.Report) error {
		one := func(ctx context.Context, t Task) (*report.Doc, error) {
			doc, refusal, err := attempt(ctx, t, len(tasks), func(series data.Series, s analysis.Settings) (*report.Doc, error) {
				r, err := c.Fit(ctx, series, s, nil)
				if err != nil {
					return nil, err
				}
				return c.Run(ctx, r, watcher(folder, series, func(float64) {}))
			})
			if refusal != nil {
				doc = check.Refused(refusal)
			}
			return doc, err
		}
		return stream(ctx, j.Progress, "series", tasks[0].Settings.Jobs, tasks, one, func(doc *report.Doc) error {
			return show(doc.JSON, doc.Text, report.Attachments{Sheets: doc.Sheets})
		})
	})
}

// showFunc prints one answer, in whichever form was asked for, and keeps it for the folder.
type showFunc func(object report.Object, text func() string, attached report.Attachments) error

// publish holds the command's folder, if any, while work shows its answers, and
// then saves their JSON and attachments there.
func (j Job) publish(ctx context.Context, command string, inputs []store.Input, series []data.Series, work func(showFunc, *store.Report) error) (err error) {
	var folder *store.Report
	if j.Dir != "" {
		if folder, err = store.ReserveReport(ctx, j.Dir, store.Origin{Command: command, Flags: j.Flags, Inputs: inputs}, series, j.Force); err != nil {
			return err
		}
		defer folder.Close()
	}
	defer j.Progress.Clear()
	var objects bytes.Buffer
	var all report.Attachments
	gap := ""
	err = work(func(object report.Object, text func() string, attached report.Attachments) error {
		if j.Progress.Clear(); folder != nil {
			all.Add(attached)
			if err := object.Write(&objects); err != nil {
				return err
			}
		}
		if j.JSON {
			return object.Write(j.Data)
		}
		err := j.print(gap + text())
		gap = "\n"
		return err
	}, folder)
	if err != nil || folder == nil {
		return err
	}
	return folder.Write(ctx, objects.Bytes(), all, j.Style)
}
