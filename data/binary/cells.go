package binary

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// UnsavedFormula stands for a formula that a program wrote and nothing calculated.
const UnsavedFormula = "#FORMULA!"

// likeThousands matches a number such as 1.475.
var likeThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.\d{3}$`)

// sheet turns a workbook's cells into text.
type sheet struct {
	book *excelize.File
	name string
	// from1904 is the date system, and early says that a date has come before its start.
	from1904, early bool
	displays        map[int]display // by style
}

// sheetCells returns numbers as stored, not as displayed, and dates as 1990-06-05 12:30:00; and the numbers of the hidden rows.
func sheetCells(book *excelize.File, name string) (all [][]string, hidden map[int]bool, err error) {
	props, errProps := book.GetWorkbookProps()
	rows, err := book.Rows(name)
	if err := errors.Join(errProps, err); err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	s, total, hidden := &sheet{book: book, name: name, from1904: props.Date1904 != nil && *props.Date1904, displays: map[int]display{}}, 0, map[int]bool{}
	for rows.Next() {
		unseen := rows.GetRowOpts().Hidden
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if total += len(cells); err != nil || total > maxCells {
			return nil, nil, cmp.Or(err, errSheetTooLarge)
		}
		if all = append(all, cells); unseen && len(cells) > 0 {
			hidden[len(all)] = true
		}
	}
	// Looking a cell up walks the merged ranges, so they are dissolved first.
	merged, err := book.GetMergeCells(name, true)
	if err == nil && len(merged) > 0 {
		err = book.UnmergeCell(name, "A1", "XFD1048576")
	}
	// Negative numbers go first, since one that is a date changes the meaning of others.
	for _, negative := range []bool{true, false} {
		for i := 0; i < len(all) && err == nil; i++ {
			for j := 0; j < len(all[i]) && err == nil; j++ {
				if at, _ := excelize.CoordinatesToCellName(j+1, i+1); strings.HasPrefix(all[i][j], "-") == negative {
					all[i][j], err = s.text(at, all[i][j])
				}
			}
		}
	}
	fillMerged(all, merged)
	return all, hidden, errors.Join(err, rows.Error())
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
func (s *sheet) text(at, stored string) (string, error) {
	if stored == "" {
		// A formula whose value is empty text is saved with the type "str".
		formula, errFormula := s.book.GetCellFormula(s.name, at)
		kind, err := s.book.GetCellType(s.name, at)
		if formula != "" && kind != excelize.CellTypeFormula {
			stored = UnsavedFormula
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
	if likeThousands.MatchString(stored) {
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

// serialTime writes a count of days as a date, or as hours that may pass 24, to the millisecond. ECMA-376 counts 1 January 1904
// as 0, or else 1 January 1900 as 1 and a false 29 February as 60. Programs that go on below 0 count without that day.
func (s *sheet) serialTime(serial float64, d display) string {
	// A time format may hide a date, which is then far more days than any duration.
	const longestDuration, falseDay, day = 10_000, 60, 24 * time.Hour
	days := math.Floor(serial)
	within := time.Duration((serial - days) * float64(day)).Round(time.Millisecond)
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	switch s.early = s.early || serial < 0; {
	case !(math.Abs(serial) < 1e7) || d == asTime && serial < 0:
		return "#NUM!"
	case d == asTime && days < longestDuration || days == 0 && !s.from1904 && !s.early:
		return fmt.Sprintf("%02d:%s", 24*int(days)+int(within/time.Hour), time.Time{}.Add(within).Format("04:05.999"))
	case s.from1904:
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days < falseDay && !s.early:
		days++
	}
	return strings.TrimSuffix(start.AddDate(0, 0, int(days)).Add(within).Format("2006-01-02 15:04:05.999"), " 00:00:00")
}
