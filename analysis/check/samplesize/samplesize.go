// Package samplesize says how many points an estimate of the correlation
// dimension needs (R. L. Smith 1991, 1992).
//
// Smith's estimator is M / Σ ln(ε/dⱼ) over the M distances dⱼ below ε. For n
// independent standard normal points in d dimensions, its bias is
// −d²ε² / (2(d+2)²) and its variance d²/M, with M = n²εᵈ / (2ᵈ⁺¹ Γ(d/2+1)).
// The formulas are asymptotic, and are rough for a few dozen points.
package samplesize

import (
	"errors"
	"fmt"
	"math"
)

// Needed returns the number of points at which the best threshold gives this
// root mean squared error. Both arguments must be positive. The result is
// +Inf if a float cannot hold it.
func Needed(dimension, rmse float64) float64 { return math.Exp(logNeeded(dimension, rmse)) }

// Supported returns the largest dimension that n points estimate with this root
// mean squared error, or 0 if they are too few for any.
func Supported(n, rmse float64) float64 {
	if !(n > 1 && rmse > 0) {
		return 0
	}
	enough := func(d float64) bool { return logNeeded(d, rmse) <= math.Log(n) }
	// Below the error itself a dimension means nothing, and the formulas fail.
	low, high := rmse, 2*rmse
	if !enough(low) {
		return 0
	}
	for enough(high) && !math.IsInf(high, 1) {
		low, high = high, 2*high
	}
	for range 60 {
		if middle := (low + high) / 2; enough(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

func logNeeded(d, rmse float64) float64 {
	// At the minimum, bias² and variance share the squared error as d to 4.
	logShare := 2*math.Log(rmse) - math.Log(d+4)
	logThreshold := (logShare + math.Log(d) - 2*logBias(d)) / 4
	return (logVariance(d) - d*logThreshold - logShare - math.Log(4)) / 2
}

// logBias is ln |bias| at ε = 1.
func logBias(d float64) float64 { return 2*math.Log(d/(d+2)) - math.Ln2 }

// logVariance is ln variance at ε = 1 and n = 1.
func logVariance(d float64) float64 {
	logGamma, _ := math.Lgamma(d/2 + 1)
	return 2*math.Log(d) + (d+1)*math.Ln2 + logGamma
}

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
