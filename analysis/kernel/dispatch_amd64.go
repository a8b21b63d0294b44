package kernel

import "golang.org/x/sys/cpu"

// supported lists the versions this processor can run, fastest first.
// GODEBUG=cpu.avx512f=off rules out AVX-512, and cpu.avx2=off all assembly.
func supported() []version {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA:
		return []version{plain}
	case x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL:
		return []version{avx512, avx2, plain}
	default:
		return []version{avx2, plain}
	}
}
