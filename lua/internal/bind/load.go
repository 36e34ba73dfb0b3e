package bind

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// Transform sees a chunk's syntax before it is compiled, and returns what to compile.
type Transform func(m *Mod, chunkName string, chunk []ast.Stmt) []ast.Stmt

// file is one of a mod's files that has started to run.
type file struct {
	result vm.Value
	done   bool
}

func (rt *Runtime) transform(s *sandbox.Sandbox, chunkName string, chunk []ast.Stmt) []ast.Stmt {
	for _, apply := range rt.Transforms {
		chunk = apply(rt.Mod(s.Name), chunkName, chunk)
	}
	return chunk
}

// RunScripts runs the mod's files.
func (m *Mod) RunScripts() error {
	m.rt.Loading = m
	defer func() { m.rt.Loading = nil }()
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
	m.files[path] = &file{result: vm.Nil}
	var failure error
	task, err := m.Bus.Callback(bus.Options{Name: m.DisplayPath(path)}, func(any) (bus.Reply, error) {
		results, err := m.rt.VM.Load(m.Sandbox.Mod, chunk.Value(), []vm.Value{vm.String(mod.DottedPath(path))}, nil)
		m.rt.settleOverdrafts(err)
		if err != nil {
			failure = m.rt.Problem(m.Name, err)
		}
		m.files[path].finish(append(results, vm.Nil)[0])
		return nil, nil
	})
	if err != nil {
		return sim.AsProblem(m.Name, err)
	}
	defer task.Cancel()
	task.Run(nil)
	return failure
}

func (m *Mod) compile(path string) (*vm.Function, error) {
	text, err := m.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return m.Sandbox.Compile(string(text), m.DisplayPath(path))
}

func (f *file) finish(result vm.Value) {
	f.result, f.done = result, true
	if result.IsNil() {
		f.result = vm.True
	}
}

func require(c Call) int {
	m := c.Mod
	path, err := m.Require(c.String(1))
	if standard := m.Sandbox.Module(c.String(1)); err != nil && !standard.IsNil() {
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
		c.Rethrow(err)
	}
	return c.Suspendable(func(c vm.Call) int {
		f := &file{result: vm.Nil}
		m.files[path] = f
		defer func() {
			if !f.done { // it raised an error, and may be tried again
				delete(m.files, path)
			}
		}()
		f.finish(c.Apply(chunk.Value(), vm.String(mod.DottedPath(path))))
		return c.Return(f.result)
	})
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
