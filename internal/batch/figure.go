package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"lyapscope/analysis/coverage"
	"lyapscope/internal/export"
)

// figureNames are the files that Draw writes.
var figureNames = []string{"figures/coverage.pdf", "figures/coverage.png", "figures/coverage.svg"}

// Draw writes a study's figure. A file that is there stays: its user may have edited it.
func (j *Journal) Draw(ctx context.Context, o *coverage.Outcome) error {
	files, err := export.Render(ctx, export.CoverageCharts(o))
	if err != nil {
		return err
	}
	for name, content := range files {
		if j.holds(name) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(j.path(name)), 0o777); err != nil {
			return err
		}
		if err := j.write(j.path(name), content); err != nil {
			return err
		}
	}
	return nil
}

// staleFigures lists the figures that go with the batch being replaced. Unless
// that is a study, files of those names are the user's, and no study may take them.
func (j *Journal) staleFigures(replaced Kind) ([]string, error) {
	if replaced == Coverage {
		return figureNames, nil
	}
	for _, name := range figureNames {
		if j.Manifest.Kind == Coverage && j.holds(name) {
			return nil, fmt.Errorf("%s already holds %s, and no study: choose another --out", j.Dir, name)
		}
	}
	return nil, nil
}

func (j *Journal) holds(name string) bool {
	_, err := os.Lstat(j.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}
