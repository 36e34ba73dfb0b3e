//go:build !linux

package ecs

func adviseHugePages([]byte) {}
