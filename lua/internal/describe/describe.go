// Package describe reads a runtime's declarations into a catalog, from which the
// reference and the editor types are written. Start at describe.go.
package describe

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/testkit"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
	"github.com/umg/umg/lua/internal/world"
)

type describer struct {
	*world.Binding
	catalog catalog.Catalog
	sources map[string][]string // the lines of each file, by the name that errors use
}

// Catalog describes a game whose mods have loaded.
func Catalog(rt *world.Binding) *catalog.Catalog {
	d := &describer{Binding: rt, sources: map[string][]string{}}
	d.catalog.Standard = standardNames()
	for _, lib := range append(slices.Clone(rt.Libraries), testkit.Library()) {
		d.addSection(lib, false)
	}
	for _, lib := range rt.NativeLibraries {
		d.addSection(lib, true)
	}
	for _, topic := range rt.Bus.Topics() {
		d.addTopic(topic)
	}
	d.addComponents()
	d.addGoClasses()
	d.addTypes()
	d.addProjections()
	d.addExposed()
	for _, action := range rt.Stage.Input.Actions() {
		d.catalog.Actions = append(d.catalog.Actions, catalog.Action{Name: action.Name(), Controls: action.Controls()})
	}
	return &d.catalog
}

func standardNames() (names []string) {
	bare := vm.New(vm.Options{})
	defer bare.Close()
	globals := sandbox.NewSet(bare, sandbox.Options{}).Add("", nil).Globals
	for name, value := range globals.All() {
		names = append(names, name.String())
		if library := value.Table(); library != nil && library != globals {
			for member := range library.All() {
				names = append(names, name.String()+"."+member.String())
			}
		}
	}
	slices.Sort(names)
	return names
}

func (d *describer) addSection(lib bind.Library, native bool) {
	section := catalog.Section{Title: lib.Title, Doc: lib.Doc, Native: native, Funcs: funcs(lib.Funcs)}
	for _, value := range lib.Values {
		section.Values = append(section.Values, catalog.Field{Name: value.Name, Type: value.Type, Doc: value.Doc})
	}
	for _, c := range lib.Classes {
		section.Classes = append(section.Classes, class(c))
	}
	for _, more := range lib.Extensions {
		d.extend(more)
	}
	if section.Title != "" {
		d.catalog.Sections = append(d.catalog.Sections, section)
	}
}

// extend lists further methods with the class that they were added to.
func (d *describer) extend(more bind.Extension) {
	for _, section := range d.catalog.Sections {
		for i, c := range section.Classes {
			if c.Name == more.Class.Name {
				section.Classes[i].Methods = append(c.Methods, funcs(more.Methods)...)
			}
		}
	}
}

func funcs(declared []bind.Func) (all []catalog.Func) {
	for _, f := range declared {
		described := catalog.Func{Name: f.Name, Doc: f.Doc, Writes: f.Writes, Params: catalog.ParseParams(f.Params), Returns: catalog.ParseReturns(f.Returns)}
		for _, overload := range f.Overloads {
			described.Overloads = append(described.Overloads, catalog.ParseParams(overload))
		}
		all = append(all, described)
	}
	return all
}

func class(c *bind.Class) catalog.Class {
	described := catalog.Class{Name: c.Name, Doc: c.Doc, Plain: c.Plain, Multiplies: c.Multiply != "", Methods: funcs(c.Methods)}
	for _, field := range c.Fields {
		described.Fields = append(described.Fields, catalog.Field(field))
	}
	return described
}

var className = regexp.MustCompile(`\w+\.\w+`)

// addGoClasses gives each native module the structs that it lets Lua see. The
// structs that only carry an event's arguments are never named, and are left out.
func (d *describer) addGoClasses() {
	waiting := map[string]*bind.Class{}
	for _, c := range d.GoClasses {
		waiting[c.Name] = c
	}
	for i := range d.catalog.Sections {
		section := &d.catalog.Sections[i]
		if !section.Native {
			continue
		}
		for types := d.typesOf(section); len(types) > 0; types = types[1:] {
			for _, name := range className.FindAllString(types[0], -1) {
				if c := waiting[name]; c != nil {
					delete(waiting, name)
					section.Classes = append(section.Classes, class(c))
					types = append(types, typesIn(class(c).Fields, class(c).Methods)...)
				}
			}
		}
	}
}

func (d *describer) typesOf(native *catalog.Section) []string {
	types := typesIn(native.Values, native.Funcs)
	for _, topic := range d.catalog.Topics {
		if topic.Owner == native.Title {
			types = append(types, typesIn(topic.Params, nil)...)
		}
	}
	for _, component := range d.catalog.Components {
		if component.Owner == native.Title {
			types = append(types, typesIn(nil, component.Methods)...)
		}
	}
	return types
}

func typesIn(fields []catalog.Field, funcs []catalog.Func) []string {
	types := []string{catalog.FormatParams(fields)}
	for _, f := range funcs {
		types = append(append(types, catalog.FormatParams(f.Params)), f.Returns...)
	}
	return types
}

func (d *describer) addTopic(t *bus.Topic) {
	info := d.Info(t)
	topic := catalog.Topic{Name: t.Name(), Owner: t.Mod(), Doc: cmp.Or(t.Doc, d.commentAbove(info.Origin).text)}
	if info.Params != nil {
		topic.Params = []catalog.Field{}
	}
	for _, p := range info.Params {
		topic.Params = append(topic.Params, catalog.Field{Name: p.Name, Type: p.Type, Doc: p.Doc})
	}
	if t.Reducer() != nil {
		topic.Reducer, topic.Answer = t.Reducer().Name, answerType(t)
	}
	for _, handler := range t.Handlers() {
		if !slices.Contains(topic.Listeners, handler.Mod()) {
			topic.Listeners = append(topic.Listeners, handler.Mod())
		}
	}
	d.catalog.Topics = append(d.catalog.Topics, topic)
}

func answerType(t *bus.Topic) string {
	switch _, result := t.GoTypes(); {
	case t.Reducer().Numeric || result == reflect.TypeFor[float64]():
		return "number"
	case result == reflect.TypeFor[string]():
		return "string"
	}
	return "any"
}

func (d *describer) addExposed() {
	for _, name := range slices.Sorted(maps.Keys(d.Exposed)) {
		origin := d.Exposed[name]
		exposed := catalog.Exposed{Name: name, Owner: origin.Mod}
		exposed.Funcs = d.luaFuncs(name, d.Mod(origin.Mod).Sandbox.Globals.GetString(name), 0)
		slices.SortFunc(exposed.Funcs, func(a, b catalog.Func) int { return strings.Compare(a.Name, b.Name) })
		exposed.Classes = d.luaClasses(d.Mod(origin.Mod), exposed.Funcs)
		d.catalog.Exposed = append(d.catalog.Exposed, exposed)
	}
}
