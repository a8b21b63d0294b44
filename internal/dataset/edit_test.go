package dataset

import "testing"

func TestEveryPresetIsValidAndReadsBack(t *testing.T) {
	for _, o := range (Dataset{}).Options() {
		for _, preset := range o.Presets {
			if s, err := (Dataset{}).With(o, preset); err != nil || s.Get(o) != preset {
				t.Errorf("%s: %q reads back as %q (%v)", o.Name, preset, s.Get(o), err)
			}
		}
	}
}
