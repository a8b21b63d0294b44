package binary

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"

	"lyapscope/data"
)

// Zip is what an xlsx workbook starts with.
const Zip = "PK\x03\x04"

// A workbook or an array is held in memory, so its limits are lower than those of text.
const (
	maxWorkbookBytes = 256 << 20
	maxCells         = 20_000_000
)

var errSheetTooLarge = fmt.Errorf("more cells than the limit of %d million", maxCells/1_000_000)

// Workbook is an open xlsx file.
type Workbook struct{ *excelize.File }

// OpenWorkbook unpacks nothing to temporary files, since its two limits are equal.
func OpenWorkbook(r io.Reader) (Workbook, error) {
	book, err := excelize.OpenReader(io.LimitReader(r, maxWorkbookBytes),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes})
	if err != nil {
		err = Error(fmt.Sprintf("this is not a sound xlsx spreadsheet of at most %d MiB unpacked (%s): save the sheet as CSV", maxWorkbookBytes>>20, data.Quote(err.Error())))
	}
	return Workbook{book}, err
}

// Text returns a sheet with a line for each row and tabs between its cells, and the numbers of the hidden rows.
func (b Workbook) Text(sheet string) (_ []byte, hidden map[int]bool, _ error) {
	rows, hidden, err := sheetCells(b.File, sheet)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot be read: %s", data.Quote(err.Error()))
	}
	left, width := excelize.MaxColumns, 0
	for _, cells := range rows {
		for j, cell := range cells {
			if cell != "" {
				left, width = min(left, j), max(width, j+1)
			}
		}
	}
	if width == 0 {
		return nil, nil, nil
	} else if len(rows)*width > maxCells {
		return nil, nil, errSheetTooLarge
	}
	var text bytes.Buffer
	w, padded := csv.NewWriter(&text), make([]string, width)
	w.Comma = '\t'
	for _, cells := range rows {
		clear(padded[copy(padded, cells):])
		if err := w.Write(padded[left:]); err != nil {
			return nil, nil, err
		}
	}
	w.Flush()
	return text.Bytes(), hidden, nil
}
