// Package luals sets a mod's folder up for the Lua language server, so that an
// editor completes and checks the API, events and components.
//
// Start at workspace.go, which writes the files.
package luals

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script/catalog"
)

// open maps the classes that take any field to the class of their known fields.
// Each is written as a union with table: a field of [string] would also do, but
// then the server would no longer check ent.record.field.
var open = map[string]string{"umg.Entity": "umg.EntityFields", "umg.EntityType": "umg.EntityTypeFields"}

// narrowed gives exact types to the values and parameters that depend on the game.
var narrowed = map[string]string{
	"umg.settings":                    "umg.Settings",
	"server.entities":                 "umg.EntityTypes",
	"entities":                        "umg.EntityTypes",
	"umg.spawn type":                  "umg.TypeName|umg.EntityType|umg.Components",
	"umg.spawn components":            "umg.Components?",
	"umg.defineEntityType definition": "umg.Components",
	"umg.group ...":                   "umg.ComponentName",
}

// behaviour is what a class can do besides its fields and methods.
var behaviour = map[string]string{
	"umg.Group":      "---@field [integer] umg.Entity\n---@overload fun(): umg.Entity",
	"umg.EntityType": "---@overload fun(...: any): umg.Entity",
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

type writer struct {
	strings.Builder
	*catalog.Catalog
	tables map[string]bool // the global tables that are defined so far
}

// definitions returns the text of the definition file. Settings are those of the named mods.
func definitions(c *catalog.Catalog, mods []*mod.Mod) string {
	w := &writer{Catalog: c, tables: map[string]bool{}}
	w.line("---@meta _\n-- Written by `umg types`. Run that again after you define an event or a component.")
	for _, name := range c.Standard {
		w.tables[name] = true
	}
	for _, section := range c.Sections {
		w.section(section)
	}
	w.components()
	w.names()
	w.settings(mods)
	return w.String()
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// begin starts a definition with its description.
func (w *writer) begin(doc string) {
	w.line("")
	if doc != "" {
		w.line("---%s", oneLine(doc))
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (w *writer) section(s catalog.Section) {
	if s.Native {
		w.parents(s.Title + ".")
	}
	for _, class := range s.Classes {
		w.class(class)
	}
	for _, value := range s.Values {
		w.parents(value.Name)
		w.begin(value.Doc)
		w.line("---@type %s\n%s = nil", narrow(value.Name, value.Type), value.Name)
	}
	for _, f := range s.Funcs {
		if f.Name != "require" { // the server follows its own to the file
			w.parents(f.Name)
			w.function(f, "")
		}
	}
}

func narrow(name, declared string) string {
	if exact, ok := narrowed[name]; ok {
		return exact
	}
	return declared
}

// parents defines the tables on the way to a dotted name.
func (w *writer) parents(name string) {
	for i, letter := range name {
		if table := name[:i]; letter == '.' && !w.tables[table] {
			w.tables[table] = true
			w.line("\n---@class %s\n%[1]s = {}", table)
		}
	}
}

func (w *writer) class(c catalog.Class) {
	name := c.Name
	w.begin(c.Doc)
	if known, isOpen := open[name]; isOpen {
		name = known
		w.line("---@alias %s %s|table\n", c.Name, known)
	}
	w.line("---@class %s", strings.TrimSuffix(name+": "+c.Parent, ": "))
	for _, field := range c.Fields {
		w.field(field)
	}
	if c.Multiplies {
		w.line("---@operator mul(%s): %[1]s", name)
	}
	if more := behaviour[c.Name]; more != "" {
		w.line("%s", more)
	}
	w.methods(name, c.Methods)
}

func (w *writer) field(f catalog.Field) {
	name := f.Name
	if !identifier.MatchString(name) && name != "[integer]" {
		name = "[" + strconv.Quote(name) + "]"
	}
	w.line("%s", annotation("---@field public "+name+" "+f.Type, f.Doc))
}

func annotation(start, doc string) string { return strings.TrimSuffix(start+" # "+oneLine(doc), " # ") }

// methods follows a class's annotations. They hang on a local, so that no global is made.
func (w *writer) methods(class string, methods []catalog.Func) {
	if len(methods) == 0 {
		return
	}
	local := strings.ReplaceAll(class, ".", "_")
	w.line("local %s = {}", local)
	for _, method := range methods {
		w.function(method, local+":")
	}
}

func (w *writer) function(f catalog.Func, receiver string) {
	w.begin(f.Doc)
	var names []string
	for _, p := range f.Params {
		names = append(names, paramName(p.Name))
		w.line("%s", annotation("---@param "+paramName(p.Name)+" "+narrow(f.Name+" "+p.Name, p.Type), p.Doc))
	}
	for _, result := range f.Returns {
		w.line("---@return %s", result)
	}
	if f.Name != "umg.spawn" { // its narrowed form covers its overload, which would let anything through
		for _, params := range f.Overloads {
			w.overload(params, strings.Join(f.Returns, ", "))
		}
	}
	w.topicOverloads(f.Name)
	w.line("function %s%s(%s) end", receiver, f.Name, strings.Join(names, ", "))
}

func paramName(name string) string {
	switch {
	case name == "..." || identifier.MatchString(name) && !slices.Contains(keywords, name):
		return name
	case identifier.MatchString(name):
		return name + "_"
	}
	return "argument"
}

func (w *writer) overload(params []catalog.Field, returns string) {
	w.line("---@overload %s", signature(params, returns))
}

func signature(params []catalog.Field, returns string) string {
	params = slices.Clone(params)
	for i := range params {
		params[i].Name = paramName(params[i].Name)
	}
	return strings.TrimSuffix("fun("+catalog.FormatParams(params)+"): "+returns, ": ")
}
