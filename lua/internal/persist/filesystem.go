package persist

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// The limits on each mod's files.
const (
	maxFiles      = 4096
	maxFileBytes  = 16 << 20
	maxPathLength = 255
)

// filesystem is the Go side of what server.getSaveFilesystem returns.
type filesystem struct {
	mod   string
	files map[string]string
	bytes int
}

// filesystems are by mod, the absent ones too.
type filesystems map[string]*filesystem

func newFilesystems(saved []snapshot.File) filesystems {
	all := filesystems{}
	all.reset(saved)
	return all
}

// reset keeps each filesystem itself, as mods hold them.
func (all filesystems) reset(files []snapshot.File) {
	for _, f := range all {
		clear(f.files)
		f.bytes = 0
	}
	for _, file := range files {
		all.of(file.Mod).put(file.Path, file.Data)
	}
}

func (all filesystems) of(mod string) *filesystem {
	if all[mod] == nil {
		all[mod] = &filesystem{mod: mod, files: map[string]string{}}
	}
	return all[mod]
}

// Files implements script.Keeper.
func (k *Keeper) Files() (saved []snapshot.File) {
	for _, mod := range slices.Sorted(maps.Keys(k.files)) {
		files := k.files[mod].files
		for _, name := range slices.Sorted(maps.Keys(files)) {
			saved = append(saved, snapshot.File{Mod: mod, Path: name, Data: files[name]})
		}
	}
	return saved
}

func (f *filesystem) put(name, data string) {
	f.bytes += len(data) - len(f.files[name])
	f.files[name] = data
}

// Class implements bind.Object.
func (*filesystem) Class() *bind.Class { return filesystemClass }

var filesystemClass = &bind.Class{
	Name: "umg.SaveFilesystem", Noun: "a save filesystem", Doc: "Up to 4,096 files of 16 MB in all. Paths ignore letter case.",
	Methods: []bind.Func{
		{Name: "read", Params: "path: string", Returns: "string?", Doc: "A file's contents, or nil if there is none.", Go: func(c bind.Call) int {
			if data, ok := bind.Self[*filesystem](c).files[cleanPath(c)]; ok {
				return c.Return(vm.String(data))
			}
			return c.Return(vm.Nil)
		}},
		{Name: "exists", Params: "path: string", Returns: "boolean", Doc: "Whether there is such a file.", Go: func(c bind.Call) int {
			_, ok := bind.Self[*filesystem](c).files[cleanPath(c)]
			return c.Return(vm.Bool(ok))
		}},
		{Name: "write", Params: "path: string, data: string", Returns: "boolean", Writes: true, Doc: "Makes or replaces a file, and returns true.", Go: writeFile},
		{Name: "remove", Params: "path: string", Writes: true, Doc: "Removes a file, if there is one.", Go: func(c bind.Call) int {
			f, name := bind.Self[*filesystem](c), cleanPath(c)
			f.put(name, "")
			delete(f.files, name)
			return 0
		}},
	},
}

func writeFile(c bind.Call) int {
	f, name, data := bind.Self[*filesystem](c), cleanPath(c), c.String(3)
	if old, exists := f.files[name]; !exists && len(f.files) >= maxFiles || f.bytes-len(old)+len(data) > maxFileBytes {
		c.Fail("a mod may keep %d files of %d MB in all; remove some, or write less", maxFiles, maxFileBytes>>20)
	}
	f.put(name, data)
	return c.Return(vm.True)
}

// cleanPath gives every spelling of the path in argument 2 one form.
func cleanPath(c bind.Call) string {
	given := c.String(2)
	if given == "" || len(given) > maxPathLength {
		c.Fail("the path must have 1 to %d bytes, not %d", maxPathLength, len(given))
	}
	return path.Clean("/" + strings.ToLower(strings.ReplaceAll(given, `\`, "/")))[1:]
}
