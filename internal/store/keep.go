package store

import (
	"context"

	"lyapscope/analysis"
)

// WriteBare saves a run without its tables and figures, which is quick.
func WriteBare(ctx context.Context, dir string, r *analysis.Result) error {
	record, err := analysis.Save(r)
	if err != nil {
		return err
	}
	files := map[string][]byte{runFile: record}
	return write(ctx, dir, newManifest(r, files), files, false)
}
