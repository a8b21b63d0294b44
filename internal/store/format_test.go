package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/analysis/model"
	"lyapscope/analysis/saved"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

func pack(text []byte) []byte {
	var file bytes.Buffer
	w := must(gzip.NewWriterLevel(&file, gzip.NoCompression))
	must(w.Write(text))
	must(0, w.Close())
	return file.Bytes()
}

func unpack(file []byte) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file)))))
}

// The fixtures stand for users' files. Never write one again: add one for each new format.
func TestFormat1OpensWithItsFigures(t *testing.T) {
	r := openFixture(t, "testdata/format1")
	if lynx := r.Data.Series.State[0].Values; len(lynx) != 114 || lynx[0] != 269 || lynx[113] != 3396 || r.Data.Series.Clock.Label(0) != "1821" {
		t.Errorf("the series is not the lynx's: %v", lynx)
	}
	// Its local exponents count the lags, so they must not be set against today's.
	entries := []compare.Entry{{Result: r}, {Result: fit(t, r.Data.Series, small(analysis.Settings{Transform: r.Data.Transform}))}}
	if p := compare.New(entries, 0).Pairs[0]; p.Refusal != "" || !strings.Contains(p.LocalRefusal, "counted the lags") {
		t.Errorf("compared with a new run: %q, %q", p.Refusal, p.LocalRefusal)
	}
}

// The fixture is 520 noisy points of Rössler's x, with two replicates, two gaps and a season.
func TestFormat2OpensWithItsFigures(t *testing.T) {
	r := openFixture(t, "testdata/format2")
	if r.Best.Family != model.Basis || !slices.ContainsFunc(r.Finding.Calibration.Rivals, func(m model.Rival) bool { return m.Delay != r.Data.Delay }) {
		t.Error("the run lacks its radial bases, or its rivals their delays")
	}
	for _, want := range []string{`"model":{"family":"basis"`, `"delay":2,"observation_noise":true`, `"horizon":4,"horizon_time":1.6`, "radial bases", "4 steps (1.6 time units)"} {
		if !strings.Contains(seen(t.Context(), r), want) {
			t.Errorf("the reports lack %s", want)
		}
	}
}

// The fixture is 80 negated counts of a noisy Ricker map, so its scale is mirrored.
func TestFormat3OpensWithItsFigures(t *testing.T) {
	r := openFixture(t, "testdata/format3")
	if c := r.Finding.Cuts; !r.Data.Scales[0].Mirrored || c.Calm != 0.0744 || c.Chaotic != 0.9207 || !strings.Contains(seen(t.Context(), r), `"cuts":{"not_chaotic":0.0744`) {
		t.Errorf("the scale is %v, and the cuts %v", r.Data.Scales, c)
	}
}

// openFixture checks what must hold of a run in any format.
func openFixture(t *testing.T, folder string) *analysis.Result {
	r := must(Open(folder))
	type limits struct{ Estimate, Lower, Upper float64 }
	var kept struct {
		Finding struct{ Intervals struct{ Exponent limits } }
	}
	text := unpack(must(os.ReadFile(folder + "/" + runFile)))
	check(t, json.Unmarshal(text, &kept))
	if got, want := limits(r.Finding.Exponent), kept.Finding.Intervals.Exponent; got != want || !(want.Lower < want.Upper) {
		t.Errorf("exponent %v, want %v", got, want)
	}
	// The weights must still mean what they did: they give the figures that were saved beside them.
	for row, got := range r.LocalOver(r.Settings.Horizons[0]) {
		if want := r.Best.Local[0].Values[row]; math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-9 {
			t.Errorf("row %d: the model gives a local exponent of %v, and %v was saved", row, got, want)
		}
	}
	if _, has := r.Band(0); !has || !strings.Contains(seen(t.Context(), r), r.Finding.Verdict.String()) {
		t.Error("the run lacks its band or its report")
	}
	var before, after map[string]json.RawMessage
	check(t, json.Unmarshal(text, &before))
	check(t, json.Unmarshal(unpack(must(saved.Save(r))), &after))
	for part := range before {
		if !bytes.Equal(before[part], after[part]) {
			t.Errorf("%s lost something in opening", part)
		}
	}
	return r
}

