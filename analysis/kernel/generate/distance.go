package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// distances writes Ruler.Extend.
func (t target) distances() {
	const shift, notEqual = operand.U8(50), operand.U8(4)
	t.function("extend", "func(bins []uint64, sums, x []float64, centre, origin, first, last float64)")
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
			d := t.load(t.nth(indexed(x, offset, 1), i))
			asm.VSUBPD(centre, d, d)
			asm.VMULPD(d, d, d)
			asm.VADDPD(d, sum, sum)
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
