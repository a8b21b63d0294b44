package table_test

import (
	"fmt"
	"log"
	"strings"

	"lyapscope/data/table"
)

// The clock and the one column of measurements are recognised, and an absent time is a gap.
func Example() {
	t, err := table.Read(strings.NewReader("year,lynx\n1821,269\n1822,321\n1824,871\n"), "lynx.csv")
	if err != nil {
		log.Fatal(err)
	}
	all, err := t.Series(table.Selection{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(all[0].State)
	fmt.Println(strings.Join(all[0].Notes, "\n"))
	// Output:
	// [{lynx [269 321 NaN 871]}]
	// read 3 rows separated by commas, with a header; time from column year (step: year)
	// kept 1 absent time as missing, the first at 1823
}

// Dated reports become one series of monthly totals for each town, scaled to months of one length.
func ExampleTable_Series() {
	t, err := table.Read(strings.NewReader(`date,town,cases,deaths
1950-01-09,Leeds,4,0
1950-01-23,Leeds,7,1
1950-02-13,Leeds,12,0
1950-01-30,York,1,0
1950-02-06,York,3,0
`), "reports.csv")
	if err != nil {
		log.Fatal(err)
	}
	all, err := t.Series(table.Selection{Columns: []string{"cases"}, By: "town", Bin: "month:sum"})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range all {
		fmt.Println(s.Group, s.Clock.Label(0), s.State[0].Values)
	}
	// Output:
	// Leeds 1950-01 [11 13]
	// York 1950-01 [1 3]
}
