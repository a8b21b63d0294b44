package analysis_test

import (
	"context"
	"fmt"
	"log"

	"lyapscope/analysis"
	"lyapscope/data"
)

// logistic returns n values of the logistic map at r = 4, whose exponent is ln 2.
func logistic(n int) data.Series {
	x := []float64{0.3}
	for t := range n - 1 {
		x = append(x, 4*x[t]*(1-x[t]))
	}
	return data.Series{State: []data.Column{{Name: "x", Values: x}}}
}

func ExampleRun() {
	result, err := analysis.Run(context.Background(), logistic(300), analysis.Settings{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	f := result.Finding
	fmt.Printf("%v: λ = %.1f per %s\n", f.Verdict, f.Exponent.Estimate, result.Data.Unit)
	// Output: chaotic: λ = 0.7 per step
}

// Events, applied in order, build the result as it grows.
func ExampleResult_Apply() {
	var sofar analysis.Result
	last := analysis.Preparing
	_, err := analysis.Run(context.Background(), logistic(100), analysis.Settings{Transform: data.Identity}, func(e analysis.Event) {
		sofar.Apply(e)
		if stage, _ := sofar.Progress(); stage != last {
			fmt.Println(stage)
			last = stage
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// fitting
	// sampling
	// done
}
