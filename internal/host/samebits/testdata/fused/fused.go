// Package fused has one sum that arm64 fuses, and one that it may not.
package fused

// Fused rounds once on arm64.
func Fused(a, b, c float64) float64 { return a*b + c }

// Rounded rounds twice everywhere.
func Rounded(a, b, c float64) float64 { return float64(a*b) + c }
