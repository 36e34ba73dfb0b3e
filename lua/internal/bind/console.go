package bind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
	"github.com/umg/umg/lua/internal/vm/source"
)

// Many libraries touch io as they load, if only to keep io.stdout for later. So a library's
// files get an io that prints, and has no files. In the mod's own code io stays nil,
// so that its use is an error with a cure.

const (
	writeCost = 1000
	// longestLine is how much may wait for its newline.
	longestLine = 1 << 16
)

// isLibrary says whether a chunk's name is that of a library file of this mod's.
func (m *Mod) isLibrary(chunkName string) bool {
	path, own := strings.CutPrefix(chunkName, m.Name+"/")
	return own && m.IsLibrary(path)
}

// lendConsole starts a library's file with a local io, if it reads that global.
func (m *Mod) lendConsole(chunkName string, chunk []ast.Stmt) []ast.Stmt {
	if !m.isLibrary(chunkName) || !readsIO(chunk) {
		return chunk
	}
	declaration, _ := source.Parse(`local io = rawget(_G, "io") or require("io")`)
	return append(declaration, chunk...)
}

func readsIO(chunk []ast.Stmt) bool {
	var ignored *source.Error // compiling reports it
	defer source.Catch(&ignored)
	names := resolve.Resolve(resolve.Main(chunk))
	return names.Globals["io"] && !slices.Contains(names.Assigned, "io")
}

// consoleName lists the io in package.loaded from the start, so that a save can name its functions.
const consoleName = "umg.console"

// newConsole returns an io for this mod's libraries.
func (m *Mod) newConsole() vm.Value {
	io, stream := m.rt.VM.NewTable(0, 0), m.rt.VM.NewTable(0, 0)
	add := func(t *vm.Table, name string, body func(Call) int) {
		t.SetString(name, m.rt.NewFunction(m, Func{Name: "io." + name, SelfChecked: true, Go: body}))
	}
	giveStream := func(c Call) int { return c.Return(stream.Value()) }
	for _, name := range []string{"close", "flush", "setvbuf"} {
		add(stream, name, giveStream)
	}
	add(stream, "write", func(c Call) int { return m.write(c, 2, stream) })
	add(io, "write", func(c Call) int { return m.write(c, 1, stream) })
	add(io, "flush", giveStream)
	add(io, "output", giveStream)
	add(io, "open", func(c Call) int { return c.Return(vm.Nil, vm.String(noFiles)) })
	add(io, "read", func(c Call) int { return c.Return(vm.Nil) })
	add(io, "type", func(c Call) int {
		if c.Arg(1).Table() == stream {
			return c.Return(vm.String("file"))
		}
		return c.Return(vm.Nil)
	})
	add(io, "lines", func(c Call) int {
		c.Fail(noFiles)
		return 0
	})
	io.SetString("stdout", stream.Value())
	io.SetString("stderr", stream.Value())
	return io.Value()
}

// write prints the arguments from first on, a whole line at a time.
func (m *Mod) write(c Call, first int, stream *vm.Table) int {
	text := c.NewBuilder()
	text.Add(m.packages.unwritten)
	for i, v := range c.From(first) {
		if !v.IsText() {
			c.Mistyped(first+i, "string")
		}
		text.AddText(v)
	}
	rest := text.Value().Text()
	c.Charge(len(rest) + writeCost*strings.Count(rest, "\n"))
	for strings.Contains(rest, "\n") || len(rest) > longestLine {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		fmt.Fprintln(m.rt.Options.Stdout, hint.Printable(line))
	}
	m.packages.unwritten = strings.Clone(rest)
	return c.Return(stream.Value())
}
