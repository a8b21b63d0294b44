//go:build !amd64

package kernel

func supported() []version { return []version{plain} }

// The rest stands in for the assembly, which is never active here.

const absent = "kernel: no assembly for this processor"

func combineAVX2([]float64, []float64, []float64)                                   { panic(absent) }
func sigmoidAVX2([]float64, []float64, []float64)                                   { panic(absent) }
func slopesAVX2([]float64, []float64, []float64, float64)                           { panic(absent) }
func addOuterAVX2([]float64, []float64, []float64)                                  { panic(absent) }
func dotAVX2([]float64, []float64) float64                                          { panic(absent) }
func dotsAVX2([]float64, []float64, []float64)                                      { panic(absent) }
func addSquaresAVX2([]float64, int, []float64)                                      { panic(absent) }
func gramAVX2([]float64, int, []float64, int)                                       { panic(absent) }
func choleskyAVX2([]float64, int, int) bool                                         { panic(absent) }
func extendAVX2([]uint64, []float64, []float64, float64, float64, float64, float64) { panic(absent) }
func separationsAVX2([]float64, []float64, []float64, []int)                        { panic(absent) }

func combineAVX512([]float64, []float64, []float64)                                   { panic(absent) }
func sigmoidAVX512([]float64, []float64, []float64)                                   { panic(absent) }
func slopesAVX512([]float64, []float64, []float64, float64)                           { panic(absent) }
func addOuterAVX512([]float64, []float64, []float64)                                  { panic(absent) }
func dotAVX512([]float64, []float64) float64                                          { panic(absent) }
func dotsAVX512([]float64, []float64, []float64)                                      { panic(absent) }
func addSquaresAVX512([]float64, int, []float64)                                      { panic(absent) }
func gramAVX512([]float64, int, []float64, int)                                       { panic(absent) }
func choleskyAVX512([]float64, int, int) bool                                         { panic(absent) }
func extendAVX512([]uint64, []float64, []float64, float64, float64, float64, float64) { panic(absent) }
func separationsAVX512([]float64, []float64, []float64, []int)                        { panic(absent) }
