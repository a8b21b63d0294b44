package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"lyapscope/data"
)

// A workbook is held in memory, so its limits are lower than those of text.
const (
	MaxWorkbookBytes = 256 << 20
	maxSheetCells    = 20_000_000
)

// Sheets lists a workbook's sheets. Text has none.
func (t *Table) Sheets() []string { return t.sheets }

// readWorkbook reads the chosen sheet, or else the first visible one that has numbers.
func (f Format) readWorkbook(r io.Reader) (*Table, error) {
	// With equal limits, nothing is unpacked to temporary files.
	book, err := excelize.OpenReader(io.LimitReader(r, MaxWorkbookBytes),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxWorkbookBytes, UnzipXMLSizeLimit: MaxWorkbookBytes})
	if err != nil {
		return nil, fmt.Errorf("this is not a sound xlsx spreadsheet of at most %d MiB unpacked (%s): save the sheet as CSV", MaxWorkbookBytes>>20, data.Quote(err.Error()))
	}
	defer book.Close()
	names := book.GetSheetList()
	tried := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		visible, _ := book.GetSheetVisible(name)
		return !visible
	})
	if f.Sheet != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, f.Sheet) })
		if n, err := strconv.Atoi(f.Sheet); i < 0 && err == nil && n <= len(names) {
			i = n - 1
		}
		if i < 0 {
			return nil, fmt.Errorf("no sheet %s: the sheets are %s", data.Quote(f.Sheet), data.List(names))
		}
		tried = names[i : i+1]
	}
	for _, name := range tried {
		t, err := f.readSheet(book, name)
		if f.Sheet == "" && (errors.Is(err, errNoNumbers) || errors.Is(err, errEmpty)) {
			continue
		}
		if err != nil {
			return nil, data.SheetFlag.Errorf("sheet %s (--sheet chooses from %s): %w", data.Quote(name), data.List(names), err)
		}
		if t.sheets, t.origin = names, "of sheet "+data.Quote(name); f.Sheet == "" && len(names) > 1 {
			t.notes = append(t.notes, "took the first sheet with numbers; --sheet chooses from "+data.List(names))
		}
		return t, nil
	}
	return nil, errors.New("found no xlsx spreadsheet with rows of numbers in this archive: save the sheet as CSV")
}

// readSheet goes by way of text, a line for each row, so that both are understood alike.
func (f Format) readSheet(book *excelize.File, name string) (*Table, error) {
	rows, err := sheetCells(book, name)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %s", data.Quote(err.Error()))
	}
	left, width := MaxColumns, 0
	for _, cells := range rows {
		if i := slices.IndexFunc(cells, func(cell string) bool { return cell != "" }); i >= 0 {
			left, width = min(left, i), max(width, filled(cells))
		}
	}
	if width == 0 {
		return nil, errEmpty
	}
	if len(rows)*width > maxSheetCells {
		return nil, errSheetTooLarge
	}
	var text bytes.Buffer
	w, padded := csv.NewWriter(&text), make([]string, width)
	w.Comma = '\t'
	for _, cells := range rows {
		clear(padded[copy(padded, cells):])
		if err := w.Write(padded[left:]); err != nil {
			return nil, err
		}
	}
	w.Flush()
	unsaved := bytes.Contains(text.Bytes(), []byte(unsavedFormula))
	t, err := f.readText(newLineReader(&text))
	if unsaved && errors.Is(err, errNoNumbers) {
		return nil, errUnsavedFormula
	}
	return t, err
}

var errSheetTooLarge = fmt.Errorf("more cells than the limit of %d million", maxSheetCells/1_000_000)
