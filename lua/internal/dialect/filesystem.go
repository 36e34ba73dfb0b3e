package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// folder is the Go side of what umg.getModFilesystem returns.
type folder struct{ mod, path string }

var filesystemLibrary = bind.Library{
	Title:   "Dialect: files",
	Classes: []*bind.Class{folderClass},
	Funcs: []bind.Func{
		{Name: "umg.getModFilesystem", Returns: "umg.ModFilesystem", Doc: "The files that `umg.readFile` reads, as an object that can be handed to another mod.",
			Go: func(c bind.Call) int { return c.Return(c.NewObject(&folder{c.Mod.Name, "."})) }},
	},
}

var folderClass = &bind.Class{
	Name: "umg.ModFilesystem", Noun: "a mod's filesystem", Doc: "A folder of a mod, which is read-only. No path leads out of it.",
	Methods: []bind.Func{
		{Name: "read", Params: "path: string", Returns: "string?, string?", Doc: "A file's contents, or nil and a message.", Go: func(c bind.Call) int {
			m, name := locate(c)
			return c.ReturnFile(m, name, false)
		}},
		{Name: "exists", Params: "path: string", Returns: "boolean", Doc: "Whether there is such a file or folder.", Go: func(c bind.Call) int {
			return c.Return(vm.Bool(kindAt(c) != ""))
		}},
		{Name: "getInfo", Params: "path: string, kind: string?", Returns: "{ type: string, size: integer? }?", Go: fileInfo,
			Doc: "As in LÖVE, with a `type` of `\"file\"` or `\"directory\"`. It is nil if the path is missing, or is not of the given kind."},
		{Name: "getDirectoryItems", Params: "path: string?", Returns: "string[]", Go: directoryItems, Doc: "The names of a folder's files and folders, sorted."},
		{Name: "foreachFile", Params: "path: string, visit: function", Go: forEachFile,
			Doc: "Calls `visit(folder, name, extension)` for each file under a folder. For `sfx/boom.wav` those are `\"sfx\"`, `\"boom\"` and `\".wav\"`."},
		{Name: "cloneWithSubpath", Params: "path: string", Returns: "umg.ModFilesystem", Doc: "The same for a folder within this one.", Go: func(c bind.Call) int {
			m, name := locate(c)
			return c.Return(c.NewObject(&folder{m.Name, name}))
		}},
	},
}

// Class implements bind.Object.
func (*folder) Class() *bind.Class { return folderClass }

// Saved implements persist.Custom.
func (f *folder) Saved() []any { return []any{f.mod, f.path} }

// Restore implements persist.Custom.
func (f *folder) Restore(saved []any) (ok bool) {
	if len(saved) != 2 {
		return false
	}
	f.mod, _ = saved[0].(string)
	f.path, ok = saved[1].(string)
	return ok
}

// GrantsAccess implements persist.Grant.
func (*folder) GrantsAccess() {}

// maxPath is longer than any that a mod can hold.
const maxPath = 1 << 13

// within returns argument 2 as a clean path from the object's folder. Callers join
// names to an empty folder with a slash, so one at the start means nothing.
func within(c bind.Call) string {
	c.Charge(len(c.String(2)))
	name := path.Clean(strings.TrimLeft(strings.ReplaceAll(c.String(2), `\`, "/"), "/"))
	if name == ".." || strings.HasPrefix(name, "../") || len(bind.Self[*folder](c).path)+len(name) > maxPath {
		c.Fail("%.200q leads outside the folder; copy the file into the mod", c.String(2))
	}
	return name
}

// locate returns the object's mod, and argument 2 as a path from that mod's root.
func locate(c bind.Call) (*bind.Mod, string) {
	f := bind.Self[*folder](c)
	m := c.Runtime.Mod(f.mod)
	if m == nil {
		c.Fail("these are the files of mod %s, which is not in the game any more", f.mod)
	}
	return m, path.Join(f.path, within(c))
}

// kindAt returns LÖVE's word for what is at argument 2, or "".
func kindAt(c bind.Call) string {
	m, name := locate(c)
	c.Charge(bind.KeepCost)
	switch exists, isDir := m.FindData(name); {
	case !exists:
		return ""
	case isDir:
		return "directory"
	}
	return "file"
}

func fileInfo(c bind.Call) int {
	kind := kindAt(c)
	if kind == "" || !c.Arg(3).IsNil() && c.String(3) != kind {
		return c.Return(vm.Nil)
	}
	info := tableWith(c, "type", kind)
	if kind == "file" {
		data, _ := c.ReadFile(locate(c)) // one that cannot be read has no size
		info.Table().SetString("size", vm.Int(len(data)))
	}
	return c.Return(info)
}

func directoryItems(c bind.Call) int {
	names, err := c.ListFiles(locate(c))
	c.Check(err)
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, "/")
	}
	return c.Return(c.StringList(slices.Compact(names)))
}

func forEachFile(c bind.Call) int {
	names, err := c.ListFiles(locate(c))
	c.Check(err)
	top := within(c)
	for _, name := range names {
		parent, file := path.Split(path.Join(top, name))
		extension := path.Ext(file)
		c.Apply(c.Arg(3), vm.String(strings.TrimSuffix(parent, "/")), vm.String(strings.TrimSuffix(file, extension)), vm.String(extension))
	}
	return 0
}
