package describe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/world"
)

var notInClassName = regexp.MustCompile(`[^\w.]`)

func (d *describer) addComponents() {
	for _, c := range d.World.Components() {
		if c.Spec() == nil || c.Spec().Hidden {
			continue
		}
		component := catalog.Component{Shape: d.shape("component."+c.Name(), c.Spec()), Owner: c.Origin().Mod}
		component.Name = c.Name()
		component.Doc = cmp.Or(component.Doc, d.commentAbove(c.Origin()).text)
		for _, method := range d.RecordMethods[c] {
			component.Methods = append(component.Methods, funcs([]bind.Func{method.Func})...)
		}
		d.catalog.Components = append(d.catalog.Components, component)
	}
	slices.SortFunc(d.catalog.Components, func(a, b catalog.Component) int { return strings.Compare(a.Name, b.Name) })
}

// shape describes a spec. If it is a record, path names its class.
func (d *describer) shape(path string, spec *ecs.Spec) (s catalog.Shape) {
	switch spec.Kind {
	case ecs.KindRecord:
		s.Record = notInClassName.ReplaceAllString(path, "_")
		s.Type = s.Record
		for i := range spec.Fields {
			if field := &spec.Fields[i]; !field.Hidden {
				s.Fields = append(s.Fields, d.shape(path+"."+field.Name, field))
			}
		}
	case ecs.KindList:
		s = d.shape(path, spec.Elem)
		s.Type = strings.TrimSuffix(s.Type, "?") + "[]"
	default:
		s.Type = plainType(spec)
	}
	if spec.Optional && s.Type != "any" {
		s.Type += "?"
	}
	s.Name, s.Doc = spec.Name, spec.Doc
	s.Rule = d.rule(spec)
	return s
}

func plainType(spec *ecs.Spec) string {
	switch spec.Kind {
	case ecs.KindBool:
		return "boolean"
	case ecs.KindNumber:
		return "number" // also for whole ones, as an editor cannot tell that a sum is whole
	case ecs.KindString:
		return "string"
	case ecs.KindEntity:
		return world.EntityClass.Name
	}
	return cmp.Or(spec.Only, "any")
}

func (d *describer) rule(spec *ecs.Spec) string {
	var parts []string
	if name := d.SpecTypeName(spec); name != "" {
		parts = append(parts, "Declared as `"+name+"`.")
	}
	if spec.Range != nil && *spec.Range != *ecs.Finite() {
		parts = append(parts, "Must be "+spec.Range.String()+".")
	}
	if kind := spec.Default.Kind(); kind != ecs.KindNil && kind != ecs.KindRecord {
		parts = append(parts, "Default `"+show.Value(d.FromValue(spec, spec.Default))+"`.")
	}
	return strings.Join(parts, " ")
}

func (d *describer) addTypes() {
	for _, t := range d.Types {
		described := catalog.EntityType{Name: t.Type.Name(), Owner: t.Type.Origin().Mod, Doc: d.commentAbove(t.Type.Origin()).text}
		for name := range bind.Pairs(t.Value()) {
			described.Components = append(described.Components, name.String())
		}
		slices.Sort(described.Components)
		d.catalog.Types = append(d.catalog.Types, described)
	}
	slices.SortFunc(d.catalog.Types, func(a, b catalog.EntityType) int { return strings.Compare(a.Name, b.Name) })
}

func (d *describer) addProjections() {
	for _, rule := range d.World.Rules() {
		projection := catalog.Projection{Target: rule.Target.Name(), Owner: rule.Origin.Mod, Priority: rule.Priority, Sources: rule.Source.Names()}
		d.catalog.Projections = append(d.catalog.Projections, projection)
	}
}
