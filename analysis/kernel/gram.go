package kernel

func dotGo(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	for len(a) >= 4 && len(b) >= 4 {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
		a, b = a[4:], b[4:]
	}
	return (s0 + s1) + (s2 + s3)
}

func gramGo(dst []float64, stride int, cols []float64, n int) {
	count := len(cols) / n
	for i := 0; i < count; i += 2 {
		for j := i; j < count; j += 2 {
			addProducts(dst[i*stride+j:], stride, cols[i*n:], cols[j*n:], n)
		}
	}
}

// addProducts adds the products of two columns of a with two of b to a 2×2
// corner of dst. A larger corner would not fit amd64's registers.
func addProducts(dst []float64, stride int, a, b []float64, n int) {
	a0, a1, b0, b1 := a[:n], a[n:][:n], b[:n], b[n:][:n]
	var s00, s01, s10, s11 float64
	for t, u := range a0 {
		l, x, y := a1[t], b0[t], b1[t]
		s00 += u * x
		s01 += u * y
		s10 += l * x
		s11 += l * y
	}
	dst[0] += s00
	dst[1] += s01
	dst[stride] += s10
	dst[stride+1] += s11
}
