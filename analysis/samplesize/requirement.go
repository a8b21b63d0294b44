package samplesize

import (
	"errors"
	"fmt"
	"math"
)

// Requirement ties a number of points to a dimension and its root mean squared
// error. Dimension is NaN if the points are too few for any.
type Requirement struct{ N, Dimension, RMSE float64 }

var errRMSE = errors.New("--rmse must be a positive number")

func positive(x float64) bool { return x > 0 && !math.IsInf(x, 1) }

// ForLength returns the largest dimension that n points support.
func ForLength(n, rmse float64) (Requirement, error) {
	if !positive(rmse) {
		return Requirement{}, errRMSE
	} else if !positive(n) || n != math.Trunc(n) {
		return Requirement{}, errors.New("--n must be a positive whole number")
	}
	if d := Supported(n, rmse); d > 0 {
		return Requirement{n, d, rmse}, nil
	}
	return Requirement{n, math.NaN(), rmse}, nil
}

// Table returns the points needed for each dimension at each error in turn.
func Table(dimensions, rmses []float64) (table []Requirement, _ error) {
	for _, rmse := range rmses {
		for _, d := range dimensions {
			n := math.Ceil(Needed(d, rmse))
			switch {
			case !positive(rmse):
				return nil, errRMSE
			case !positive(d):
				return nil, errors.New("--dimension must be a positive number")
			case rmse > d:
				return nil, fmt.Errorf("an error of %g says nothing about a dimension of %g: lower --rmse", rmse, d)
			case !positive(n):
				return nil, fmt.Errorf("a dimension of %g with an error of %g needs more than 1e308 points", d, rmse)
			}
			// The formula is asymptotic, so three figures are all that it has. One distance takes two points.
			place := math.Pow10(max(0, int(math.Log10(n))-2))
			table = append(table, Requirement{max(math.Round(n/place)*place, 2), d, rmse})
		}
	}
	return table, nil
}
