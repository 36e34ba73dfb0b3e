package luals

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script/catalog"
)

// topicOverloads gives a function that takes a topic's name one form for each
// topic, from which the server works out the types of a handler's arguments.
func (w *writer) topicOverloads(function string) {
	for _, t := range w.Topics {
		name := catalog.Field{Name: "name", Type: strconv.Quote(t.Name)}
		params := t.Params
		if params == nil {
			params = []catalog.Field{{Name: "...", Type: "any"}}
		}
		switch question := t.Reducer != ""; {
		case function == "umg.on" && !question:
			w.listener(name, signature(params, ""))
		case function == "umg.answer" && question:
			w.listener(name, signature(params, answer(t)))
		case function == "umg.call" && !question && t.Name[0] != '@', function == "umg.ask" && question:
			w.overload(append([]catalog.Field{name}, params...), t.Answer)
		}
	}
}

// answer allows for the false of `return ent.armour and 0.5`.
func answer(t catalog.Topic) string {
	if t.Answer == "any" {
		return "..."
	}
	return t.Answer + "|false|nil"
}

func (w *writer) listener(name catalog.Field, handlerType string) {
	handler := catalog.Field{Name: "handler", Type: "(" + handlerType + ")"}
	w.overload([]catalog.Field{name, handler}, "umg.Handle")
	w.overload([]catalog.Field{name, {Name: "order", Type: "number|umg.HandlerOptions"}, handler}, "umg.Handle")
}

// components types each as if every entity had it: a loop over a group knows that
// they do, and the server cannot.
func (w *writer) components() {
	w.line("\n---@class umg.EntityFields")
	for _, c := range w.Components {
		w.shapeField(c.Shape, strings.TrimSuffix(c.Type, "?"))
	}
	// A partial class may leave out what it inherits, as a record with defaults may.
	w.line("\n---@class (partial) umg.Components: umg.EntityFields\n---@field init? fun(ent: umg.Entity, ...: any)")
	for _, c := range w.Components {
		for i, record := range c.Records() {
			// As a table it may stand for a point, say, as it does at run time.
			w.line("\n---@class %s._fields: table", record.Record)
			for _, field := range record.Fields {
				w.shapeField(field, field.Type)
			}
			if i == 0 {
				w.methods(record.Record+"._fields", c.Methods)
			}
			w.line("\n---@class (partial) %s: %[1]s._fields", record.Record)
		}
	}
}

func (w *writer) shapeField(s catalog.Shape, luaType string) {
	w.field(catalog.Field{Name: s.Name, Type: luaType, Doc: s.Doc + " " + s.Rule})
}

// names lets an editor complete the names of components and types.
func (w *writer) names() {
	w.line("\n---@alias umg.ComponentName string")
	for _, c := range w.Components {
		w.line("%s", annotation("---| "+strconv.Quote(c.Name), c.Doc))
	}
	w.line("\n---@alias umg.TypeName string")
	for _, t := range w.Types {
		w.line("%s", annotation("---| "+strconv.Quote(t.Name), t.Doc))
	}
	w.line("\n---@class umg.EntityTypes\n---@field [string] umg.EntityType")
	var fields []catalog.Field
	for _, t := range w.Types {
		_, short, _ := strings.Cut(t.Name, ":")
		fields = append(fields, catalog.Field{Name: short, Type: "umg.EntityType", Doc: t.Doc})
	}
	w.distinct(fields)
}

func (w *writer) settings(mods []*mod.Mod) {
	w.line("\n---@class umg.Settings")
	var fields []catalog.Field
	for _, m := range mods {
		for _, s := range m.Settings {
			if m.Named {
				fields = append(fields, catalog.Field{Name: s.Key, Type: settingType(s), Doc: s.Description})
			}
		}
	}
	w.distinct(fields)
}

func settingType(s mod.Setting) string {
	switch s.Default.(type) {
	case float64:
		return "number"
	case bool:
		return "boolean"
	}
	return "string"
}

// distinct writes the first field of each name.
func (w *writer) distinct(fields []catalog.Field) {
	for i, f := range fields {
		if !slices.ContainsFunc(fields[:i], func(earlier catalog.Field) bool { return earlier.Name == f.Name }) {
			w.field(f)
		}
	}
}
