package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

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
	f.Decimal = cmp.Or(f.Decimal, "point")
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
	return f.readText(newLineReader(&text))
}

var errSheetTooLarge = fmt.Errorf("more cells than the limit of %d million", maxSheetCells/1_000_000)

// sheetCells returns numbers as stored, not as displayed, and dates as 1990-06-05 12:30:00.
func sheetCells(book *excelize.File, name string) (all [][]string, err error) {
	props, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	dated, total := map[int]bool{}, 0
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		if total += len(cells); total > maxSheetCells {
			return nil, errSheetTooLarge
		}
		all = append(all, cells)
		for j, cell := range cells {
			serial, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				cells[j] = strings.Join(strings.Fields(cell), " ")
				continue
			}
			at, _ := excelize.CoordinatesToCellName(j+1, len(all))
			style, err := book.GetCellStyle(name, at)
			if err != nil {
				return nil, err
			}
			if _, known := dated[style]; !known {
				dated[style] = showsDate(book, style)
			}
			if dated[style] {
				cells[j] = serialDate(serial, props.Date1904 != nil && *props.Date1904)
			}
		}
	}
	return all, rows.Error()
}

var formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// showsDate knows the built-in date and time formats by their numbers (ECMA-376, part 1, 18.8.30).
func showsDate(book *excelize.File, id int) bool {
	style, err := book.GetStyle(id)
	if err != nil {
		return false
	}
	if style.CustomNumFmt != nil {
		return strings.ContainsAny(formatLiteral.ReplaceAllString(*style.CustomNumFmt, ""), "ymdhsYMDHS")
	}
	n := style.NumFmt
	return 14 <= n && n <= 22 || 27 <= n && n <= 36 || 45 <= n && n <= 47 || 50 <= n && n <= 58
}

// serialDate writes a count of days as a date, or below one day as a time of day.
func serialDate(serial float64, from1904 bool) string {
	if 0 <= serial && serial < 1 {
		return time.Time{}.Add(time.Duration(serial * float64(24*time.Hour))).Round(time.Millisecond).Format("15:04:05.999")
	}
	t, err := excelize.ExcelDateToTime(serial, from1904)
	if err != nil {
		return "#NUM!"
	}
	return strings.TrimSuffix(t.Format(time.DateTime), " 00:00:00")
}
