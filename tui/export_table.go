package tui

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"lyapscope/internal/batch"
)

const verdictsFile = "verdicts.csv"

// exportable has every assessed row, in the order of the input, whatever the filter.
func (t *verdictTable) exportable() exportable {
	var rows []batch.Row
	for i, row := range t.rows {
		if !row.assessed {
			continue
		}
		if rows = append(rows, row.Row); t.origins != nil {
			rows[len(rows)-1].Index = i
		}
	}
	contents := fmt.Sprintf("%s, with all %d series", verdictsFile, len(rows))
	if len(rows) < t.size() {
		contents = fmt.Sprintf("%s, with only the %d of %d series assessed so far", verdictsFile, len(rows), t.size())
	}
	return exportable{contents, stem(t.title) + " verdicts", func(_ context.Context, dir string) error {
		var text bytes.Buffer
		if err := batch.WriteCSV(&text, rows); err != nil {
			return err
		}
		return writeNew(filepath.Join(dir, verdictsFile), text.Bytes())
	}}
}

// writeNew claims a name that nothing has, and then fills it at one stroke.
func writeNew(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already: choose another folder", path)
	} else if err != nil {
		return err
	}
	if err := errors.Join(claim.Close(), renameio.WriteFile(path, content, 0o666)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
