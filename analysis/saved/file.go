package saved

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"lyapscope/analysis"
)

// largest bounds the unpacked file. Whatever can be written can be read.
const largest = 4 << 30

// damaged marks a file that is not a whole, consistent run.
func damaged(cause error) error { return fmt.Errorf("the saved run is damaged: %w", cause) }

// header is the part of the file that every format shares.
type header struct {
	Format int `json:"lyapscope_format"`
}

// encode returns a run's file. Equal runs give equal bytes.
func encode(run *runRecord) ([]byte, error) {
	text, err := json.Marshal(run)
	if err != nil {
		return nil, err
	}
	if len(text) >= largest {
		return nil, errors.New("the run is too large to save: it would unpack to over 4 GiB")
	}
	var file bytes.Buffer
	packer, err := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	_, err = packer.Write(text)
	err = errors.Join(err, packer.Close())
	return file.Bytes(), err
}

// decode reads a file of any format up to Format, and checks that its parts agree in size.
func decode(file []byte) (*runRecord, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, damaged(err)
	}
	text, err := io.ReadAll(io.LimitReader(unpacker, largest))
	if err != nil {
		return nil, damaged(err)
	}
	var h header
	switch err := json.Unmarshal(text, &h); {
	case err != nil:
		return nil, damaged(err)
	case h.Format < 1:
		return nil, errors.New("this is not a saved run: it names no format")
	case h.Format > Format:
		return nil, fmt.Errorf("the run was saved in format %d, and this lyapscope reads up to format %d: install a newer release", h.Format, Format)
	}
	run := &runRecord{Settings: settingsOf(new(analysis.Settings))}
	if err := json.Unmarshal(text, run); err != nil {
		return nil, damaged(err)
	}
	if err := run.check(); err != nil {
		return nil, damaged(err)
	}
	return run, nil
}
