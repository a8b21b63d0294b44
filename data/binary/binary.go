// Package binary turns gzipped files, xlsx workbooks and NumPy arrays into text, and names the other files that are no text tables.
package binary

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"lyapscope/data"
)

// Error says that no setting would make a table of a file.
type Error string

func (e Error) Error() string { return string(e) }

// format is known by its first bytes. FILE and NAME in its conversion are for the user to fill in.
type format struct{ start, name, conversion string }

func python(script string) string { return `python -c "` + script + `"` }

func pandas(read string) string {
	return python("import pandas; pandas." + read + "('FILE').to_csv('series.csv', index=False)")
}

func numpy(module, array string) string {
	return python("import numpy, " + module + "; numpy.savetxt('series.csv', " + array + ", delimiter=',')")
}

var formats = []format{
	{"MATLAB 7.3", "a MATLAB MAT-file", `matlab -batch "load FILE; writematrix(NAME, 'series.csv')"`},
	{"MATLAB", "a MATLAB MAT-file", numpy("scipy.io", "scipy.io.loadmat('FILE')['NAME'].squeeze()")},
	{"RIFF.{4}WAVE", "WAV audio", numpy("scipy.io", "scipy.io.wavfile.read('FILE')[1]")},
	{"fLaC|OggS", "compressed audio", numpy("soundfile", "soundfile.read('FILE')[0]")},
	{`(?:0 {7}|.BIOSEMI).{160}\d\d\.\d\d\.\d{4}\.\d\d\.\d\d`, "an EDF or BDF recording", python("import mne; mne.io.read_raw('FILE').to_data_frame().to_csv('series.csv', index=False)")},
	{`\x89HDF`, "an HDF5 or NetCDF-4 file", numpy("h5py", "h5py.File('FILE')['NAME']")},
	{`CDF[\x01\x02\x05]`, "a NetCDF file", python("import xarray; xarray.open_dataset('FILE').to_dataframe().to_csv('series.csv')")},
	{`PAR1\x15`, "a Parquet file", pandas("read_parquet")},
	{`ARROW1\x00`, "an Arrow or Feather file", pandas("read_feather")},
	{`<stata_dta>`, "a Stata file", pandas("read_stata")},
	{`\$FL[23]`, "an SPSS file", pandas("read_spss")},
	{`PK\x03\x04.{26}[^\x00]{1,200}\.npy`, "a NumPy archive (npz)", "unzip FILE"},
	{`X\n\x00`, "an R data file (RDS)", `Rscript -e "write.csv(readRDS('FILE'), 'series.csv')"`},
	{`RD[XA][23]\n`, "an R workspace", `Rscript -e "load('FILE'); write.csv(NAME, 'series.csv')"`},
	{`SQLite format 3\x00`, "an SQLite database", `sqlite3 -csv -header FILE "select * from NAME" > series.csv`},
	{`SIMPLE  = `, "a FITS file", python("from astropy.table import Table; Table.read('FILE').write('series.csv')")},
	{`TDSm`, "a TDMS file", python("import nptdms; nptdms.TdmsFile('FILE').as_dataframe().to_csv('series.csv')")},
	{`BZh\d1AY`, "compressed by bzip2", "bzip2 -dk FILE"},
	{`\xfd7zXZ`, "compressed by xz", "xz -dk FILE"},
	{`\x28\xb5\x2f\xfd`, "compressed by Zstandard", "zstd -d FILE"},
	{`\xd0\xcf\x11\xe0`, "an old or password-protected spreadsheet", "soffice --convert-to xlsx FILE"},
}

// Starts reports whether a reader starts with some bytes. An error is met again in reading.
func Starts(r *bufio.Reader, magic string) bool {
	start, _ := r.Peek(len(magic))
	return string(start) == magic
}

// Unpack undoes any gzip. It refuses a format that has to be converted.
func Unpack(r *bufio.Reader) (*bufio.Reader, error) {
	if Starts(r, "\x1f\x8b") {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return nil, Error("the gzip file is damaged: " + err.Error())
		}
		r = bufio.NewReader(gzipReader{unpacked})
	}
	return r, refuse(r)
}

// gzipReader says where its errors come from.
type gzipReader struct{ *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = Error("the gzip file is damaged or cut short: " + err.Error())
	}
	return n, err
}

func refuse(r *bufio.Reader) error {
	start, _ := r.Peek(256) // An error is met again in reading.
	// A pattern matches characters, so each byte becomes one.
	var text strings.Builder
	for _, b := range start {
		text.WriteRune(rune(b))
	}
	if found := starts().FindStringSubmatch(text.String()); found != nil {
		f := formats[slices.Index(found[1:], found[0])]
		return Error("this is " + f.name + ", and no text table. To convert it:\n  " + f.conversion)
	}
	return nil
}

// starts has a group for each of the formats.
var starts = sync.OnceValue(func() *regexp.Regexp {
	groups := data.Map(formats, func(f format) string { return "^(" + f.start + ")" })
	return regexp.MustCompile("(?s)" + strings.Join(groups, "|"))
})
