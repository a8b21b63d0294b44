package data_test

import (
	"fmt"
	"log"
	"math"

	"lyapscope/data"
)

// A series needs only its values. NaN marks a time that was not observed.
func ExampleSeries() {
	s := data.Series{
		State: []data.Column{{Name: "cases", Values: []float64{120, 340, math.NaN(), 95}}},
		Clock: data.Clock{Name: "year", Start: 1928.5, Step: 0.25, Calendar: data.Quarters},
	}
	for row := range s.Len() {
		fmt.Println(s.Clock.Label(row), s.State[0].Values[row])
	}
	// Output:
	// 1928 Q3 120
	// 1928 Q4 340
	// 1929 Q1 NaN
	// 1929 Q2 95
}

// A column with zeros is shifted by its smallest positive value.
func ExampleTransform_For() {
	counts := data.Column{Name: "voles", Values: []float64{0, 2, 18}}
	scale, err := data.Log.For(counts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s = %.2f\n", scale, scale.Apply(counts.Values))
	// Output: log(x + 2) = [0.69 1.39 3.00]
}

func ExampleFlagOf() {
	_, err := data.Log.For(data.Column{Name: "growth", Values: []float64{0.3, -0.1}})
	fmt.Println(data.FlagOf(err))
	// Output: transform
}
