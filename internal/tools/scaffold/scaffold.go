// Package scaffold writes the files of a new mod.
package scaffold

import (
	"bytes"
	"embed"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/umg/umg/internal/files/atomicfile"
)

//go:embed templates
var templates embed.FS

// Plan says what mod to make.
type Plan struct {
	Name string
	// Game is the mod that an add-on is for, or "" to make a game.
	Game string
}

// Write makes the mod in dir, which must have no files yet.
func (p Plan) Write(dir string) error {
	files, err := p.files()
	if err != nil {
		return err
	}
	for name, data := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(file, data); err != nil {
			return err
		}
	}
	return nil
}

func (p Plan) files() (map[string][]byte, error) {
	root, files := "templates/game", map[string][]byte{}
	if p.Game != "" {
		var picture bytes.Buffer
		if err := png.Encode(&picture, ember()); err != nil {
			return nil, err
		}
		root = "templates/addon"
		files["assets/ember.png"] = picture.Bytes()
	}
	return files, fs.WalkDir(templates, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var text bytes.Buffer
		err = template.Must(template.ParseFS(templates, path)).Execute(&text, p)
		files[strings.TrimSuffix(strings.TrimPrefix(path, root+"/"), ".tmpl")] = text.Bytes()
		return err
	})
}

// ember is a glowing disc, white in the middle and red at the rim.
func ember() image.Image {
	const size = 16
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			heat := max(0, 1-math.Hypot(float64(2*x+1-size), float64(2*y+1-size))/size)
			picture.SetNRGBA(x, y, color.NRGBA{R: 255, G: uint8(60 + 195*heat), B: uint8(200 * heat * heat), A: uint8(255 * min(1, 3*heat))})
		}
	}
	return picture
}
