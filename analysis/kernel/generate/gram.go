package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (t target) dot() {
	t.function("dot", "func(a, b []float64) float64")
	a, b, n, row := pointer("a"), pointer("b"), length("a"), counter()
	sums := each(4, func(int) vector { return t.zero() })
	t.sweep(row, n, []int{len(sums), 1}, func(vectors int) {
		for i, sum := range sums[:vectors] {
			asm.VFMADD231PD(t.nth(indexed(b, row, 1), i), t.load(t.nth(indexed(a, row, 1), i)), sum)
		}
	})
	total, upper := sums[0], sums[1]
	asm.VADDPD(sums[2], total, total)
	asm.VADDPD(sums[3], upper, upper)
	asm.VADDPD(upper, total, total)
	if t.wide() {
		asm.VEXTRACTF64X4(operand.U8(1), total, upper.AsY())
		asm.VADDPD(upper.AsY(), total.AsY(), total.AsY())
	}
	asm.VEXTRACTF128(operand.U8(1), total.AsY(), upper.AsX())
	asm.VADDPD(upper.AsX(), total.AsX(), total.AsX())
	asm.VUNPCKHPD(total.AsX(), total.AsX(), upper.AsX())
	asm.VADDSD(upper.AsX(), total.AsX(), total.AsX())
	asm.VZEROUPPER()
	asm.Store(total.AsX(), asm.ReturnIndex(0))
	asm.RET()
}

func (t target) dots() {
	t.function("dots", "func(dst, cols, w []float64)")
	dst, first, w, columns := pointer("dst"), pointer("cols"), pointer("w"), newSpacing(length("w"))
	end, last := address(indexed(dst, length("dst"), 1)), address(columns.nth(w, 1))
	while(dst, end, func() {
		sums, weight := each(tile, func(int) vector { return t.zero() }), clone(w)
		while(weight, last, func() {
			factor := t.load(at(weight))
			for i, sum := range sums {
				asm.VFMADD231PD(columns.nth(first, i), factor, sum)
			}
			asm.ADDQ(operand.U8(t.bytes), weight)
			asm.ADDQ(operand.U8(t.bytes), first)
		})
		totals := t.foldRow(sums)
		if t.wide() {
			totals = t.foldPairs(totals, totals)
		}
		asm.VMOVUPD(totals.AsY(), at(dst))
		asm.ADDQ(operand.U8(tileBytes), dst)
		asm.ADDQ(columns.three, first)
	})
	leave()
}

// addSquares works on a panel of four rows of dst at a time, from the vector that holds its diagonal block.
func (t target) addSquares() {
	t.function("addSquares", "func(dst []float64, stride int, rows []float64)")
	p := panel{first: pointer("dst"), diagonal: counter(), rows: newSpacing(size("stride"))}
	from := pointer("rows")
	to, end := address(indexed(from, length("rows"), 1)), address(indexed(p.first, length("dst"), 1))
	while(p.first, end, func() {
		column := clone(p.diagonal)
		asm.ANDQ(operand.I8(-t.bytes), column)
		t.sweep(column, p.rows.one, t.panelGroups(), func(vectors int) {
			sums, corner := p.products(t, column, vectors, from, to, asm.VFMADD231PD), address(indexed(p.first, column, 1))
			for i, row := range sums {
				for j, sum := range row {
					asm.VMOVUPD(sum, t.nth(p.rows.nth(corner, i), j))
				}
			}
		})
		p.next()
	})
	leave()
}

// gram walks the upper triangle in 4×4 blocks, with one vector of partial sums
// for each entry. AVX2 has registers for only half of a full block at a time.
func (t target) gram() {
	t.function("gram", "func(dst []float64, stride int, cols []float64, n int)")
	corner, left := pointer("dst"), pointer("cols")
	end := address(indexed(left, length("cols"), 1))
	rows, columns := newSpacing(size("stride")), newSpacing(size("n"))
	height := 2
	if t.wide() {
		height = tile
	}
	while(left, end, func() {
		t.addTotals(t.diagonalSums(left, columns), corner, rows, 0)
		block, right := clone(corner), address(columns.nth(left, tile))
		while(right, end, func() {
			asm.ADDQ(operand.U8(tileBytes), block)
			for top := 0; top < tile; top += height {
				t.addTotals(t.blockSums(left, right, columns, top, height), block, rows, top)
			}
			asm.LEAQ(columns.nth(right, tile), right)
		})
		asm.LEAQ(rows.nth(corner, tile).Offset(tileBytes), corner)
		asm.LEAQ(columns.nth(left, tile), left)
	})
	leave()
}

