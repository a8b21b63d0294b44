package binary

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strconv"

	"codeberg.org/sbinet/npyio/npy"

	"lyapscope/data"
)

// NumPy is what an .npy file starts with.
const NumPy = "\x93NUMPY"

// fewestRows is more than a series could have and still be analysed. An array with fewer, and more columns, has time along its rows.
const fewestRows = 20

// Array returns a NumPy array of real numbers, with one or two dimensions, as text with tabs; and words for what it was.
func Array(r io.Reader) (text io.Reader, origin string, err error) {
	refusal := func(why string) error {
		return Error("this NumPy array " + why + ". To convert it:\n  " + python("import numpy, pandas; pandas.DataFrame(numpy.load('FILE').squeeze()).to_csv('series.csv', index=False)"))
	}
	// The library slices a header without checking it.
	defer func() {
		if recover() != nil {
			err = refusal("is damaged, or has named fields")
		}
	}()
	file, err := npy.NewReader(r)
	if err != nil {
		return nil, "", refusal("is damaged, or has named fields")
	}
	about := file.Header.Descr
	item := npy.TypeFrom(about.Type)
	if item == nil || item.Kind() < reflect.Int || item.Kind() > reflect.Float64 || len(about.Shape) == 0 || len(about.Shape) > 2 {
		return nil, "", refusal(fmt.Sprintf("is no table of real numbers, but has the shape %v and the type %s", about.Shape, data.Quote(about.Type)))
	}
	rows, columns := about.Shape[0], append(about.Shape, 1)[1]
	if rows < 1 || columns < 1 || rows > maxCells/columns {
		return nil, "", Error(fmt.Sprintf("this NumPy array has the shape %v: it needs from 1 to %d million cells", about.Shape, maxCells/1_000_000))
	}
	values := reflect.New(reflect.SliceOf(item))
	if err := file.Read(values.Interface()); err != nil {
		return nil, "", Error("this NumPy array is cut short")
	}
	down, across, origin := columns, 1, "of a NumPy array"
	if about.Fortran {
		down, across = 1, rows
	}
	if rows < fewestRows && columns > rows {
		rows, columns, down, across, origin = columns, rows, across, down, origin+", turned so that time runs down"
	}
	var table []byte
	for row := range rows {
		for column := range columns {
			x := values.Elem().Index(row*down + column*across).Convert(reflect.TypeFor[float64]()).Float()
			// With an exponent, no number passes for a date or for grouped thousands.
			table = append(strconv.AppendFloat(table, x, 'e', -1, 64), '\t')
		}
		table[len(table)-1] = '\n'
	}
	return bytes.NewReader(table), origin, nil
}
