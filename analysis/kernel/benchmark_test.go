package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// measure times call in every supported version; flops is its useful arithmetic.
func measure(b *testing.B, shape string, flops int, call func()) {
	for _, v := range supported() {
		b.Run(fmt.Sprintf("%s/version=%s", shape, v), func(b *testing.B) {
			use(b, v)
			for b.Loop() {
				call()
			}
			b.ReportMetric(float64(flops)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}

func eachShape(columns []int, run func(shape string, n, count int, block []float64)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{24, 104, 400, 1024} {
		for _, count := range columns {
			run(fmt.Sprintf("n=%d/columns=%d", n, count), n, count, deviates(rng, n*count))
		}
	}
}

func BenchmarkCombine(b *testing.B) {
	eachShape([]int{6}, func(shape string, n, count int, x []float64) {
		dst := make([]float64, n)
		measure(b, shape, 2*n*count, func() { Combine(dst, x, x[:count]) })
	})
}

// BenchmarkSigmoid counts the logistic function as one operation.
func BenchmarkSigmoid(b *testing.B) {
	eachShape([]int{6}, func(shape string, n, count int, x []float64) {
		dst := make([]float64, n)
		measure(b, shape, 2*n*count+n, func() { Sigmoid(dst, x, x[:count]) })
	})
}

func BenchmarkSlopes(b *testing.B) {
	eachShape([]int{6}, func(shape string, n, count int, x []float64) {
		dst := make([]float64, n*count)
		measure(b, shape, n*(count+3), func() { Slopes(dst, x, x[:n], 0.5) })
	})
}

func BenchmarkDot(b *testing.B) {
	eachShape([]int{2}, func(shape string, n, _ int, x []float64) {
		measure(b, shape, 2*n, func() { Dot(x[:n], x[n:]) })
	})
}

func BenchmarkGram(b *testing.B) {
	eachShape([]int{8, 32, 100}, func(shape string, n, count int, cols []float64) {
		stride := roundUp(count, Lanes)
		dst := make([]float64, count*stride)
		measure(b, shape, n*count*(count+1), func() { Gram(dst, stride, cols, n) })
	})
}

func BenchmarkAddSquares(b *testing.B) {
	eachShape([]int{8, 32, 136}, func(shape string, n, count int, rows []float64) {
		dst := make([]float64, count*count)
		measure(b, shape, n*count*(count+1), func() { AddSquares(dst, count, rows) })
	})
}

// BenchmarkCholesky includes the copy that restores the matrix.
func BenchmarkCholesky(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, p := range []int{6, 13, 29, 100} {
		stride := roundUp(p+1, Lanes)
		a, u := make([]float64, stride*stride), make([]float64, roundUp(p, tile)*stride)
		Gram(a, stride, deviates(rng, stride*2*stride), 2*stride)
		measure(b, fmt.Sprint("p=", p), p*p*p/3+p*p, func() {
			copy(u, a)
			if !Cholesky(u, stride, p) {
				panic("not positive definite")
			}
		})
	}
}
