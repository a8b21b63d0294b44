// Command generate writes the kernel package's assembly for one vector width.
// It is a module of its own to keep avo out of the program's dependencies.
//
// Operands are in Go's order, destination last. Offsets and lengths held in
// registers count bytes.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	floatBytes = 8
	tile       = 4 // side of a register block, and the floats in a YMM register
	tileBytes  = tile * floatBytes
)

type vector = reg.VecVirtual

// target is an instruction set.
type target struct {
	suffix string
	bytes  int // in a vector
	vector func() vector
}

var (
	avx2   = target{"AVX2", 32, asm.YMM}
	avx512 = target{"AVX512", 64, asm.ZMM}
)

func main() {
	bits := flag.Int("bits", 0, "vector width: 256 or 512")
	flag.Parse()
	t, ok := map[int]target{256: avx2, 512: avx512}[*bits]
	if !ok {
		log.Fatal("-bits must be 256 or 512")
	}
	t.combine()
	t.sigmoid()
	t.slopes()
	t.addOuter()
	t.dot()
	t.dots()
	t.addSquares()
	t.gram()
	t.cholesky()
	t.distances()
	t.separations()
	asm.Generate()
}

func (t target) wide() bool { return t.bytes == avx512.bytes }

func (t target) function(name, signature string) {
	asm.TEXT(name+t.suffix, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

// nth addresses the i-th vector from m.
func (t target) nth(m operand.Mem, i int) operand.Mem { return m.Offset(i * t.bytes) }

func (t target) load(m operand.Mem) vector {
	v := t.vector()
	asm.VMOVUPD(m, v)
	return v
}

func (t target) broadcast(m operand.Op) vector {
	v := t.vector()
	asm.VBROADCASTSD(m, v)
	return v
}

func (t target) zero() vector {
	v := t.vector()
	asm.VXORPD(v, v, v)
	return v
}

// sweep advances offset to end, calling body for as many vectors at a time as
// still fit, trying the group sizes in order.
func (t target) sweep(offset, end reg.Register, groups []int, body func(vectors int)) {
	for _, vectors := range groups {
		again, done := label("sweep"), label("swept")
		next := asm.GP64()
		asm.Label(again)
		asm.LEAQ(t.nth(at(offset), vectors), next)
		asm.CMPQ(next, end)
		asm.JGT(operand.LabelRef(done))
		body(vectors)
		asm.ADDQ(operand.U32(vectors*t.bytes), offset)
		asm.JMP(operand.LabelRef(again))
		asm.Label(done)
	}
}

// while repeats body, which must advance position, as long as position < end.
func while(position, end reg.Register, body func()) {
	again, done := label("loop"), label("done")
	asm.CMPQ(position, end)
	asm.JGE(operand.LabelRef(done))
	asm.Label(again)
	body()
	asm.CMPQ(position, end)
	asm.JLT(operand.LabelRef(again))
	asm.Label(done)
}

var labels int

func label(stem string) string {
	labels++
	return fmt.Sprint(stem, labels)
}

// spacing is the distance between columns or rows, with its triple, so that
// four of them can be addressed from one pointer.
type spacing struct{ one, three reg.Register }

func newSpacing(one reg.Register) spacing {
	return spacing{one, address(indexed(one, one, 2))}
}

// nth addresses the i-th column or row from base, for i from 0 to 4.
func (s spacing) nth(base reg.Register, i int) operand.Mem {
	switch i {
	case 0:
		return at(base)
	case 3:
		return indexed(base, s.three, 1)
	default:
		return indexed(base, s.one, uint8(i))
	}
}

func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

func indexed(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

func address(m operand.Mem) reg.Register {
	r := asm.GP64()
	asm.LEAQ(m, r)
	return r
}

func clone(from reg.Register) reg.Register {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func counter() reg.Register {
	r := asm.GP64()
	asm.XORL(r.As32(), r.As32())
	return r
}

func pointer(slice string) reg.Register { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }

func length(slice string) reg.Register {
	return inBytes(asm.Load(asm.Param(slice).Len(), asm.GP64()))
}

func size(integer string) reg.Register { return inBytes(asm.Load(asm.Param(integer), asm.GP64())) }

func inBytes(floats reg.Register) reg.Register {
	asm.SHLQ(operand.U8(3), floats)
	return floats
}

var constants = map[float64]operand.Mem{}

// constant addresses a vector of the greatest width that has a value in every lane.
func constant(value float64) operand.Mem {
	if _, ok := constants[value]; !ok {
		constants[value] = asm.GLOBL(fmt.Sprint("constant", len(constants)), asm.RODATA|asm.NOPTR)
		for at := 0; at < avx512.bytes; at += floatBytes {
			asm.DATA(at, operand.U64(math.Float64bits(value)))
		}
	}
	return constants[value]
}

// each collects count vectors.
func each(count int, build func(i int) vector) []vector {
	vectors := make([]vector, count)
	for i := range vectors {
		vectors[i] = build(i)
	}
	return vectors
}

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}
