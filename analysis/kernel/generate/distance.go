package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func (t target) distances() {
	t.extend("extendLargest", 49, func(sum, x, centre vector) {
		opposite := t.vector()
		asm.VSUBPD(x, centre, opposite)
		asm.VSUBPD(centre, x, x)
		asm.VMAXPD(opposite, x, x)
		asm.VMAXPD(sum, x, sum)
	})
	t.extend("extendSquares", 50, func(sum, x, centre vector) {
		asm.VSUBPD(centre, x, x)
		asm.VMULPD(x, x, x)
		asm.VADDPD(x, sum, sum)
	})
}

// extend writes Ruler.Extend for one norm, whose include updates sum.
func (t target) extend(name string, shift operand.U8, include func(sum, x, centre vector)) {
	const notEqual = operand.U8(4)
	t.function(name, "func(bins []uint64, sums, x []float64, centre, origin, first, last float64)")
	bins, sums, x, end := pointer("bins"), pointer("sums"), pointer("x"), length("sums")
	spread := func(param string) vector {
		from, err := asm.Param(param).Resolve()
		if err != nil {
			panic(err)
		}
		return t.broadcast(from.Addr)
	}
	centre, origin, first, last, zero := spread("centre"), spread("origin"), spread("first"), spread("last"), t.zero()
	offset := counter()
	t.sweep(offset, end, []int{4, 1}, func(vectors int) {
		for i := range vectors {
			place := t.nth(indexed(sums, offset, 1), i)
			sum, bin := t.load(place), t.vector()
			include(sum, t.load(t.nth(indexed(x, offset, 1), i)), centre)
			asm.VMOVUPD(sum, place)
			asm.VMAXPD(first, sum, bin)
			asm.VMINPD(last, bin, bin)
			asm.VPSUBQ(origin, bin, bin)
			if t.wide() {
				positive := asm.K()
				asm.VCMPPD(notEqual, zero, sum, positive)
				asm.VPSRLQ_Z(shift, bin, positive, bin)
			} else {
				asm.VCMPPD(notEqual, zero, sum, sum)
				asm.VPSRLQ(shift, bin, bin)
				asm.VPAND(sum, bin, bin)
			}
			asm.VMOVUPD(bin, t.nth(indexed(bins, offset, 1), i))
		}
	})
	leave()
}
