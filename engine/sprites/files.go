package sprites

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/sprites/internal/aseprite"
)

// sheetFiles is the Aseprite files and exports of a game's mods.
type sheetFiles struct {
	find func(name string) (native.File, error)
	// byName has what each name that found a file gave, and byPath what each file did.
	byName, byPath map[string]*sheetFile
}

type sheetFile struct {
	sheet *sheet
	err   error
}

func (s *sprites) declareFiles() {
	s.files.byName, s.files.byPath = map[string]*sheetFile{}, map[string]*sheetFile{}
	s.files.find = s.host.Assets(native.AssetKind{Noun: "sprite sheet", Formats: ".aseprite or exported .json", Is: isSheet, Check: func(file native.File) error {
		_, err := s.readFile(file)
		return blame(file, err)
	}})
}

func isExport(file native.File) bool { return strings.EqualFold(path.Ext(file.Path), ".json") }

func isSheet(file native.File) bool {
	if isExport(file) {
		data, _ := fs.ReadFile(file.Root, file.Path) // what cannot be read is no sheet
		return aseprite.IsExport(data)
	}
	extension := strings.ToLower(path.Ext(file.Path))
	return extension == ".aseprite" || extension == ".ase"
}

// fileNamed reads a file once. Its error is for a name that finds none.
func (s *sprites) fileNamed(name string) (*sheetFile, error) {
	if f := s.files.byName[name]; f != nil {
		return f, nil
	}
	file, err := s.files.locate(name)
	if err != nil {
		return nil, err
	}
	key := file.Mod + "/" + file.Path
	f := s.files.byPath[key]
	if f == nil {
		f = &sheetFile{}
		f.sheet, f.err = s.readFile(file)
		if f.err == nil {
			f.err = s.admit(f.sheet, nil)
		}
		f.err = blame(file, f.err)
		s.files.byPath[key] = f
	}
	if len(s.files.byName) < maxSheets { // a name has endless spellings
		s.files.byName[name] = f
	}
	return f, nil
}

// locate settles a tie between a file and the export that lies beside it in favour of the file.
func (f *sheetFiles) locate(name string) (native.File, error) {
	file, err := f.find(name)
	if err == nil {
		return file, nil
	}
	for _, extension := range []string{".aseprite", ".ase"} {
		if source, missing := f.find(name + extension); missing == nil {
			return source, nil
		}
	}
	return file, err
}

// blame names the file in err, if there is one.
func blame(file native.File, err error) error {
	if at, ok := errors.AsType[*aseprite.LineError](err); ok {
		return fmt.Errorf("%s/%s:%d: %w", file.Mod, file.Path, at.Line, err)
	} else if err != nil {
		return fmt.Errorf("%s/%s: %w", file.Mod, file.Path, err)
	}
	return nil
}

func (s *sprites) readFile(file native.File) (*sheet, error) {
	data, err := fs.ReadFile(file.Root, file.Path)
	if err != nil {
		return nil, err
	}
	var read *aseprite.Sheet
	if isExport(file) {
		read, err = s.readExport(file, data)
	} else {
		read, err = aseprite.Read(data)
	}
	if err != nil {
		return nil, err
	}
	return sheetFrom(path.Base(withoutExtension(file.Path)), read), nil
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (s *sprites) readExport(file native.File, data []byte) (*aseprite.Sheet, error) {
	export, err := aseprite.ParseExport(data)
	if err != nil {
		return nil, err
	}
	// Older versions name the image by its whole path on the artist's machine, and people rename the pair.
	written := strings.ReplaceAll(export.Meta.Image, `\`, "/")
	folder, twin := path.Dir(file.Path), withoutExtension(file.Path)+".png"
	for _, candidate := range []string{path.Join(folder, written), path.Join(folder, path.Base(written)), twin} {
		if info, err := fs.Stat(file.Root, candidate); err != nil || info.IsDir() {
			continue
		}
		source, err := s.host.ImageFile(native.File{Mod: file.Mod, Root: file.Root, Path: candidate})
		if err != nil {
			return nil, err
		}
		return export.Cut(source)
	}
	return nil, fmt.Errorf("its image is missing; put %.200q beside it", path.Base(cmp.Or(written, twin)))
}

func sheetFrom(name string, read *aseprite.Sheet) *sheet {
	pictures, ticks := make([]native.Picture, len(read.Frames)), make([]float64, len(read.Frames))
	for i, f := range read.Frames {
		frame := image.Rectangle{Max: f.Canvas}.Sub(f.Offset)
		pictures[i] = native.Picture{Image: f.Image, Frame: frame, Pivot: middle(frame)}
		if f.Pivot != nil {
			pivot := f.Pivot.Sub(f.Offset)
			pictures[i].Pivot = native.Point{X: float64(pivot.X), Y: float64(pivot.Y)}
		}
		ticks[i] = float64(f.Milliseconds*native.TickRate) / 1000
	}
	sheet := newSheet(name, pictures, ticks)
	for _, t := range slices.Backward(read.Tags) { // so that of two with one name, the first is kept
		run := tag{from: t.From, to: t.To, pingPong: t.PingPong, passes: t.Passes}
		if t.Reverse {
			run.from, run.to = t.To, t.From
		}
		sheet.tags[tagKey(t.Name)] = newClip(run, ticks)
	}
	return sheet
}
