package bind

import (
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// file is one of a mod's files that has started to run.
type file struct {
	result vm.Value
	done   bool
	// aliases are the names that it has been listed by in package.loaded.
	aliases []string
	code    *vm.Proto
}

func (rt *Runtime) transform(s *sandbox.Sandbox, chunkName string, chunk []ast.Stmt) []ast.Stmt {
	return rt.Mod(s.Name).lendConsole(chunkName, chunk)
}

// RunScripts runs the mod's files.
func (m *Mod) RunScripts() error {
	m.rt.Loading = m
	defer func() { m.rt.Loading = nil }()
	for _, path := range m.Scripts() {
		if err := m.RunFile(path); err != nil {
			return m.addVendoringCure(path, err)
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
	m.files[path] = &file{result: vm.Nil, code: chunk.Proto}
	var failure error
	task, err := m.Bus.Callback(bus.Options{Name: m.DisplayPath(path)}, func(any) (bus.Reply, error) {
		results, err := m.rt.VM.Load(m.Sandbox.Mod, chunk.Value(), []vm.Value{vm.String(m.ModuleName(path))}, nil)
		m.rt.settleOverdrafts(err)
		if err != nil {
			failure = m.rt.Problem(m.Name, err)
		}
		m.files[path].finish(m.packages.record(m.ModuleName(path), append(results, vm.Nil)[0]))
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
	m.warnOfEncoding(path, string(text))
	fn, err := m.Sandbox.Compile(string(text), m.DisplayPath(path))
	if err == nil {
		m.Sandbox.Withdraw(fn.Proto)
		m.chunks[path] = fn.Proto
		m.paths[fn.Proto] = path
	}
	return fn, err
}

// Chunk returns the code of one of the mod's Lua files without running it, or nil.
func (m *Mod) Chunk(path string) *vm.Proto {
	if _, tried := m.chunks[path]; !tried && m.FindFile(path) == path {
		m.chunks[path] = nil
		_, _ = m.compile(path) // a file that is broken has no code
	}
	return m.chunks[path]
}

// PathOf returns the file that a chunk was compiled from, or "" if it is from loadstring.
func (m *Mod) PathOf(chunk *vm.Proto) string { return m.paths[chunk] }

// Results visits what each file that has run returned, by path.
func (m *Mod) Results(visit func(path string, result vm.Value)) {
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		visit(path, m.files[path].result)
	}
}

// SetResult makes a file count as required.
func (m *Mod) SetResult(path string, result vm.Value) {
	m.files[path] = &file{result: result, done: true, code: m.Chunk(path)}
}

func (f *file) finish(result vm.Value) {
	f.result, f.done = result, true
	if result.IsNil() {
		f.result = vm.True
	}
}

// HasRun says whether one of the mod's files has been run or required.
func (m *Mod) HasRun(path string) bool { return m.files[path] != nil }
