package launcher

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Reveal shows a folder in the system's file manager.
func Reveal(folder string) error {
	folder, err := filepath.Abs(folder) // so that it cannot pass for a flag
	if err != nil {
		return err
	}
	switch runtime.GOOS {
	case "windows":
		err = exec.Command("explorer", folder).Run()
		if _, exited := errors.AsType[*exec.ExitError](err); exited { // as it does even when all is well
			err = nil
		}
	case "darwin":
		err = exec.Command("open", "-a", "Finder", folder).Run() // a folder called x.app is not to be run
	default:
		err = exec.Command("xdg-open", folder).Run()
	}
	if err != nil {
		return fmt.Errorf("no file manager opened %s: %w", folder, err)
	}
	return nil
}
