package asset

import (
	"sync"

	"github.com/umg/umg/engine/native"
)

// kind is the files that a native module reads for itself.
type kind struct {
	check func(native.File) error
	// files sorts through the library on first use, as that may mean reading them.
	files func() *index[struct{}]
}

func (f file) public() native.File { return native.File{Mod: f.mod, Root: f.root, Path: f.path} }

// AddKind is [native.Host.Assets].
func (l *Library) AddKind(declared native.AssetKind) (find func(name string) (native.File, error)) {
	k := &kind{check: declared.Check, files: sync.OnceValue(func() *index[struct{}] {
		files := newIndex[struct{}](declared.Noun, declared.Formats, nil)
		for _, f := range l.others {
			if declared.Is(f.public()) {
				files.add(f)
			}
		}
		return &files
	})}
	l.kinds = append(l.kinds, k)
	return func(name string) (native.File, error) {
		e, err := k.files().resolve(name)
		if err != nil {
			return native.File{}, err
		}
		return e.public(), nil
	}
}

func (k *kind) verify() (problems []error) {
	if k.check == nil {
		return nil
	}
	for _, e := range k.files().all {
		if err := k.check(e.public()); err != nil {
			problems = append(problems, err)
		}
	}
	return problems
}

// ImageFile returns the image in a file, which may be outside the assets folder.
func (l *Library) ImageFile(at native.File) (*Image, error) {
	key := fold(at.Mod + ":" + at.Path)
	if l.imageFiles[key] == nil {
		l.imageFiles[key] = l.imageEntry(file{mod: at.Mod, root: at.Root, path: at.Path}, key)
	}
	return l.images.load(l.imageFiles[key])
}

func (l *Library) imageEntry(f file, key string) *entry[Image] {
	for _, e := range l.images.byName[key] {
		if fold(e.path) == fold(f.path) {
			return e
		}
	}
	return &entry[Image]{file: f, err: f.blame(l.admitImage(f))}
}
