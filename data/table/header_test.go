package table

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestHeadersAndCells(t *testing.T) {
	const (
		want    = "[15 13 18]"
		markers = ",Heel,,Toe,|frame,X,Y,X,Y|,mm,mm,mm,mm|1,2,3,4,15|2,6,2,8,13|3,1,1,3,18"
		scope   = "x-axis,1,2|second,Volt,Volt|0,4,15|0.1,7,13|0.2,2,18"
		counts  = "|15|13|18|11|14|19|12|17|13|16|12"
	)
	column := func(name string) Selection { return Selection{Columns: []string{name}} }
	for _, c := range []struct {
		rows string
		sel  Selection
		want string
	}{
		{"Price,Open,Close|Ticker,AB,AB|Date,,|2020-01-01,4,15|2020-01-02,7,13|2020-01-03,2,18", column("close"), "2020-01-01 day " + want},
		{"Price,Close,Close|Ticker,AB,CD|Date,,|2020-01-01,4,15|2020-01-02,7,13|2020-01-03,2,18", column("CD"), want},
		{markers, column("Toe Y mm"), want},
		{markers, column("Toe Y"), want},
		{markers, column("Y"), "2 columns are called"},
		{"site\tdate\tflow|5s\t20d\t14n|A\t2020-01-01\t15|A\t2020-01-02\t13|A\t2020-01-03\t18", column("flow"), want},
		{scope, column("2"), "name:2 or number:2"},
		{scope, column("name:2"), want},
		{scope, column("number:3"), want},
		{`"a","n"|"7",1,15|"8",5,13|"9",2,18`, column("n"), want},
		{"rate,100|t,x|1,1|0,15|1,13|2,18", Selection{Format: Format{Header: "2", Skip: "1"}}, want},
		{"3|100|15|13|18", Selection{Format: Format{Skip: "2"}}, " " + want},
		{"x|1|2", Selection{Format: Format{Header: "9"}}, "only 3 lines"},
		{"0" + counts, Selection{}, "--header 1"},
		{"0" + counts, Selection{Format: Format{Header: "1"}}, "[15 13 18 "},
		{"0" + counts, Selection{Format: Format{Header: "none"}}, "[0 15 13 18 "},
		{"0" + counts + "|0", Selection{}, "[0 15 13 18 "},
		{",0|0,15|1,13|2,18", Selection{}, want},
		{"jar,n|#1,15|#1,13|# spilt|#1,18|B,4", Selection{By: "jar"}, want},
		{"#rate,100|jar,n|#1,15|#1,13|#1,18", Selection{By: "jar"}, want},
		{"note,n|ok,15|# redo,13|ok,18|ok,4", Selection{}, "line 3 may be a comment or a row"},
		{"X,CH1,Start,Step|Sequence,Volt,-6e-3,1e-5|0,15,|1,13,|2,18,|3,4,", column("CH1"), "[15 13 18 4]"},
		{"day,hour,n|1,22,15|1,23,13|2,0,18", Selection{}, want},
		{"t,n|1,15|#2,13|3,18|4,2", Selection{}, "[15 NaN 18 2]"},
		{`n,note|15,"|13,ok|18,"`, column("n"), "line 2: a quotation mark"},
		{"depth,chl|4,<0.1|9,<0.1|2,3.5|7,< 0.1", Selection{}, "--column"},
		{"x|15|65535|13|18", Selection{}, "--missing 65535"},
		{"x|15|9.96921e36|13|18", Selection{}, "--missing 9.96921e+36"},
		{"x|15|-6999|13|18", Selection{}, "--missing -6999"},
		{"Densit\xe9,b|15,1|13,9|18,2", column("Densité"), "not UTF-8"},
		{strings.Repeat("15,13,18,", 9) + "4", Selection{}, "transpose"},
		{"1990 1991|1990 15 13 18 1 2 3 4 5 6 7 8 9|1991 9 8 7 6 5 4 3 2 1 3 5 7|-99.9|An index", Selection{}, "1990-01 month [15 13 18 1 "},
	} {
		if got := outcome(strings.ReplaceAll(c.rows, "|", "\n"), c.sel); !strings.Contains(got, c.want) {
			t.Errorf("%.70q, %v: got %s, want %s", c.rows, c.sel.Columns, got, c.want)
		}
	}
}

