package system

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Rates a year at which the exposed turn infectious and the infectious recover.
const seirOnset, seirRecovery = 35.8, 100.0

// tally is what an epidemic reports of one row: the cases and births in its
// span, and the susceptibles at its end. They are its last three coordinates.
type tally struct{ cases, births, susceptibles float64 }

const tallies = 3

func (t tally) write(x State) {
	copy(x[len(x)-tallies:], State{number(t.cases), number(t.births), number(t.susceptibles)})
}

// days divides a row into n steps of h years, none longer than a day.
func days(params map[string]float64) (n int, h float64) {
	count := math.Ceil(365 / params["steps"])
	return int(count), 1 / (count * params["steps"])
}

// timeOfYear is the share of the year that has passed when row t begins.
func timeOfYear(p params, t int) float64 {
	perYear := int(p["steps"])
	return float64((t%perYear+perYear)%perYear) / p["steps"]
}

// seir is S' = μ(1 − S) − βSI, E' = βSI − (μ + σ)E, I' = σE − (μ + γ)I with
// β = β₀(1 + β₁ cos 2πt) (Aron & Schwartz 1984). Its state is the logarithms
// of the three shares, as I ranges over many powers of ten.
func seir(p params) Process {
	const onset, recovery = Number(seirOnset), Number(seirRecovery)
	mu, amplitude, meanContact := p.number("births"), p["amplitude"], 0.0
	integrator := NewRungeKutta(3, func(t float64, v, x State) {
		s, e, i, beta := x[0], x[1], x[2], number(meanContact*(1+amplitude*math.Cos(2*math.Pi*t)))
		v[0], v[1], v[2] = mu*(1-s)-beta*s*i, beta*s*i-(mu+onset)*e, onset*e-(mu+recovery)*i
	})
	n, h := days(p)
	return Process{Dim: 3, Start: func(rng *rand.Rand) State {
		share := seirRecovery / p["beta"]
		incidence := p["births"] * (1 - share)
		return State{number(math.Log(share) + uniform(rng, 0.01)), number(math.Log(incidence / seirOnset)), number(math.Log(incidence / seirRecovery)), 0, 0, 0}
	}, Step: func(t int, x, e State) {
		meanContact = p["beta"] * math.Exp(real(e[0]))
		shares, start, onsets := x[:3], timeOfYear(p, t), 0.0
		for i, logarithm := range shares {
			shares[i] = cmplx.Exp(logarithm)
		}
		for day := range n {
			before := real(shares[1])
			integrator.Step(start+float64(day)*h, h, shares)
			onsets += seirOnset * h * (before + real(shares[1])) / 2
		}
		people := p["population"]
		tally{people * onsets * p["reporting"], people * p["births"] / p["steps"], people * real(shares[0])}.write(x)
		for i, share := range shares {
			shares[i] = Chain(math.Log(real(share)), 1/real(share), share)
		}
	}}
}
