// Package textbook has the published systems that the studies draw on, beyond those that lyapscope simulate offers.
package textbook

import (
	"math/rand/v2"

	"lyapscope/data/system"
)

type (
	number = system.Number
	state  = system.State
)

func num(x float64) number { return complex(x, 0) }

// above starts 10% to 20% beyond a point, in each coordinate.
func above(point ...number) func(*rand.Rand) state {
	return func(rng *rand.Rand) state {
		x := make(state, len(point))
		for i := range x {
			x[i] = point[i] * (1 + num(0.1+0.1*rng.Float64()))
		}
		return x
	}
}
