package system

// Lorenz is the convection flow of Lorenz (1963), sampled every dt.
func Lorenz(sigma, rho, beta Number, dt float64) Process {
	return Process{Dim: 3, DT: dt, MaxStep: 0.01, Velocity: func(_ float64, v, p State) {
		x, y, z := p[0], p[1], p[2]
		v[0], v[1], v[2] = sigma*(y-x), x*(rho-z)-y, x*y-beta*z
	}}
}

// Rossler is the spiral flow of Rössler (1976), sampled every dt.
func Rossler(a, b, c Number, dt float64) Process {
	return Process{Dim: 3, DT: dt, MaxStep: 0.025, Velocity: func(_ float64, v, p State) {
		x, y, z := p[0], p[1], p[2]
		v[0], v[1], v[2] = -y-z, x+a*y, b+z*(x-c)
	}}
}
