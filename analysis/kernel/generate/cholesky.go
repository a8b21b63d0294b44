package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// factorisation is the state of a Cholesky factorisation that finishes a panel
// of four rows at a time. The panel's diagonal block goes first; its chain of
// divisions then runs beside the multiplications for the rest of the panel.
//
// Lanes never mix and a row feeds only later rows, so scratch entries are
// computed like any other and never reach the result.
type factorisation struct {
	panel
	matrix   reg.Register
	order    reg.Register // offset of column p
	block    operand.Mem  // the diagonal block of U, on the stack
	inverses operand.Mem  // the reciprocals of its diagonal
}

const notDefinite = "notDefinite"

func (t target) cholesky() {
	t.function("cholesky", "func(a []float64, stride, p int) bool")
	f := factorisation{
		panel: panel{pointer("a"), counter(), newSpacing(size("stride"))}, matrix: pointer("a"), order: size("p"),
		block: asm.AllocLocal(tile * tileBytes), inverses: asm.AllocLocal(tileBytes),
	}
	end := address(t.nth(at(f.order), 1))
	asm.ANDQ(operand.I8(-t.bytes), end)

	while(f.diagonal, f.order, func() {
		f.factorBlock(f.remainder(avx2, f.diagonal, 1))

		finished := label("finished")
		column := address(at(f.diagonal).Offset(tileBytes))
		asm.CMPQ(column, f.order)
		asm.JGT(operand.LabelRef(finished))
		// Rounding down may take in the diagonal block, which is stored last.
		asm.ANDQ(operand.I8(-t.bytes), column)
		t.sweep(column, end, t.panelGroups(), func(vectors int) {
			f.solve(t, column, f.remainder(t, column, vectors))
		})
		asm.Label(finished)

		corner := address(indexed(f.first, f.diagonal, 1))
		for i := range tile {
			asm.VMOVUPD(avx2.load(avx2.nth(f.block, i)), f.rows.nth(corner, i))
		}
		f.next()
	})
	report(1)
	asm.Label(notDefinite)
	report(0)
}

func report(ok operand.U8) {
	result := asm.GP8()
	asm.MOVB(ok, result)
	asm.Store(result, asm.ReturnIndex(0))
	leave()
}

// remainder returns A[i,j] − Σₖ U[k,i]·U[k,j] over the finished rows k.
func (f factorisation) remainder(t target, column reg.Register, vectors int) [tile][]vector {
	return f.products(t, column, vectors, f.matrix, f.first, asm.VFNMADD231PD)
}

// factorBlock factors the 4×4 diagonal block. It eliminates with the pivot's
// reciprocal, so that the next pivot does not wait for the square root.
func (f factorisation) factorBlock(block [tile][]vector) {
	one := avx2.load(constant(1))
	for i := range tile {
		row := block[i][0]
		pivot, reciprocal, scale := spread(row, i), asm.YMM(), asm.YMM()
		asm.VDIVPD(pivot, one, reciprocal)
		for j := i + 1; j < tile; j++ {
			factor := spread(row, j)
			asm.VMULPD(reciprocal, factor, factor)
			asm.VFNMADD231PD(factor, row, block[j][0])
		}
		f.checkPivot(pivot, i)
		asm.VSQRTPD(pivot, scale)
		asm.VMULPD(reciprocal, scale, scale)
		asm.VMULPD(scale, row, row)
		asm.VMOVSD(scale.AsX(), f.inverses.Offset(i*floatBytes))
		asm.VMOVUPD(row, avx2.nth(f.block, i))
	}
}

// checkPivot gives up unless the pivot of the panel's row i is positive, normal
// and finite, or the row is scratch. Such a number's sign and exponent bits,
// read as an integer, run from 1 to 2046.
func (f factorisation) checkPivot(pivot vector, i int) {
	scratch, bits := label("scratch"), asm.GP64()
	asm.CMPQ(address(at(f.diagonal).Offset(i*floatBytes)), f.order)
	asm.JGE(operand.LabelRef(scratch))
	asm.VMOVQ(pivot.AsX(), bits)
	asm.SHRQ(operand.U8(52), bits)
	asm.DECQ(bits)
	asm.CMPQ(bits, operand.U32(2046))
	asm.JCC(operand.LabelRef(notDefinite))
	asm.Label(scratch)
}

// spread copies one lane of a YMM register to all four.
func spread(v vector, lane int) vector {
	all := asm.YMM()
	asm.VPERMPD(operand.U8(lane*0b01_01_01_01), v, all)
	return all
}

// solve turns remainders into rows of U, by forward substitution with the
// diagonal block, and stores them from column on.
func (f factorisation) solve(t target, column reg.Register, remainders [tile][]vector) {
	corner := address(indexed(f.first, column, 1))
	for i, row := range remainders {
		inverse := t.broadcast(f.inverses.Offset(i * floatBytes))
		for j, value := range row {
			asm.VMULPD(inverse, value, value)
			asm.VMOVUPD(value, t.nth(f.rows.nth(corner, i), j))
		}
		for later := i + 1; later < tile; later++ {
			factor := t.broadcast(avx2.nth(f.block, i).Offset(later * floatBytes))
			for j, value := range row {
				asm.VFNMADD231PD(factor, value, remainders[later][j])
			}
		}
	}
}
