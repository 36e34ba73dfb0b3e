package reference

import (
	"fmt"
	"slices"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script/catalog"
)

// game writes all that one mod and its native modules add.
func (p *page) game(g Game) {
	p.block(g.Mod.Description + ".")
	var settings, actions [][]string
	for _, s := range g.Mod.Settings {
		settings = append(settings, []string{code(s.Key), code(mod.FormatValue(s.Default)), s.Description})
	}
	for _, a := range g.Actions {
		if !slices.ContainsFunc(g.Inherited, func(old catalog.Action) bool { return old.Name == a.Name }) {
			actions = append(actions, []string{code(a.Name), codes(a.Controls)})
		}
	}
	p.titledTable("Settings", []string{"Key", "Default", "Meaning"}, settings)
	p.titledTable("Actions", []string{"Action", "Controls"}, actions)
	p.declarations(g.Catalog, g.owns)
	for _, s := range g.Sections {
		if s.Native && g.owns(s.Title) {
			p.section(s)
		}
	}
	for _, exposed := range g.Exposed {
		if g.owns(exposed.Owner) {
			p.section(catalog.Section{Funcs: exposed.Funcs, Classes: exposed.Classes})
		}
	}
}

// declarations writes the topics, components, projections and types of some owners.
func (p *page) declarations(c *catalog.Catalog, owns func(string) bool) {
	p.topics(slices.DeleteFunc(slices.Clone(c.Topics), func(t catalog.Topic) bool { return !owns(t.Owner) }))
	p.components(slices.DeleteFunc(slices.Clone(c.Components), func(c catalog.Component) bool { return !owns(c.Owner) }))
	var projections, types [][]string
	for _, rule := range c.Projections {
		if owns(rule.Owner) {
			projections = append(projections, []string{codes(rule.Sources), code(rule.Target), fmt.Sprint(rule.Priority)})
		}
	}
	for _, t := range c.Types {
		if owns(t.Owner) {
			types = append(types, []string{code(t.Name), codes(t.Components), t.Doc})
		}
	}
	p.titledTable("Projections", []string{"Having", "Grants", "Priority"}, projections)
	p.titledTable("Entity types", []string{"Type", "Components", "Notes"}, types)
}

func (p *page) topics(topics []catalog.Topic) {
	var events, questions [][]string
	for _, t := range topics {
		name := code(t.Name)
		params := code(catalog.FormatParams(t.Params))
		doc := t.Doc + paramDocs(t.Params)
		if t.Reducer == "" {
			events = append(events, []string{name, params, doc})
		} else {
			questions = append(questions, []string{name, params, code(t.Answer) + ", by " + code(t.Reducer), doc})
		}
	}
	p.titledTable("Events", []string{"Event", "Arguments", "Meaning"}, events)
	p.titledTable("Questions", []string{"Question", "Arguments", "Answers", "Meaning"}, questions)
}

func (p *page) components(components []catalog.Component) {
	var rows [][]string
	for _, c := range components {
		luaType := code(c.Type)
		if c.Record == c.Type {
			luaType = "a record, below"
		}
		rows = append(rows, []string{code(c.Name), luaType, c.Doc + " " + c.Rule})
	}
	p.titledTable("Components", []string{"Component", "Type", "Meaning"}, rows)
	for _, c := range components {
		for _, record := range c.Records() {
			var fields []catalog.Field
			for _, f := range record.Fields {
				fields = append(fields, catalog.Field{Name: f.Name, Type: f.Type, Doc: f.Doc + " " + f.Rule})
			}
			p.block("### " + record.Record)
			p.fields("Field", fields)
		}
		for _, method := range c.Methods {
			p.function("###", "ent."+c.Name+":"+method.Name, method)
		}
	}
}