// A field that is added to the selection or the settings has to be saved.
func TestEveryFlagIsKept(t *testing.T) {
	for f := range reflect.TypeFor[analysis.Settings]().Fields() {
		// Jobs changes no result, AlsoSet shows in the set, a Bare or NoLocal run is never saved, and the season has a text of its own.
		unkept := slices.Contains([]string{"Jobs", "AlsoSet", "Bare", "NoLocal", "Season", "SeasonSettled"}, f.Name)
		if name := f.Tag.Get("json"); name == "" || (name == "-") != unkept {
			t.Errorf("the setting %s is saved as %q", f.Name, name)
		}
	}
	r := fit(t, seriesOf(ricker(9, 0, 1)), analysis.Settings{SeasonSettled: true})
	request := option.Request{Settings: r.Settings}
	selection := reflect.ValueOf(&request.Selection).Elem()
	for _, f := range reflect.VisibleFields(selection.Type()) {
		if field := selection.FieldByIndex(f.Index); field.Kind() == reflect.String {
			field.SetString(f.Name)
		} else if !f.Anonymous {
			field.Set(reflect.ValueOf([]string{f.Name}))
		}
	}
	r.Origin = request.Origin("a.csv", "00")
	r.Origin.Program = "v0"
	opened := must(saved.Open(must(saved.Save(r))))
	if got := option.Saved(opened); !reflect.DeepEqual(opened.Origin, r.Origin) || !reflect.DeepEqual(got, request) {
		t.Errorf("opened as %+v %+v, want %+v %+v", opened.Origin, got, r.Origin, request)
	}
}

func TestABadFileGetsAClearError(t *testing.T) {
	file := must(os.ReadFile("testdata/format1/" + runFile))
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	for _, c := range []struct {
		file   []byte
		saying string
	}{
		{nil, "damaged"}, {file[:len(file)/2], "damaged"}, {file[:len(file)-1], "damaged"}, {flipped, "damaged"},
		{pack([]byte(`{"lyapscope_format":1}`)), "damaged"}, {pack([]byte(`{}`)), "not a saved run"},
		{pack([]byte(`{"lyapscope_format":2,"series":7}`)), "damaged"}, {pack([]byte(`{"lyapscope_format":4,"series":7}`)), "newer release"},
	} {
		if _, err := saved.Open(c.file); err == nil || !strings.Contains(err.Error(), c.saying) {
			t.Errorf("a file of %d bytes: got %v, want an error that says %q", len(c.file), err, c.saying)
		}
	}
}

// spoil calls try with each part of a JSON value in turn made wrong. Of an array, it visits the first
// item, and the last of the scales.
func spoil(value any, path string, set func(any), try func(path string)) {
	wrongs := []any{nil}
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			spoil(v[key], path+"."+key, func(x any) { v[key] = x }, try)
		}
	case []any:
		if len(v) > 0 {
			spoil(v[0], path+"[0]", func(x any) { v[0] = x }, try)
			if last := len(v) - 1; last > 0 && strings.HasSuffix(path, ".scales") {
				spoil(v[last], path+"[last]", func(x any) { v[last] = x }, try)
			}
			wrongs = append(wrongs, v[1:], append(slices.Clone(v), v[0]))
		}
	case float64:
		wrongs = append(wrongs, -1, 1<<40, "NaN")
	}
	for _, wrong := range wrongs {
		set(wrong)
		try(path)
	}
	set(value)
}

func TestAnInconsistentFileNeverPanics(t *testing.T) {
	run := fit(t, seriesOf(ricker(40, 0.1, 1)), small(analysis.Settings{AlsoSet: true}))
	// A few draws and members are as good as many, and far quicker.
	c := run.Finding.Calibration
	c.Rivals, c.Draws = c.Rivals[:1], c.Draws[:3]
	run.Set.Members, run.Set.Size = run.Set.Members[:2], 2
	requireNoPanic(t, run, func(string) bool { return true })
}

func TestSpoiltBasesAndDelaysNeverPanic(t *testing.T) {
	run := must(Open("testdata/format2"))
	c := run.Finding.Calibration
	other := slices.IndexFunc(c.Rivals, func(m model.Rival) bool { return m.Delay != run.Data.Delay })
	c.Rivals, c.Draws = c.Rivals[other:other+1], c.Draws[:3]
	requireNoPanic(t, run, regexp.MustCompile(`basis|delay|thinning|\.scales?$`).MatchString)
}

// requireNoPanic spoils the chosen parts of a run's file, one at a time.
func requireNoPanic(t *testing.T, run *analysis.Result, chosen func(path string) bool) {
	var tree any
	check(t, json.Unmarshal(unpack(must(saved.Save(run))), &tree))
	rejected := 0
	spoil(tree, "", func(x any) { tree = x }, func(path string) {
		if !chosen(path) {
			return
		}
		defer func() {
			if p := recover(); p != nil {
				t.Errorf("with %s spoilt: %v", path, p)
			}
		}()
		r, err := saved.Open(pack(must(json.Marshal(tree))))
		if err != nil {
			rejected++
			return
		}
		report.Text(r, true)
		report.Plots(r)
		check(t, report.JSONWithRows(io.Discard, r))
	})
	if rejected == 0 {
		t.Error("no spoilt file was rejected")
	}
}
