package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
)

// errDamaged marks a record that fails its checksum.
var errDamaged = errors.New("the record is damaged; run the command that made it again")

const recordSuffix = ".rec"

// Folder is a batch on disk, finished or not. It may be read while it is written.
type Folder struct {
	Dir      string
	Manifest Manifest
}

// Rows lists the finished series in order, and reads only the first line of
// each record. A damaged line counts as a series that is not finished.
func (f *Folder) Rows() ([]Row, error) {
	entries, err := os.ReadDir(f.path(recordsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var rows []Row
	for _, entry := range entries {
		number, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), recordSuffix))
		if err != nil || entry.Name() != filepath.Base(f.recordPath(number-1)) {
			continue
		}
		row, err := f.row(number - 1)
		if err == nil {
			rows = append(rows, row)
		} else if !errors.Is(err, errDamaged) {
			return nil, err
		}
	}
	slices.SortFunc(rows, func(a, b Row) int { return a.Index - b.Index })
	return rows, nil
}

func (f *Folder) row(i int) (Row, error) {
	file, err := os.Open(f.recordPath(i))
	if err != nil {
		return Row{}, err
	}
	defer file.Close()
	// A line that is cut short fails its checksum.
	head, _ := bufio.NewReader(file).ReadString('\n')
	row, _, err := decodeHead(i, strings.TrimSuffix(head, "\n"))
	return row, err
}

// Record returns the row and the body of series i, from 0.
func (f *Folder) Record(i int) (Row, []byte, error) {
	content, err := os.ReadFile(f.recordPath(i))
	if err != nil {
		return Row{}, nil, err
	}
	head, body, _ := bytes.Cut(content, []byte("\n"))
	row, sum, err := decodeHead(i, string(head))
	if err != nil || sum != checksum(body) {
		return Row{}, nil, fmt.Errorf("%s: %w", f.recordPath(i), errDamaged)
	}
	return row, body, nil
}

// Result opens the analysis of the series whose Row.Index is i.
func (f *Folder) Result(i int) (*analysis.Result, error) {
	if f.Manifest.Kind != Fit {
		return nil, fmt.Errorf("%s holds a coverage study, which keeps no fitted models", f.Dir)
	}
	_, body, err := f.Record(i)
	if err != nil {
		return nil, err
	}
	return saved.Open(body)
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) recordPath(i int) string { return f.path(recordName(i)) }

func recordName(i int) string { return fmt.Sprintf("%s/%06d%s", recordsName, i+1, recordSuffix) }

func checksum(content []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(content)) }

func encodeRecord(row Row, body []byte) []byte {
	rest := checksum(body) + " " + row.encode()
	return append([]byte(checksum([]byte(rest))+" "+rest+"\n"), body...)
}

func decodeHead(i int, head string) (row Row, bodySum string, err error) {
	sum, rest, _ := strings.Cut(head, " ")
	bodySum, text, _ := strings.Cut(rest, " ")
	if row, err = decodeRow(text); err != nil || sum != checksum([]byte(rest)) || row.Index != i {
		return Row{}, "", errDamaged
	}
	return row, bodySum, nil
}
