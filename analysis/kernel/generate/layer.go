package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// groups lists how many vectors the layer kernels keep in flight: as many as
// the registers hold, down to the eight floats that divide every column.
func (t target) groups() []int {
	if t.wide() {
		return []int{8, 4, 2, 1}
	}
	return []int{4, 2}
}

// weightedSums emits a function that stores Σᵢ w[i]·x[i·n+t] in dst, once
// finish has changed the sums in place. first addresses column 0 of their rows.
func (t target) weightedSums(name string, finish func(sums []vector, first operand.Mem)) {
	t.function(name, "func(dst, x, w []float64)")
	dst, x, w, n := pointer("dst"), pointer("x"), pointer("w"), length("dst")
	lastWeight := address(indexed(w, length("w"), 1).Offset(-floatBytes))
	row := counter()
	t.sweep(row, n, t.groups(), func(vectors int) {
		column, weight := address(indexed(x, row, 1)), clone(w)
		bias := t.broadcast(at(weight))
		sums := each(vectors, func(i int) vector {
			sum := t.vector()
			asm.VMULPD(t.nth(at(column), i), bias, sum)
			return sum
		})
		while(weight, lastWeight, func() {
			asm.ADDQ(operand.U8(floatBytes), weight)
			asm.ADDQ(n, column)
			factor := t.broadcast(at(weight))
			for i, sum := range sums {
				asm.VFMADD231PD(t.nth(at(column), i), factor, sum)
			}
		})
		finish(sums, indexed(x, row, 1))
		for i, sum := range sums {
			asm.VMOVUPD(sum, t.nth(indexed(dst, row, 1), i))
		}
	})
	leave()
}

func (t target) combine() { t.weightedSums("combine", func([]vector, operand.Mem) {}) }

func (t target) sigmoid() { t.weightedSums("sigmoid", t.logistic) }

// logistic replaces each z by numerator/(1+exp(−z)), with exp(−z) = 2ᵏ·exp(−r), k whole and |r| ≤ ln(2)/2.
// Padé's approximant P(−r)/P(r) of degree 5 gives exp(−r) to 1e-15, and shares the one division.
func (t target) logistic(zs []vector, numerators operand.Mem) {
	const (
		saturation   = 60 // as in the kernel package
		mantissaBits = 52
		exponentBias = 1023
		// Adding rounder leaves the biased exponent of 2ᵏ in the low bits.
		rounder = 3<<(mantissaBits-1) + exponentBias
	)
	// Constants are read from memory as whole vectors, which leaves the registers to the sums.
	c := constant
	for i, r := range zs {
		k, power, square := t.vector(), t.load(c(rounder)), t.vector()
		// Given a NaN, these two return their first operand.
		asm.VMINPD(r, t.load(c(saturation)), r)
		asm.VMAXPD(r, t.load(c(-saturation)), r)
		asm.VFNMADD231PD(c(math.Log2E), r, power)
		asm.VSUBPD(c(rounder), power, k)
		asm.VFMADD231PD(c(math.Ln2), k, r)
		asm.VPSLLQ(operand.U8(mantissaBits), power, power)
		asm.VMULPD(r, r, square)
		even, odd, above := t.load(c(30)), t.vector(), t.vector()
		asm.VFMADD213PD(c(3360), square, even)
		asm.VFMADD213PD(c(30240), square, even)
		asm.VADDPD(c(420), square, odd)
		asm.VFMADD213PD(c(15120), square, odd)
		asm.VMOVAPD(even, above)
		asm.VFMADD231PD(r, odd, above)
		asm.VFNMADD231PD(r, odd, even)
		asm.VFMADD213PD(above, power, even)
		asm.VMULPD(t.nth(numerators, i), above, above)
		asm.VDIVPD(even, above, r)
	}
}

func (t target) slopes() {
	t.function("slopes", "func(dst, x, h []float64, scale float64)")
	dst, x, h, n, end := pointer("dst"), pointer("x"), pointer("h"), length("h"), length("dst")
	scale, one := t.broadcast(asm.Load(asm.Param("scale"), asm.XMM())), t.load(constant(1))
	row := counter()
	t.sweep(row, n, t.groups(), func(vectors int) {
		slopes := each(vectors, func(i int) vector {
			slope, rest := t.load(t.nth(indexed(h, row, 1), i)), t.vector()
			asm.VSUBPD(slope, one, rest)
			asm.VMULPD(scale, slope, slope)
			asm.VMULPD(rest, slope, slope)
			return slope
		})
		offset := clone(row)
		while(offset, end, func() {
			for i, slope := range slopes {
				product := t.vector()
				asm.VMULPD(t.nth(indexed(x, offset, 1), i), slope, product)
				asm.VMOVUPD(product, t.nth(indexed(dst, offset, 1), i))
			}
			asm.ADDQ(n, offset)
		})
	})
	leave()
}

func (t target) addOuter() {
	t.function("addOuter", "func(dst, x, w []float64)")
	dst, x, w, n, end := pointer("dst"), pointer("x"), pointer("w"), length("x"), length("dst")
	row := counter()
	t.sweep(row, n, t.groups(), func(vectors int) {
		values := each(vectors, func(i int) vector { return t.load(t.nth(indexed(x, row, 1), i)) })
		offset, weight := clone(row), clone(w)
		while(offset, end, func() {
			factor := t.broadcast(at(weight))
			for i, value := range values {
				sum := t.load(t.nth(indexed(dst, offset, 1), i))
				asm.VFMADD231PD(value, factor, sum)
				asm.VMOVUPD(sum, t.nth(indexed(dst, offset, 1), i))
			}
			asm.ADDQ(operand.U8(floatBytes), weight)
			asm.ADDQ(n, offset)
		})
	})
	leave()
}
