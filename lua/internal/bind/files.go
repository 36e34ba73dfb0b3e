package bind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/files/jsonfile"
	"github.com/umg/umg/lua/internal/vm"
)

// What files are billed, in instructions. It is the same for a folder, a zip and a pack.
const (
	openCost     = 2000
	listedCost   = 50 // of each file under a folder
	bytesPerCost = 4
)

// FileLibrary is how a mod reads the files that it ships.
var FileLibrary = Library{
	Title: "Data files",
	Doc:   "Paths start at the calling mod's own folder, cannot leave it, and ignore letter case. A zip or a pack gives the same answers as a folder.",
	Classes: []*Class{
		{Name: "umg.ReadOptions", Noun: "a table of options", Plain: true, Doc: "Options for `umg.readFile`.", Fields: []Field{
			{Name: "text", Type: "boolean?", Doc: "Gives UTF-8 with `\\n` line endings and no byte-order mark, however an editor saved the file."},
		}},
		{Name: "umg.ListOptions", Noun: "a table of options", Plain: true, Doc: "Options for `umg.listFiles`.", Fields: []Field{
			{Name: "recursive", Type: "boolean?", Doc: "Includes the files of subfolders, as in `\"foes/bat.json\"`."},
		}},
	},
	Funcs: []Func{
		{Name: "umg.readFile", Params: "path: string, options: umg.ReadOptions?", Returns: "string?, string?",
			Doc: "Returns the bytes of one of this mod's files, or nil and a message.",
			Go: func(c Call) int {
				return c.ReturnFile(c.Mod, c.String(1), c.Option(2, "text").Truthy())
			}},
		{Name: "umg.listFiles", Params: "folder: string?, options: umg.ListOptions?", Returns: "string[], string?", Go: listFiles,
			Doc: "Returns the names of the files in one of this mod's folders, sorted. The list is empty if there is no such folder, " +
				"and comes with a message if the folder cannot be listed. The default is the mod's root."},
	},
}

// ReadFile is [mod.Mod.ReadData], billed.
func (c Call) ReadFile(m *Mod, path string) ([]byte, error) {
	c.Charge(openCost + len(path))
	data, err := m.ReadData(path)
	if err != nil {
		c.Charge(hintCost * m.FileCount())
	}
	c.Charge(len(data) / bytesPerCost)
	return data, err
}

// ReturnFile returns a file of a mod to Lua, or nil and a message.
func (c Call) ReturnFile(m *Mod, path string, asText bool) int {
	data, err := c.ReadFile(m, path)
	if err != nil {
		return c.Return(vm.Nil, vm.String(err.Error()))
	}
	contents := string(data)
	if asText {
		contents = jsonfile.Text(data)
	}
	if len(contents) > vm.MaxString {
		return c.Return(vm.Nil, vm.String(fmt.Sprintf("%s: it is larger than the limit of %d MB for a string; split it", m.DisplayPath(path), vm.MaxString>>20)))
	}
	return c.Return(vm.String(contents))
}

// ListFiles is [mod.Mod.ListData], billed.
func (c Call) ListFiles(m *Mod, folder string) ([]string, error) {
	c.Charge(openCost + len(folder))
	names, err := m.ListData(folder)
	c.Charge(listedCost * len(names))
	return names, err
}

func listFiles(c Call) int {
	names, err := c.ListFiles(c.Mod, c.String(1))
	if err != nil {
		return c.Return(c.StringList(nil), vm.String(err.Error()))
	}
	if !c.Option(2, "recursive").Truthy() {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "/") })
	}
	return c.Return(c.StringList(names))
}

// StringList makes a Lua list of strings.
func (rt *Runtime) StringList(texts []string) vm.Value {
	values := make([]vm.Value, len(texts))
	for i, text := range texts {
		values[i] = vm.String(text)
	}
	return rt.NewList(values...).Value()
}
