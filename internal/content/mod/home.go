package mod

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Home returns the folder for the player's mods and saves: $UMG_HOME, or else
// "umg" in the system's usual place for a user's data. It may not exist yet.
func Home() (string, error) {
	if home := os.Getenv("UMG_HOME"); home != "" {
		return home, nil
	}
	data, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for your mods and saves (%w); set UMG_HOME to one", err)
	}
	return filepath.Join(data, "umg"), nil
}

// PlayerDir returns the player's mod folder, or "" if there is no Home.
func PlayerDir() string {
	home, err := Home()
	if err != nil {
		return ""
	}
	return filepath.Join(home, "mods")
}

func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return data, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
