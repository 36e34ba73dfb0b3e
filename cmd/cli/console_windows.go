package cli

import (
	"os"
	"syscall"
)

// useParentConsole lets an exported game, which gets no console of its own, write to the terminal that started it.
func (a *app) useParentConsole() {
	const parentProcess = ^uintptr(0)
	// A stream that was redirected works already, and attaching would hide that.
	_, noStdout := os.Stdout.Stat()
	_, noStderr := os.Stderr.Stat()
	if attached, _, _ := syscall.NewLazyDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err == nil && noStdout != nil {
		a.stdout = console
	}
	if err == nil && noStderr != nil {
		a.stderr = console
	}
}
