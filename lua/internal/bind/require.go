package bind

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/lua/internal/vm"
)

// searchCost is billed for each place that a module is looked for.
const searchCost = 300

func require(c Call) int {
	m, name := c.Mod, c.String(1)
	if result := m.packages.loaded.GetString(name); result.Truthy() {
		return c.Return(result)
	}
	return c.Suspendable(func(vm.Call) int { return c.Return(m.search(c, name)) })
}

// search asks each of package.loaders for a module, and loads the first that is found.
func (m *Mod) search(c Call, name string) vm.Value {
	loaders := m.packages.table.GetString("loaders").Table()
	if loaders == nil {
		c.Fail("'package.loaders' must be a table")
	}
	reasons := c.NewBuilder()
	for i := 1; !loaders.GetInt(i).IsNil(); i++ {
		c.Charge(searchCost)
		searcher := loaders.GetInt(i)
		if searcher.Equals(m.packages.fileSearcher) { // with no loader in between, files can nest twice as deep
			file, err := m.FindModule(name)
			if err == nil {
				return m.loadFile(c.Call, name, file)
			}
			reasons.Add(strings.TrimPrefix(err.Error(), mod.NotFound(name)))
			continue
		}
		found := c.Apply(searcher, vm.String(name))
		if found.Function() != nil {
			return m.packages.record(name, c.Apply(found, vm.String(name)))
		}
		reasons.Add(found.Text())
	}
	if load := m.rt.Preloads[name]; load != nil {
		return m.packages.record(name, load(m))
	}
	if library := m.packages.loaded.GetString(offeredPrefix + name); library.Truthy() {
		return m.packages.record(name, library)
	}
	if caller, _ := c.Where(); name == "io" && m.isLibrary(caller) {
		return m.packages.loaded.GetString(consoleName)
	}
	c.Fail("%s%s", mod.NotFound(name), reasons.Value().Text())
	return vm.Nil
}

// FindModule returns the file that require would load: by package.path, or else from the mod's root.
func (m *Mod) FindModule(name string) (string, error) {
	if templates := m.packages.table.GetString("path").Text(); templates != defaultPath {
		if file, _ := m.searchPath(strings.ReplaceAll(name, ".", "/"), templates); file != "" {
			return file, nil
		}
	}
	file, err := m.Require(name)
	if err == nil {
		return file, nil
	}
	// At api 1, lib/x/init.lua may count on being named "lib.x.init", and so ask for "lib.y"
	// when it means lib/x/y.lua.
	if caller, _ := m.rt.VM.Where(); strings.EqualFold(path.Base(caller), "init.lua") {
		folder := path.Dir(strings.TrimPrefix(caller, m.Name+"/"))
		outer, _ := path.Split(folder)
		if rest, ok := strings.CutPrefix(strings.ReplaceAll(name, ".", "/"), outer); ok && m.ModuleFile(folder+"/"+rest) != "" {
			return m.ModuleFile(folder + "/" + rest), nil
		}
	}
	return "", err
}

// Provides says whether require would find a module without a file, or might by a loader of the mod's.
func (m *Mod) Provides(name string) bool {
	p := &m.packages
	preload, loaders := p.table.GetString("preload").Table(), p.table.GetString("loaders").Table()
	return m.rt.Preloads[name] != nil || p.loaded.GetString(name).Truthy() || p.loaded.GetString(offeredPrefix+name).Truthy() ||
		preload != nil && !preload.GetString(name).IsNil() ||
		loaders != nil && slices.ContainsFunc(loaders.Items(), func(v vm.Value) bool { return v.Function() == nil || !v.Function().IsNative() })
}

// loadFile runs a file as a module. It runs once however its name is spelt, until the
// mod takes it out of package.loaded.
func (m *Mod) loadFile(c vm.Call, name, path string) vm.Value {
	p, own := &m.packages, m.ModuleName(path)
	earlier, result := m.files[path], p.loaded.GetString(own)
	switch {
	case earlier == nil:
	case result.Truthy() && !slices.Contains(earlier.aliases, name):
		earlier.aliases = append(earlier.aliases, name)
		return p.record(name, result)
	case !earlier.done:
		m.rt.Raise("require: %q is still loading, so these files require each other: %s; move what they share to a file of its own",
			name, m.filesLoading())
	case result.Equals(vm.False) && !earlier.result.Truthy():
		return result
	}
	f := &file{result: vm.Nil, aliases: []string{name}, code: m.codeOf(path)}
	if earlier != nil {
		f.aliases = append(slices.DeleteFunc(earlier.aliases, func(alias string) bool { return alias == name }), name)
	}
	m.files[path] = f
	defer func() {
		if !f.done { // it raised an error, and may be tried again
			delete(m.files, path)
		}
	}()
	argument := m.argumentFor(name, path)
	p.loaded.SetString(own, vm.Nil)
	f.finish(p.record(argument, c.Apply(vm.NewClosure(f.code, m.Sandbox.Globals).Value(), vm.String(argument))))
	p.record(own, f.result)
	return p.record(name, f.result)
}

// codeOf compiles a file, unless it has run before. It raises any error.
func (m *Mod) codeOf(path string) *vm.Proto {
	if f := m.files[path]; f != nil && f.code != nil {
		return f.code
	}
	chunk, err := m.compile(path)
	if err != nil {
		m.rt.VM.Rethrow(err)
	}
	return chunk.Proto
}

// argumentFor returns a file's "...". That is the name that it was asked for by, but in
// dots and in the file's own letter case.
func (m *Mod) argumentFor(name, path string) string {
	dotted := strings.NewReplacer("/", ".", `\`, ".").Replace(strings.TrimPrefix(name, "./"))
	for _, spelling := range []string{m.ModuleName(path), mod.DottedPath(path)} {
		if strings.EqualFold(dotted, spelling) {
			return spelling
		}
	}
	if file, _ := m.searchPath(strings.ReplaceAll(name, ".", "/"), m.packages.table.GetString("path").Text()); file == path {
		return name
	}
	return m.ModuleName(path)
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

// searchPath returns the first of the mod's files that a template gives for a stem, or
// else lists those that it tried.
func (m *Mod) searchPath(stem, templates string) (file, tried string) {
	machine := m.rt.VM
	list := machine.NewBuilder()
	for template := range strings.SplitSeq(templates, ";") {
		machine.Charge(searchCost + len(template) + strings.Count(template, "?")*len(stem))
		if template == "" {
			continue
		}
		name := strings.ReplaceAll(template, "?", stem)
		// A library that finds its folder by debug.getinfo puts the mod's name first.
		for _, candidate := range []string{name, strings.TrimPrefix(name, m.Name+"/")} {
			if found := m.FindFile(candidate); found != "" {
				return found, ""
			}
		}
		list.Add(fmt.Sprintf("\n\tno file '%s'", name))
	}
	return "", list.Value().Text()
}
