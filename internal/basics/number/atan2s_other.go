//go:build !amd64 || purego

package number

func atan2Vector(_, _, _ []float64) (done int) { return 0 }
