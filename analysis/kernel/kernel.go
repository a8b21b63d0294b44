// Package kernel holds the inner loops of the network fitter and of pair counts,
// in plain Go and, on amd64, in AVX2+FMA and AVX-512 assembly chosen at start-up.
//
// A block is a []float64 of columns laid end to end, each of length n, a
// multiple of Lanes; callers pad with zeros. A matrix is row-major, with a
// stride that is a multiple of Lanes. No function allocates or needs aligned
// memory, and no output but Combine's may overlap an input. A wrong shape is a programming
// error and panics before anything is written.
//
// The versions add in different orders, so their results differ by rounding.
package kernel

import "math/bits"

//go:generate go run -C generate . -bits 256 -pkg kernel -out ../avx2_amd64.s -stubs ../avx2_amd64.go
//go:generate go run -C generate . -bits 512 -pkg kernel -out ../avx512_amd64.s -stubs ../avx512_amd64.go

const (
	// Lanes divides the length of every column and the stride of every matrix.
	Lanes = 8

	// tile is the side of the square blocks that Gram and Cholesky work in.
	tile = 4

	// saturation bounds the sigmoid's argument. Products of a few values near
	// exp(−saturation) are still far from the slow denormal range.
	saturation = 60
)

// version names one implementation of all the kernels.
type version int

const (
	plain version = iota
	avx2
	avx512
)

func (v version) String() string { return []string{"go", "avx2", "avx512"}[v] }

var active = supported()[0]

// Name returns the version in use: "avx512", "avx2" or "go".
func Name() string { return active.String() }

// Combine sets dst[t] = Σᵢ w[i]·x[i·n+t], with n = len(dst) and len(w) ≥ 1. dst may be one of the columns.
func Combine(dst, x, w []float64) {
	require(len(w) > 0 && holds(x, len(w), len(dst)), "kernel: Combine: wrong shape")
	switch active {
	case avx512:
		combineAVX512(dst, x, w)
	case avx2:
		combineAVX2(dst, x, w)
	default:
		combineGo(dst, x, w)
	}
}

// Sigmoid sets dst[t] = x[t] / (1 + exp(−z)), where z = Σᵢ w[i]·x[i·n+t] and
// n = len(dst). Column 0 of x is the bias, 1 on real rows and 0 on padding, so
// padding stays 0. The relative error is below 1e-13 for |z| ≤ 60, and z is
// clamped to that range. NaN propagates.
func Sigmoid(dst, x, w []float64) {
	require(len(w) > 0 && holds(x, len(w), len(dst)), "kernel: Sigmoid: wrong shape")
	switch active {
	case avx512:
		sigmoidAVX512(dst, x, w)
	case avx2:
		sigmoidAVX2(dst, x, w)
	default:
		sigmoidGo(dst, x, w)
	}
}

// Slopes sets dst[i·n+t] = scale·h[t]·(1−h[t])·x[i·n+t] for each of the
// len(dst)/n columns, with n = len(h).
func Slopes(dst, x, h []float64, scale float64) {
	if len(dst) == 0 {
		return
	}
	n := len(h)
	require(n > 0 && n%Lanes == 0 && len(dst)%n == 0 && len(x) >= len(dst), "kernel: Slopes: wrong shape")
	switch active {
	case avx512:
		slopesAVX512(dst, x, h, scale)
	case avx2:
		slopesAVX2(dst, x, h, scale)
	default:
		slopesGo(dst, x, h, scale)
	}
}

// AddOuter adds w[i]·x[t] to dst[i·n+t] for each i, with n = len(x).
func AddOuter(dst, x, w []float64) {
	require(holds(dst, len(w), len(x)), "kernel: AddOuter: wrong shape")
	dst = dst[:len(w)*len(x)]
	switch active {
	case avx512:
		addOuterAVX512(dst, x, w)
	case avx2:
		addOuterAVX2(dst, x, w)
	default:
		addOuterGo(dst, x, w)
	}
}

// Dot returns Σₜ a[t]·b[t] over the length of a, a multiple of Lanes.
func Dot(a, b []float64) float64 {
	require(len(a)%Lanes == 0 && len(b) >= len(a), "kernel: Dot: wrong shape")
	switch active {
	case avx512:
		return dotAVX512(a, b)
	case avx2:
		return dotAVX2(a, b)
	default:
		return dotGo(a, b)
	}
}

// Dots sets dst[i] = Σₜ cols[i·n+t]·w[t], with n = len(w) > 0 and len(dst) a multiple of 4.
func Dots(dst, cols, w []float64) {
	require(len(w) > 0 && len(dst)%tile == 0 && holds(cols, len(dst), len(w)), "kernel: Dots: wrong shape")
	switch active {
	case avx512:
		dotsAVX512(dst, cols, w)
	case avx2:
		dotsAVX2(dst, cols, w)
	default:
		dotsGo(dst, cols, w)
	}
}

// AddSquares is Gram for rows of the stride's length, laid end to end: it adds
// row[i]·row[j] to dst[i·stride+j] for all j ≥ i. dst has a multiple of 4 rows.
func AddSquares(dst []float64, stride int, rows []float64) {
	require(stride > 0 && stride%Lanes == 0 && len(dst) <= stride*stride && len(dst)%(tile*stride) == 0 && len(rows)%stride == 0, "kernel: AddSquares: wrong shape")
	switch active {
	case avx512:
		addSquaresAVX512(dst, stride, rows)
	case avx2:
		addSquaresAVX2(dst, stride, rows)
	default:
		addSquaresGo(dst, stride, rows)
	}
}

// Gram adds Σₜ cols[i·n+t]·cols[j·n+t] to dst[i·stride+j] for all j ≥ i.
// The number of columns, len(cols)/n, is a multiple of 4 and at most stride,
// and dst has that many whole rows. Entries below the diagonal are scratch.
func Gram(dst []float64, stride int, cols []float64, n int) {
	if len(cols) == 0 {
		return
	}
	require(n > 0 && n%Lanes == 0, "kernel: Gram: wrong column length")
	count := len(cols) / n
	require(count*n == len(cols) && count%tile == 0 && stride >= count && holds(dst, count, stride), "kernel: Gram: wrong shape")
	switch active {
	case avx512:
		gramAVX512(dst, stride, cols, n)
	case avx2:
		gramAVX2(dst, stride, cols, n)
	default:
		gramGo(dst, stride, cols, n)
	}
}

// Cholesky factors the symmetric p×p matrix A, held in the upper triangle of a,
// in place into U with UᵀU = A, and reports whether A is positive definite
// (false for NaN too). Column p is carried along, so stride > p: it holds b on
// entry and U⁻ᵀb on success.
//
// a has p rounded up to a multiple of 4 whole rows. Entries below the diagonal,
// right of column p or in rows ≥ p are scratch: they do not affect the result,
// and may hold anything afterwards.
func Cholesky(a []float64, stride, p int) bool {
	require(p >= 0 && p <= len(a) && stride > p && holds(a, (p+tile-1)/tile*tile, stride), "kernel: Cholesky: wrong shape")
	if p == 0 {
		return true
	}
	switch active {
	case avx512:
		return choleskyAVX512(a, stride, p)
	case avx2:
		return choleskyAVX2(a, stride, p)
	default:
		return choleskyGo(a, stride, p)
	}
}

// holds reports whether s has room for count runs of n values, n a multiple of Lanes.
func holds(s []float64, count, n int) bool {
	overflow, size := bits.Mul(uint(count), uint(n))
	return n%Lanes == 0 && overflow == 0 && size <= uint(len(s))
}

func require(ok bool, message string) {
	if !ok {
		panic(message)
	}
}
