package lint

import (
	"cmp"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/game/script"
)

// shortestSlip is the shortest name that is taken for a misspelling only because
// it is like another. Short names are all alike.
const shortestSlip = 4

// slip returns the cure for a word that occurs once in all the mods and is nearly a
// known one, and otherwise "".
func (f *file) slip(word string, known []string) string {
	if f.mentions[word] != 1 || len(word) < shortestSlip {
		return ""
	}
	return hint.Try(word, known)
}

func (f *file) componentNames(names []ast.Expr) {
	for _, e := range names {
		if name, ok := literal(e); ok {
			f.declaration(e, name)
		}
	}
}

// declaration returns a component's spec. Any name may be used without one, so
// only a likely slip is reported.
func (f *file) declaration(at ast.Expr, name string) *ecs.Spec {
	if c := f.World.FindComponent(name); c != nil && c.Spec() != nil {
		return c.Spec()
	}
	var known []string
	for _, c := range f.World.Components() {
		if c.Spec() != nil {
			known = append(known, c.Name())
		}
	}
	if cure := f.slip(name, known); cure != "" {
		f.report(script.Warning, "field", at, "the component %q is not declared, and nothing else uses it%s", name, cure)
	}
	return nil
}

// componentTable checks a table of components. Unless strict, only the names in it are looked up.
func (f *file) componentTable(e ast.Expr, strict bool) {
	if table, ok := e.(*ast.TableExpr); ok {
		for _, field := range table.Fields {
			if name, named := literal(field.Key); named {
				f.componentValue(field.Value, name, field.Value, strict)
			}
		}
	}
}

func (f *file) componentValue(at ast.Expr, name string, value ast.Expr, strict bool) {
	if spec := f.declaration(at, name); spec != nil {
		f.value(spec, name, value, strict)
	} else if _, isRecord := value.(*ast.TableExpr); isRecord && f.mod.API > 1 {
		f.noteAbsentDeclarer(at, name)
	}
}

// noteAbsentDeclarer gives only a note, as the name is free for a mod's own use.
func (f *file) noteAbsentDeclarer(at ast.Expr, name string) {
	if owner := f.AbsentDeclarer(name); owner != "" {
		f.report(script.Note, "dependency", at, "the component %q does nothing by itself without the mod %s; if you meant that mod's, %s", name, owner, f.mod.HowToUse(owner))
	}
}

// value checks the literal parts of what is assigned to a component or a field.
func (f *file) value(spec *ecs.Spec, path string, value ast.Expr, strict bool) {
	if f.surveying {
		return
	}
	var scalar ecs.Value
	switch e := value.(type) {
	case *ast.TableExpr:
		f.tableValue(spec, path, e, strict)
		return
	case *ast.StringExpr:
		if role := f.SpecTypeName(spec); role == "image" || spec.Name == "projectileType" {
			f.named(e, cmp.Or(role, spec.Name), e.Value)
			return
		}
		scalar = ecs.String(e.Value)
	case *ast.NumberExpr:
		x, _ := number.Parse(e.Value)
		scalar = ecs.Number(x)
	case *ast.UnaryMinusOpExpr:
		digits, ok := e.Expr.(*ast.NumberExpr)
		if !ok {
			return
		}
		x, _ := number.Parse(digits.Value)
		scalar = ecs.Number(-x)
	case *ast.TrueExpr:
		scalar = ecs.Bool(true)
	default:
		return
	}
	if _, err := f.World.Conform(spec, path, scalar); err != nil && strict {
		f.report(script.Error, "value", value, "%v", err)
	}
}

func (f *file) tableValue(spec *ecs.Spec, path string, table *ast.TableExpr, strict bool) {
	for _, field := range table.Fields {
		key, named := literal(field.Key)
		switch {
		case spec.Kind == ecs.KindList && field.Key == nil:
			f.value(spec.Elem, "an element of "+path, field.Value, strict)
		case spec.Kind != ecs.KindRecord || !named:
		case spec.VisibleIndex(key) >= 0:
			f.value(&spec.Fields[spec.Index(key)], path+"."+key, field.Value, strict)
		case strict:
			f.report(script.Error, "field", field.Value, "%s has no field %q%s", path, key, hint.TryOrList(key, spec.VisibleNames()))
		}
	}
}

// recordField checks record.key, and returns the field's spec if it has one.
func (f *file) recordField(at ast.Expr, record meaning, key string) *ecs.Spec {
	c := record.component
	known := c.Spec().VisibleNames()
	if slices.Contains(known, key) {
		return &c.Spec().Fields[c.Spec().Index(key)]
	}
	for _, method := range f.RecordMethods[c] {
		known = append(known, method.Name)
	}
	switch {
	case slices.Contains(known, key):
	case !record.guess:
		f.report(script.Error, "field", at, "%s has no field %q%s", c.Name(), key, hint.TryOrList(key, known))
	case f.slip(key, known) != "":
		f.report(script.Warning, "field", at, "%s has no field %q%s", c.Name(), key, f.slip(key, known))
	}
	return nil
}
