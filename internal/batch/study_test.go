package batch

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis/check/coverage"
	"lyapscope/data"
)

// gobFields lists the path and kind of each value that gob would write, with the names of an enumeration's numbers.
func gobFields(path string, t reflect.Type) (fields []string) {
	switch t.Kind() {
	case reflect.Slice:
		return gobFields(path+"[]", t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if f.IsExported() {
				fields = append(fields, gobFields(path+"."+f.Name, f.Type)...)
			}
		}
		return fields
	default:
		fields = []string{path + " " + t.Kind().String()}
	}
	if value := reflect.New(t).Elem(); value.CanInt() && t.Implements(reflect.TypeFor[fmt.Stringer]()) {
		for n := range int64(8) {
			value.SetInt(n)
			fields = append(fields, fmt.Sprintf("%s %d=%v", path, n, value.Interface()))
		}
	}
	return fields
}

// Gob skips a field that it does not know, so a rename would leave zeros in
// every saved study. To rename one, decode format 1 into types of its own.
func TestARecordKeepsALeaningAndNoSupport(t *testing.T) {
	for _, want := range []Row{{Likely: true, Support: 0.8}, {Support: math.NaN(), Reason: `" likely`}} {
		if got, err := decodeRow(want.encode()); err != nil || got.Likely != want.Likely || got.encode() != want.encode() {
			t.Errorf("got %+v, error %v", got, err)
		}
	}
}

func TestStudyRecordsKeepFormatOne(t *testing.T) {
	now := slices.Concat(gobFields("study", reflect.TypeFor[Study]()), gobFields("run", reflect.TypeFor[coverage.Run]()))
	saved, err := os.ReadFile("testdata/study-format-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	for field := range strings.SplitSeq(strings.TrimSpace(string(saved)), "\n") {
		if !slices.Contains(now, field) {
			t.Errorf("saved studies hold %q, which would no longer be read", field)
		}
	}
	calendars := []data.Calendar{data.Plain, data.Quarters, data.Months, data.Weeks, data.NumberedWeeks, data.Dates, data.Instants}
	if !slices.Equal(calendars, []data.Calendar{0, 1, 2, 3, 4, 5, 6}) {
		t.Error("the calendars of saved studies were renumbered")
	}
}
