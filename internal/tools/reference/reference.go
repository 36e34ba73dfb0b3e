// Package reference writes the Lua reference in docs/reference, and the listing of
// every promised Lua name, from the catalogs of the bundled mods.
//
// Start at reference.go.
package reference

//go:generate go test . -update

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/game/sim"
)

const notice = "<!-- Generated from the declarations in the code: go generate ./internal/tools/reference -->"

// Game is a mod, loaded with only what it needs.
type Game struct {
	Mod *mod.Mod
	*catalog.Catalog
	// Inherited has the actions that its dependencies define.
	Inherited []catalog.Action
}

// owns says whether a name's owner is the mod or one of its native modules.
func (g Game) owns(owner string) bool {
	return owner == g.Mod.Name || slices.Contains(g.Mod.Native, owner)
}

var notInFileName = regexp.MustCompile(`\W+`)

// Pages returns the text of each page, by its file's name.
func Pages(games []Game) map[string]string {
	pages, engine := map[string]*page{}, games[0].Catalog
	index := newPage("Lua reference", "Types are written as the Lua language server writes them: `?` marks what may be nil. "+
		"Functions that change the world are refused while drawing.")
	var rows [][]string
	open := func(title, file, summary string) *page {
		if pages[file] == nil {
			pages[file] = newPage(title, "")
			rows = append(rows, []string{fmt.Sprintf("[%s](%s)", title, file), summary})
		}
		return pages[file]
	}
	for _, s := range engine.Sections {
		if strings.HasPrefix(s.Title, "Dialect:") {
			open("The dialect", "dialect.md", "What exists so that mods for Untitled Mod Game run unchanged").section(s)
		} else if !s.Native {
			open(s.Title, notInFileName.ReplaceAllString(strings.ToLower(s.Title), "-")+".md", summary(s)).section(s)
		}
	}
	open("Engine events", "engine-events.md", "What the engine calls, from `@load` to `@quit`").
		declarations(engine, func(owner string) bool { return owner == sim.Engine })
	open("Standard library", "standard-library.md", "The parts of Lua's own library that mods get").standard(engine.Standard)
	for _, g := range games {
		open("The mod "+g.Mod.Name, "mod-"+g.Mod.Name+".md", g.Mod.Description).game(g)
	}
	index.table([]string{"Page", "What is in it"}, rows)
	texts := map[string]string{"README.md": index.String()}
	for file, p := range pages {
		texts[file] = p.String()
	}
	return texts
}

// summary names the first few things in a section.
func summary(s catalog.Section) string {
	const shown = 4
	var names []string
	for _, f := range s.Funcs {
		names = append(names, code(f.Name))
	}
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}

// Names lists, sorted, every Lua name that the engine and the base mods promise.
func Names(games []Game) []string {
	names := nameSet{}
	for _, g := range games {
		if g.Mod.Type == mod.Base {
			names.addCatalog(g.Catalog)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

type nameSet map[string]bool

func (n nameSet) addCatalog(c *catalog.Catalog) {
	for _, name := range c.Standard {
		n["standard "+name] = true
	}
	for _, s := range c.Sections {
		n.addMembers("global ", s.Values, "global ", s.Funcs)
		for _, class := range s.Classes {
			n.addMembers("field "+class.Name+".", class.Fields, "method "+class.Name+":", class.Methods)
		}
	}
	for _, e := range c.Exposed {
		n.addMembers("", nil, "global ", e.Funcs)
	}
	for _, t := range c.Topics {
		n["topic "+t.Name] = true
	}
	for _, component := range c.Components {
		n.addShape("component ", component.Shape)
		n.addMembers("", nil, "method "+component.Name+":", component.Methods)
	}
	for _, t := range c.Types {
		n["type "+t.Name] = true
	}
	for _, a := range c.Actions {
		n["action "+a.Name] = true
	}
}

func (n nameSet) addMembers(fieldPrefix string, fields []catalog.Field, funcPrefix string, funcs []catalog.Func) {
	for _, f := range fields {
		n[fieldPrefix+f.Name] = true
	}
	for _, f := range funcs {
		n[funcPrefix+f.Name] = true
	}
}

func (n nameSet) addShape(prefix string, s catalog.Shape) {
	n[prefix+s.Name] = true
	for _, field := range s.Fields {
		n.addShape(prefix+s.Name+".", field)
	}
}
