//go:build !amd64 || purego

package lanes

func accelerated(kernels [ops]Kernel) [ops]Kernel { return kernels }
