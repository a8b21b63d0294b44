package kernel

import "golang.org/x/sys/cpu"

// supported lists the versions this processor can run, fastest first.
// GODEBUG=cpu.avx512f=off rules out AVX-512, and cpu.avx2=off all assembly.
func supported() []version {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA:
		return []version{plain}
	case x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL:
		return []version{avx512, avx2, plain}
	default:
		return []version{avx2, plain}
	}
}

func (v version) combine(dst, x, w []float64) {
	switch v {
	case avx512:
		combineAVX512(dst, x, w)
	case avx2:
		combineAVX2(dst, x, w)
	default:
		combineGo(dst, x, w)
	}
}

func (v version) sigmoid(dst, x, w []float64) {
	switch v {
	case avx512:
		sigmoidAVX512(dst, x, w)
	case avx2:
		sigmoidAVX2(dst, x, w)
	default:
		sigmoidGo(dst, x, w)
	}
}

func (v version) slopes(dst, x, h []float64, scale float64) {
	switch v {
	case avx512:
		slopesAVX512(dst, x, h, scale)
	case avx2:
		slopesAVX2(dst, x, h, scale)
	default:
		slopesGo(dst, x, h, scale)
	}
}

func (v version) addOuter(dst, x, w []float64) {
	switch v {
	case avx512:
		addOuterAVX512(dst, x, w)
	case avx2:
		addOuterAVX2(dst, x, w)
	default:
		addOuterGo(dst, x, w)
	}
}

func (v version) dot(a, b []float64) float64 {
	switch v {
	case avx512:
		return dotAVX512(a, b)
	case avx2:
		return dotAVX2(a, b)
	default:
		return dotGo(a, b)
	}
}

func (v version) dots(dst, cols, w []float64) {
	switch v {
	case avx512:
		dotsAVX512(dst, cols, w)
	case avx2:
		dotsAVX2(dst, cols, w)
	default:
		dotsGo(dst, cols, w)
	}
}

func (v version) addSquares(dst []float64, stride int, rows []float64) {
	switch v {
	case avx512:
		addSquaresAVX512(dst, stride, rows)
	case avx2:
		addSquaresAVX2(dst, stride, rows)
	default:
		addSquaresGo(dst, stride, rows)
	}
}

func (v version) gram(dst []float64, stride int, cols []float64, n int) {
	switch v {
	case avx512:
		gramAVX512(dst, stride, cols, n)
	case avx2:
		gramAVX2(dst, stride, cols, n)
	default:
		gramGo(dst, stride, cols, n)
	}
}

func (v version) cholesky(a []float64, stride, p int) bool {
	switch v {
	case avx512:
		return choleskyAVX512(a, stride, p)
	case avx2:
		return choleskyAVX2(a, stride, p)
	default:
		return choleskyGo(a, stride, p)
	}
}

func (v version) extend(r *Ruler, bins []uint64, sums, x []float64, centre float64) {
	switch v {
	case avx512:
		extendAVX512(bins, sums, x, centre, r.origin, r.first, r.last)
	case avx2:
		extendAVX2(bins, sums, x, centre, r.origin, r.first, r.last)
	default:
		extendGo(r, bins, sums, x, centre)
	}
}

func (v version) separations(dst, a, b []float64, offsets []int) {
	switch v {
	case avx512:
		separationsAVX512(dst, a, b, offsets)
	case avx2:
		separationsAVX2(dst, a, b, offsets)
	default:
		separationsGo(dst, a, b, offsets)
	}
}
