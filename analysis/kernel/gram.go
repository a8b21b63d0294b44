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

func dotsGo(dst, cols, w []float64) {
	for i := range dst {
		dst[i] = dotGo(w, cols[i*len(w):])
	}
}

// addSquaresGo keeps a 2×4 corner of dst in registers.
func addSquaresGo(dst []float64, stride int, rows []float64) {
	for i := 0; i*stride < len(dst); i += 2 {
		for j := i / tile * tile; j < stride; j += tile {
			upper, lower := (*[tile]float64)(dst[i*stride+j:]), (*[tile]float64)(dst[(i+1)*stride+j:])
			u0, u1, u2, u3, l0, l1, l2, l3 := upper[0], upper[1], upper[2], upper[3], lower[0], lower[1], lower[2], lower[3]
			for at := 0; at < len(rows); at += stride {
				u, l, v := rows[at+i], rows[at+i+1], (*[tile]float64)(rows[at+j:at+j+tile])
				u0, u1, u2, u3 = u0+u*v[0], u1+u*v[1], u2+u*v[2], u3+u*v[3]
				l0, l1, l2, l3 = l0+l*v[0], l1+l*v[1], l2+l*v[2], l3+l*v[3]
			}
			*upper, *lower = [tile]float64{u0, u1, u2, u3}, [tile]float64{l0, l1, l2, l3}
		}
	}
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
