package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// unsavedFormula stands for a formula that a program wrote and nothing calculated.
const unsavedFormula = "#FORMULA!"

var errUnsavedFormula = errors.New("a formula was saved without its value: open the workbook in a spreadsheet program, and save it again")

// sheet turns a workbook's cells into text.
type sheet struct {
	book     *excelize.File
	name     string
	from1904 bool
	displays map[int]display // by style
}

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
	s, total := sheet{book, name, props.Date1904 != nil && *props.Date1904, map[int]display{}}, 0
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		if total += len(cells); total > maxSheetCells {
			return nil, errSheetTooLarge
		}
		all = append(all, cells)
	}
	// Looking a cell up walks the merged ranges, so they are dissolved first.
	merged, err := book.GetMergeCells(name, true)
	if err == nil && len(merged) > 0 {
		err = book.UnmergeCell(name, "A1", "XFD1048576")
	}
	for i := 0; i < len(all) && err == nil; i++ {
		for j := 0; j < len(all[i]) && err == nil; j++ {
			at, _ := excelize.CoordinatesToCellName(j+1, i+1)
			all[i][j], err = s.text(at, all[i][j])
		}
	}
	fillMerged(all, merged)
	return all, errors.Join(err, rows.Error())
}

// fillMerged repeats a cell that is merged over several rows, such as a year beside its months, in each of them.
func fillMerged(rows [][]string, merged []excelize.MergeCell) {
	for _, m := range merged {
		column, top, errTop := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, errBottom := excelize.CellNameToCoordinates(m.GetEndAxis())
		if errTop != nil || errBottom != nil || top > len(rows) || column > len(rows[top-1]) {
			continue
		}
		for i := top; i < min(bottom, len(rows)); i++ {
			if len(rows[i]) == 0 {
				continue
			}
			rows[i] = append(rows[i], make([]string, max(column-len(rows[i]), 0))...)
			rows[i][column-1] = rows[top-1][column-1]
		}
	}
}

// text writes the stored value of the cell at a place.
func (s sheet) text(at, stored string) (string, error) {
	if stored == "" {
		// A formula whose value is empty text is saved with the type "str".
		formula, errFormula := s.book.GetCellFormula(s.name, at)
		kind, err := s.book.GetCellType(s.name, at)
		if formula != "" && kind != excelize.CellTypeFormula {
			stored = unsavedFormula
		}
		return stored, errors.Join(errFormula, err)
	}
	serial, notNumber := strconv.ParseFloat(stored, 64)
	if notNumber != nil {
		return strings.Join(strings.Fields(stored), " "), nil //nolint:nilerr // Then it is text.
	}
	style, err := s.book.GetCellStyle(s.name, at)
	if err != nil {
		return "", err
	}
	if _, known := s.displays[style]; !known {
		s.displays[style] = displayOf(s.book, style)
	}
	if s.displays[style] != asNumber {
		return s.serialTime(serial, s.displays[style]), nil
	}
	if strings.Contains(stored, ".") && grouped[decimalComma].MatchString(stored) {
		// As text, 1.475 may have a thousands mark. As a number it has none, which one more digit shows.
		kind, err := s.book.GetCellType(s.name, at)
		if kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset {
			stored += "0"
		}
		return stored, err
	}
	return stored, nil
}

// display is what a cell's format makes of its number.
type display int

const (
	asNumber display = iota
	asDate
	asTime
)

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	elapsedUnit   = regexp.MustCompile(`(?i)\[(h+|m+|s+)\]`)
)

// displayOf knows the built-in date and time formats by their numbers (ECMA-376, part 1, 18.8.30).
func displayOf(book *excelize.File, id int) display {
	style, err := book.GetStyle(id)
	if err != nil {
		return asNumber
	}
	n, code := style.NumFmt, ""
	if style.CustomNumFmt != nil {
		n, code = 0, strings.ToLower(formatLiteral.ReplaceAllString(elapsedUnit.ReplaceAllString(*style.CustomNumFmt, "h"), ""))
	}
	switch {
	case 18 <= n && n <= 21, 45 <= n && n <= 47, strings.ContainsAny(code, "hs") && !strings.ContainsAny(code, "yd"):
		return asTime
	case 14 <= n && n <= 22, 27 <= n && n <= 36, 50 <= n && n <= 58, strings.ContainsAny(code, "ymd"):
		return asDate
	}
	return asNumber
}

// serialTime writes a count of days as a date, or as hours that may pass 24, to the millisecond.
func (s sheet) serialTime(serial float64, d display) string {
	// A time format may hide a date, which is then far more days than any duration.
	const longestDuration, day = 10_000, 24 * time.Hour
	if !(serial >= 0 && serial < 1e7) {
		return "#NUM!"
	}
	days, part := math.Modf(serial)
	within := time.Duration(part * float64(day)).Round(time.Millisecond)
	if days == 0 || d == asTime && days < longestDuration {
		return fmt.Sprintf("%02d:%s", 24*int(days)+int(within/time.Hour), time.Time{}.Add(within).Format("04:05.999"))
	}
	t, err := excelize.ExcelDateToTime(days, s.from1904)
	if err != nil {
		return "#NUM!"
	}
	return strings.TrimSuffix(t.Add(within).Format("2006-01-02 15:04:05.999"), " 00:00:00")
}
