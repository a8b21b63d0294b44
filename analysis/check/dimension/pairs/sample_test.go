package pairs

import "testing"

// On a ramp, vectors whose coordinates are successive rows are √2 times as far
// apart in embedding 2, which they would not be if the rows themselves were thinned.
func TestSampleKeepsWholeVectors(t *testing.T) {
	const n, sample = 5000, 40
	ramp := make([]float64, n)
	for i := range ramp {
		ramp[i] = float64(i)
	}
	counts, err := Count(t.Context(), [][]float64{ramp}, Plan{Embeddings: 2, Blocks: 4, Sample: sample})
	if err != nil {
		t.Fatal(err)
	}
	for m, h := range counts.All {
		below := h.Below()
		if want := int64(sample * (sample - 1) / 2); h.Pairs != want || below[len(below)-1] != want {
			t.Errorf("embedding %d: %d pairs, %d of them in bins; want %d", m+1, h.Pairs, below[len(below)-1], want)
		}
	}
	const halfOctave = 4
	for k, got := range counts.All[1].Bins {
		var count int64
		if k >= halfOctave {
			count = counts.All[0].Bins[k-halfOctave]
		}
		if got != count {
			t.Errorf("bin %d has %d pairs in embedding 2, and that half an octave below has %d in embedding 1", k, got, count)
		}
	}
}
