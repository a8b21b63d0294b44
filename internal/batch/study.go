package batch

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"

	"lyapscope/analysis/check/coverage"
)

// Study is all that scoring a coverage study needs besides its runs.
//
// Both are kept as gobs, which match fields by name and skip those they do not
// know. TestStudyRecordsKeepFormatOne fails if a field that they hold is renamed.
type Study struct {
	// Fit is the saved analysis of a file; it is empty for a built-in system.
	Fit    []byte
	Stages []coverage.Stage
}

// Study returns what Journal.SetStudy kept.
func (f *Folder) Study() (s Study, err error) {
	body, err := f.studyBody()
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(body)).Decode(&s)
	}
	return s, err
}

func (f *Folder) studyBody() ([]byte, error) {
	content, err := os.ReadFile(f.path(studyName))
	sum, body, _ := bytes.Cut(content, []byte("\n"))
	if err == nil && string(sum) != checksum(body) {
		err = fmt.Errorf("%s: %w", f.path(studyName), errDamaged)
	}
	return body, err
}

// Run returns run i of a study, counted through all its stages.
func (f *Folder) Run(i int) (r coverage.Run, err error) {
	_, body, err := f.Record(i)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(body)).Decode(&r)
	}
	return r, err
}

// SetStudy keeps a study's description, unless a sound one is there.
func (j *Journal) SetStudy(s Study) error {
	if _, err := j.studyBody(); err == nil {
		return nil
	}
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(s); err != nil {
		return err
	}
	return advise(j.out.Put(studyName, append([]byte(checksum(body.Bytes())+"\n"), body.Bytes()...)))
}

// AddRun keeps a run under a row that has its place, name and length.
func (j *Journal) AddRun(row Row, r coverage.Run) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(r); err != nil {
		return err
	}
	row.Verdict, row.Support, row.Exponent, row.Unit, row.Lags, row.Reason = r.Verdict, r.Support, r.Exponent, r.Unit, r.Frame.Lags, r.Reason
	return j.Add(row, body.Bytes())
}
