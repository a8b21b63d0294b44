package batch

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"lyapscope/internal/export"
)

// CSV returns the rows as a tidy table.
func CSV(rows []Row) []byte {
	records := [][]string{{"series", "file", "group", "n", "verdict", "support", "exponent", "lower", "upper", "unit", "lags", "reason"}}
	for _, r := range rows {
		e := r.Exponent
		records = append(records, []string{strconv.Itoa(r.Index + 1), export.Text(r.File), export.Text(r.Group), strconv.Itoa(r.N), r.Verdict.String(),
			export.Number(r.Support), export.Number(e.Estimate), export.Number(e.Lower), export.Number(e.Upper), export.Text(r.Unit), strconv.Itoa(r.Lags), export.Text(r.Reason)})
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(records) // A buffer takes any write.
	return text.Bytes()
}
