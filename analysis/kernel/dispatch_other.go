//go:build !amd64

package kernel

func supported() []version { return []version{plain} }

func (version) combine(dst, x, w []float64) { combineGo(dst, x, w) }

func (version) sigmoid(dst, x, w []float64) { sigmoidGo(dst, x, w) }

func (version) slopes(dst, x, h []float64, scale float64) { slopesGo(dst, x, h, scale) }

func (version) addOuter(dst, x, w []float64) { addOuterGo(dst, x, w) }

func (version) dot(a, b []float64) float64 { return dotGo(a, b) }

func (version) dots(dst, cols, w []float64) { dotsGo(dst, cols, w) }

func (version) addSquares(dst []float64, stride int, rows []float64) { addSquaresGo(dst, stride, rows) }

func (version) gram(dst []float64, stride int, cols []float64, n int) {
	gramGo(dst, stride, cols, n)
}

func (version) cholesky(a []float64, stride, p int) bool { return choleskyGo(a, stride, p) }

func (version) extend(r *Ruler, bins []uint64, sums, x []float64, centre float64) {
	extendGo(r, bins, sums, x, centre)
}

func (version) separations(dst, a, b []float64, offsets []int) { separationsGo(dst, a, b, offsets) }
