package curve

import (
	"testing"

	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

func BenchmarkFollow(b *testing.B) {
	path, err := system.Lorenz(10, 28, 8.0/3, 0.05).Run(b.Context(), work.Seed(1).Stream(), 500, 10_000)
	if err != nil {
		b.Fatal(err)
	}
	s := Series{path.Values[:1], []data.Span{{End: path.Len()}}}
	for b.Loop() {
		if _, err := Follow(b.Context(), s, Plan{Embedding: Embedding{3, 2, 40}, Steps: 200, Room: 200, Neighbours: 2, Radius: 1}); err != nil {
			b.Fatal(err)
		}
	}
}
