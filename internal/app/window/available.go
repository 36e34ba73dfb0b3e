package window

import (
	"os"
	"runtime"
)

// Available says whether there seems to be a display. [Run] may still fail with
// [ErrNoWindow].
func Available() bool {
	switch runtime.GOOS {
	case "windows", "js":
		return true
	case "darwin":
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != ""
}
