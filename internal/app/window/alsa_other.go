//go:build !linux

package window

func quietenSoundDriver() {}
