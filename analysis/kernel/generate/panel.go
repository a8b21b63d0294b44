package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// panel is four rows of a symmetric matrix.
type panel struct {
	first    reg.Register
	diagonal reg.Register // offset of its diagonal block in a row
	rows     spacing
}

func (p panel) next() {
	asm.LEAQ(p.rows.nth(p.first, tile), p.first)
	asm.ADDQ(operand.U8(tileBytes), p.diagonal)
}

// panelGroups lists how many vectors of each of a panel's rows the registers hold.
func (t target) panelGroups() []int {
	if t.wide() {
		return []int{4, 3, 2, 1}
	}
	return []int{2, 1}
}

// products returns so many vectors of the panel from column on, once each of some other rows has put
// row[i]·row[j] into them by a fused multiplication.
func (p panel) products(t target, column reg.Register, vectors int, from, to reg.Register, fused func(...operand.Op)) (sums [tile][]vector) {
	corner := address(indexed(p.first, column, 1))
	for i := range sums {
		sums[i] = each(vectors, func(j int) vector { return t.load(t.nth(p.rows.nth(corner, i), j)) })
	}
	row := clone(from)
	while(row, to, func() {
		values := each(vectors, func(j int) vector { return t.load(t.nth(indexed(row, column, 1), j)) })
		for i := range sums {
			factor := t.broadcast(indexed(row, p.diagonal, 1).Offset(i * floatBytes))
			for j, value := range values {
				fused(factor, value, sums[i][j])
			}
		}
		asm.ADDQ(p.rows.one, row)
	})
	return sums
}
