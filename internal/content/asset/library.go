// Package asset finds and decodes the images, sounds and fonts under each mod's
// assets folder.
//
// A name is a file's name or its path under assets/, with or without the
// extension and in any letter case. "mod:name" picks one mod's file; a bare name
// picks that of the last mod to load, which is how an add-on reskins a game.
//
// Start at library.go. index.go resolves names, each format has a file, and
// native.go serves the formats of native modules.
package asset

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/umg/umg/internal/content/fontfile"
	"github.com/umg/umg/internal/files/diskfile"
)

// Library is the assets of a set of mods. Files are decoded on first use.
type Library struct {
	images index[Image]
	sounds index[Sound]
	fonts  index[fontfile.Face]
	pixels int
	// others is the files that native modules may read, and kinds is what they make of them.
	others []file
	kinds  []*kind
	// imageFiles is the images that have been asked for by path, wherever in a mod they are.
	imageFiles map[string]*entry[Image]
	// made is the images that mods have drawn.
	made map[string]*Image
}

// NewLibrary returns a library with no assets.
func NewLibrary() *Library {
	sounds := newIndex("sound", "WAV, Ogg, MP3 or FLAC", decodeSound)
	sounds.yields = isNewerSound
	return &Library{
		images: newIndex("image", "PNG or JPEG", DecodeImage),
		sounds: sounds,
		fonts:  newIndex("font", "TTF or OTF", decodeFont),

		imageFiles: map[string]*entry[Image]{},
		made:       map[string]*Image{},
	}
}

// Add lists the assets of a mod, given its root, which must limit the size of a
// file as a filetree.Tree does. Call it in load order. It reads
// the header of each image, and refuses one that is broken or absurdly large.
func (l *Library) Add(mod string, root fs.FS) error {
	entries, err := fs.ReadDir(root, ".")
	for _, entry := range entries {
		if err == nil && entry.IsDir() && strings.EqualFold(entry.Name(), "assets") {
			err = l.addFolder(mod, root, entry.Name())
		}
	}
	return err
}

// Check makes the checks of [Library.Add] on a mod that is not being loaded.
func Check(mod string, root fs.FS) error { return NewLibrary().Add(mod, root) }

func (l *Library) addFolder(mod string, root fs.FS, folder string) error {
	return fs.WalkDir(root, folder, func(name string, entry fs.DirEntry, err error) error {
		f := file{mod: mod, root: root, path: name}
		switch {
		case err != nil:
			return f.blame(err)
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || entry.IsDir():
			return nil
		}
		switch strings.ToLower(path.Ext(name)) {
		case ".png", ".jpg", ".jpeg":
			l.images.add(f)
			return f.blame(l.admitImage(f))
		case ".wav", ".ogg":
			l.sounds.add(f)
		case ".mp3", ".flac", ".oga":
			l.sounds.add(f)
			l.others = append(l.others, f)
		case ".ttf", ".otf", ".ttc":
			l.fonts.add(f)
			l.others = append(l.others, f)
		default:
			l.others = append(l.others, f)
		}
		return nil
	})
}

// Image returns the image with this name. An unknown name gives a [*Missing].
func (l *Library) Image(name string) (*Image, error) {
	if len(l.made) > 0 && l.made[fold(name)] != nil {
		return l.made[fold(name)], nil
	}
	img, err := l.images.find(name)
	if missing, ok := errors.AsType[*Missing](err); ok {
		missing.cure = l.imageCure(name)
	}
	return img, err
}

func (l *Library) imageCure(name string) string {
	if f, ok := l.otherNamed(name, ".aseprite", ".ase"); ok {
		return fmt.Sprintf("%s/%s is a sprite sheet, so show it with the component sprite or with sprites.draw", f.mod, f.path)
	}
	if f, ok := l.otherNamed(name, ".gif", ".bmp", ".webp", ".svg", ".tga", ".tif", ".tiff", ".psd", ".xcf", ".kra"); ok {
		return fmt.Sprintf("umg cannot read %s/%s, so convert it to PNG", f.mod, f.path)
	}
	return ""
}

// Sound returns the sound with this name. An unknown name gives a [*Missing].
func (l *Library) Sound(name string) (*Sound, error) {
	sound, err := l.sounds.find(name)
	return sound, l.orUnsupported(err, ".opus", ".m4a", ".aac", ".wma", ".aif", ".aiff", ".mid", ".midi", ".mod", ".xm", ".it", ".s3m")
}

// orUnsupported tells of a file that would have been the missing one, but for its format.
func (l *Library) orUnsupported(err error, extensions ...string) error {
	missing, ok := errors.AsType[*Missing](err)
	if !ok {
		return err
	}
	if f, ok := l.otherNamed(missing.Name, extensions...); ok {
		return f.blame(fmt.Errorf("umg cannot read this format; convert it to %s", missing.Formats))
	}
	return err
}

// otherNamed finds a file that answers to a name and has one of the extensions.
func (l *Library) otherNamed(name string, extensions ...string) (file, bool) {
	named := func(spelling string) bool { return fold(spelling) == fold(name) }
	for _, f := range l.others {
		if slices.Contains(extensions, strings.ToLower(path.Ext(f.path))) && slices.ContainsFunc(f.spellings(), named) {
			return f, true
		}
	}
	return file{}, false
}

// Verify decodes every asset, and returns what is wrong with each broken one.
func (l *Library) Verify() []error {
	problems := slices.Concat(l.images.verify(), l.sounds.verify(), l.fonts.verify())
	for _, k := range l.kinds {
		problems = append(problems, k.verify()...)
	}
	return problems
}

// file is where an asset is kept.
type file struct {
	mod  string
	root fs.FS
	path string
}

// name returns the file's name without its folders and extension.
func (f file) name() string { return norm.NFC.String(withoutExtension(path.Base(f.path))) }

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// blame names the file in err, if there is one.
func (f file) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s/%s: %w", f.mod, f.path, diskfile.Cause(err))
}
