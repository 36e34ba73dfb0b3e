package api

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// Transform sees a chunk's syntax before it is compiled, and returns what to compile.
type Transform func(m *Mod, chunkName string, chunk []ast.Stmt) []ast.Stmt

// file is one of a mod's files that has started to run.
type file struct {
	result lua.LValue
	done   bool
}

func (rt *Runtime) transform(s *vm.Sandbox, chunkName string, chunk []ast.Stmt) []ast.Stmt {
	for _, apply := range rt.Transforms {
		chunk = apply(rt.Mod(s.Name), chunkName, chunk)
	}
	return chunk
}

// Load binds the native modules that a mod switches on, then runs its files.
func (rt *Runtime) Load(source *mod.Mod, natives []*sim.Exports) error {
	m := rt.addMod(source)
	for _, exports := range natives {
		if err := m.bindNative(exports); err != nil {
			return m.NativeError(exports.Module, err.Error())
		}
	}
	rt.Loading = m
	defer func() { rt.Loading = nil }()
	for _, path := range m.Scripts() {
		if err := m.RunFile(path); err != nil {
			return err
		}
	}
	m.warnOfCallbacks()
	return nil
}

// RunFile runs one of the mod's files, unless it has been required already. It
// counts as an outermost handler, so a flush follows.
func (m *Mod) RunFile(path string) error {
	if m.files[path] != nil {
		return nil
	}
	chunk, err := m.compile(path)
	if err != nil {
		return m.rt.Problem(m.Name, err)
	}
	m.files[path] = &file{result: lua.LNil}
	var failure error
	task, err := m.Bus.Callback(bus.Options{Name: m.DisplayPath(path)}, func(any) (bus.Reply, error) {
		results, err := m.rt.VM.Load(m.Sandbox, chunk, []lua.LValue{lua.LString(mod.DottedPath(path))}, nil)
		if err != nil {
			failure = m.rt.Problem(m.Name, err)
		}
		m.files[path].finish(append(results, lua.LNil)[0])
		return nil, nil
	})
	if err != nil {
		return sim.AsProblem(m.Name, err)
	}
	defer task.Cancel()
	task.Run(nil)
	return failure
}

func (m *Mod) compile(path string) (*lua.LFunction, error) {
	text, err := m.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return m.Sandbox.Compile(text, m.DisplayPath(path))
}

func (f *file) finish(result lua.LValue) {
	if f.result, f.done = result, true; result == lua.LNil {
		f.result = lua.LTrue
	}
}

func require(c Call) int {
	m := c.Mod
	path, err := m.Require(c.String(1))
	if standard := m.Sandbox.Module(c.String(1)); err != nil && standard != lua.LNil {
		return c.Return(standard)
	}
	c.Check(err)
	if f := m.files[path]; f != nil {
		if !f.done {
			c.Fail("%q is still loading, so these files require each other: %s; move what they share to a file of its own",
				c.String(1), m.filesLoading())
		}
		return c.Return(f.result)
	}
	chunk, err := m.compile(path)
	if err != nil {
		vm.Rethrow(c.L, err)
	}
	f := &file{result: lua.LNil}
	m.files[path] = f
	defer func() {
		if !f.done { // it raised an error, and may be tried again
			delete(m.files, path)
		}
	}()
	c.Return(chunk, lua.LString(mod.DottedPath(path)))
	c.L.Call(1, 1)
	f.finish(c.L.Get(-1))
	return c.Return(f.result)
}

func (m *Mod) filesLoading() string {
	var paths []string
	for path, f := range m.files {
		if !f.done {
			paths = append(paths, m.DisplayPath(path))
		}
	}
	slices.Sort(paths)
	return strings.Join(paths, ", ")
}