func TestAMalformedLineSpoilsOnlyItsGroup(t *testing.T) {
	table, err := Read(strings.NewReader("g,x\na,1\na,5\na,3\nlong,2\nlong,3,4\nshort\nshort,2\nquote,\"4\"5\nz,7\nz,2\n"), "f")
	if err != nil {
		t.Fatal(err)
	}
	groups, err := table.Groups(Selection{By: "g"})
	want := []string{"[1 5 3]", "line 6", "line 7", "line 9", "[7 2]"}
	if err != nil || len(groups) != len(want) {
		t.Fatal(groups, err)
	}
	for i, g := range groups {
		if got := fmt.Sprint(g.Series.State, g.Err); !strings.Contains(got, want[i]) {
			t.Errorf("group %q: %s, want %s", g.Series.Group, got, want[i])
		}
	}
}

func TestAShiftedRowSpoilsTheGroupThatItNames(t *testing.T) {
	table, err := Read(strings.NewReader("x,g\n1,a\n5,a\n2,b\n3,5,b\n4,b\n"), "f")
	if err != nil {
		t.Fatal(err)
	}
	groups, err := table.Groups(Selection{By: "g"})
	if err != nil || len(groups) != 2 || groups[0].Err != nil || !strings.Contains(fmt.Sprint(groups[1].Err), "line 5") {
		t.Error(groups, err)
	}
}

func TestALoneQuoteSpoilsNoGroup(t *testing.T) {
	table, err := Read(strings.NewReader("g x\na 1\na 5\n \"\na 3\nb 2\nb 7\n"), "f")
	if err != nil {
		t.Fatal(err)
	}
	groups, err := table.Groups(Selection{By: "g"})
	if err != nil || len(groups) != 3 || groups[0].Err != nil || !strings.Contains(fmt.Sprint(groups[1].Err), "line 4") || groups[2].Err != nil {
		t.Error(groups, err)
	}
}

func TestWorkbookCells(t *testing.T) {
	const name = "Sheet1"
	format := func(code string) func(*excelize.File) error {
		return func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			return errors.Join(err, book.SetCellStyle(name, "A2", "A4", style))
		}
	}
	for _, c := range []struct {
		rows [][]any
		edit func(*excelize.File) error
		want string
	}{
		{[][]any{{"time", "x"}, {44256.5, 15}, {44256.5 + 0.25/86400, 13}, {44256.5 + 0.5/86400, 18}}, format("yyyy-mm-dd hh:mm:ss.00"), "0.25 seconds [15 13 18]"},
		{[][]any{{"time", "x"}, {0.75, 15}, {1.25, 13}, {1.75, 18}}, format("[h]:mm"), "43200 seconds [15 13 18]"},
		{[][]any{{"year", "month", "x"}, {1990, 1, 15}, {nil, 2, 13}, {nil, 3, 18}}, func(b *excelize.File) error { return b.MergeCell(name, "A2", "A4") }, "1990-01 month [15 13 18]"},
		{[][]any{{"t", "x"}, {1, 15}, {2, 4}, {3, 18}}, func(b *excelize.File) error {
			// UpdateLinkedValue clears the saved value.
			return errors.Join(b.SetCellFormula(name, "B3", "A3*2"), b.UpdateLinkedValue())
		}, "formula was saved without its value"},
		{[][]any{{"t", "x"}, {0.5, "1.459"}, {1.5, "26"}, {2.5, "374"}}, format("0"), "--decimal"},
		{[][]any{{"t", "x"}, {1, 1.459}, {2, 26}, {3, 374}}, format("0"), "[1.459 26 374]"},
	} {
		book := excelize.NewFile()
		var err error
		for i, row := range c.rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
		var saved bytes.Buffer
		if err = errors.Join(err, c.edit(book), book.Write(&saved)); err != nil {
			t.Fatal(err)
		}
		if got := outcome(saved.String(), Selection{}); !strings.Contains(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.rows, got, c.want)
		}
	}
}

func TestAVastFileIsRefusedByItsSize(t *testing.T) {
	sparse, err := os.Create(filepath.Join(t.TempDir(), "vast.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer sparse.Close()
	if err := sparse.Truncate(MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	// Reading it would meet zero bytes first.
	if _, err := Read(sparse, "f"); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
}
