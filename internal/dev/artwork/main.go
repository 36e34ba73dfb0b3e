// Command artwork writes the bundled games' images and sounds from the tables in
// this folder. Run it with go generate ./mods after changing them.
package main

import (
	"log"
	"os"
	"path/filepath"
)

// asset is anything that can become a file.
type asset interface{ encode() ([]byte, error) }

// assets are by path from the mods folder. Each game's file adds its own.
var assets = map[string]asset{}

func main() {
	for path, source := range assets {
		if err := write(path, source); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

func write(path string, source asset) error {
	data, err := source.encode()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
