package kernel

import "math"

// smallestNormal is the least pivot accepted: a smaller one has lost its precision.
const smallestNormal = 0x1p-1022

// choleskyGo finds U row by row: U[i,j] = (A[i,j] − Σ_{k<i} U[k,i]·U[k,j]) / U[i,i].
func choleskyGo(a []float64, stride, p int) bool {
	for i := range p {
		done, row := a[:i*stride], a[i*stride:][:stride]
		for j := i / tile * tile; j <= p; j += tile {
			r := (*[tile]float64)(row[j:])
			s0, s1, s2, s3 := r[0], r[1], r[2], r[3]
			for at := 0; at < len(done); at += stride {
				f, u := done[at+i], (*[tile]float64)(done[at+j:at+j+tile])
				s0 -= f * u[0]
				s1 -= f * u[1]
				s2 -= f * u[2]
				s3 -= f * u[3]
			}
			r[0], r[1], r[2], r[3] = s0, s1, s2, s3
		}
		pivot := row[i]
		if usable := pivot >= smallestNormal && pivot <= math.MaxFloat64; !usable {
			return false
		}
		inverse := 1 / math.Sqrt(pivot)
		rest := row[i : p+1]
		for j := range rest {
			rest[j] *= inverse
		}
	}
	return true
}

// BackSolve solves U x = b in place for the upper triangle U of u: x holds b on entry.
func BackSolve(u []float64, stride int, x []float64) {
	for i := len(x) - 1; i >= 0; i-- {
		row := u[i*stride:][:len(x)]
		// The newest unknown comes last and the division does not wait for
		// the sum, so that successive rows overlap in the processor.
		inverse, sum := 1/row[i], x[i]
		for j := len(x) - 1; j > i; j-- {
			sum -= row[j] * x[j]
		}
		x[i] = sum * inverse
	}
}