// diagonalSums multiplies four columns by themselves. An entry below the
// diagonal shares the register of its row's diagonal entry.
func (t target) diagonalSums(first reg.Register, columns spacing) [][]vector {
	sums := make([][]vector, tile)
	for i := range sums {
		upper := each(tile-i, func(int) vector { return t.zero() })
		sums[i] = each(tile, func(j int) vector { return upper[max(j-i, 0)] })
	}
	a := clone(first)
	while(a, address(columns.nth(first, 1)), func() {
		values := each(tile, func(i int) vector { return t.load(columns.nth(a, i)) })
		for i := range tile {
			for j := i; j < tile; j++ {
				asm.VFMADD231PD(values[i], values[j], sums[i][j])
			}
		}
		asm.ADDQ(operand.U8(t.bytes), a)
	})
	return sums
}

// blockSums multiplies height columns of left, from top on, by four of right.
func (t target) blockSums(left, right reg.Register, columns spacing, top, height int) [][]vector {
	sums := make([][]vector, height)
	for i := range sums {
		sums[i] = each(tile, func(int) vector { return t.zero() })
	}
	a, b := clone(left), clone(right)
	while(a, address(columns.nth(left, 1)), func() {
		values := each(height, func(i int) vector { return t.load(columns.nth(a, top+i)) })
		for j := range tile {
			other := t.load(columns.nth(b, j))
			for i, value := range values {
				asm.VFMADD231PD(value, other, sums[i][j])
			}
		}
		asm.ADDQ(operand.U8(t.bytes), a)
		asm.ADDQ(operand.U8(t.bytes), b)
	})
	return sums
}

// addTotals adds the total of each vector to its entry of the block, from row
// top on. Every fold merges two vectors while halving their partial sums, so
// the totals come out side by side.
func (t target) addTotals(sums [][]vector, block reg.Register, rows spacing, top int) {
	add := func(i int, totals reg.Register) {
		entries := rows.nth(block, top+i)
		asm.VADDPD(entries, totals, totals)
		asm.VMOVUPD(totals, entries)
	}
	for i := 0; i < len(sums); i += 2 {
		first, second := t.foldRow(sums[i]), t.foldRow(sums[i+1])
		if t.wide() {
			first, second = t.foldPairs(first, second), asm.YMM()
			asm.VEXTRACTF64X4(operand.U8(1), first, second)
		}
		add(i, first.AsY())
		add(i+1, second.AsY())
	}
}

func (t target) foldRow(sums []vector) vector {
	return t.foldPairs(t.foldNeighbours(sums[0], sums[1]), t.foldNeighbours(sums[2], sums[3]))
}

// foldNeighbours returns a₀+a₁, b₀+b₁, a₂+a₃, b₂+b₃, …
func (t target) foldNeighbours(a, b vector) vector {
	even, odd := t.vector(), t.vector()
	asm.VUNPCKLPD(b, a, even)
	asm.VUNPCKHPD(b, a, odd)
	asm.VADDPD(odd, even, even)
	return even
}

// foldPairs adds neighbouring 128-bit lanes: those of a fill the lower half of
// the result, and those of b the upper.
func (t target) foldPairs(a, b vector) vector {
	even, odd := t.vector(), t.vector()
	if t.wide() {
		asm.VSHUFF64X2(operand.U8(0b10_00_10_00), b, a, even)
		asm.VSHUFF64X2(operand.U8(0b11_01_11_01), b, a, odd)
	} else {
		asm.VBLENDPD(operand.U8(0b1100), b, a, even)
		asm.VPERM2F128(operand.U8(0x21), b, a, odd)
	}
	asm.VADDPD(odd, even, even)
	return even
}
