package world

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

func (b *Binding) componentLibrary() bind.Library {
	return bind.Library{
		Title: "Components and projection",
		Classes: []*bind.Class{
			{Name: "umg.ProjectionOptions", Noun: "a table of options", Plain: true, Doc: "Options for `components.project`.", Fields: []bind.Field{
				{Name: "priority", Type: "number?", Doc: "Among rules for one target the highest wins, then the first registered. The default is 0."},
			}},
			{Name: "umg.ProjectionSource", Noun: "a source", Plain: true, Doc: "One answer of `components.why`.", Fields: []bind.Field{
				{Name: "source", Type: "string|umg.Group", Doc: "The component's name, or the group if the rule needs several."},
				{Name: "mod", Type: "string", Doc: "The mod that made the rule."},
				{Name: "file", Type: "string", Doc: "Where the rule was made."},
				{Name: "line", Type: "integer", Doc: "Where the rule was made."},
			}},
		},
		Funcs: []bind.Func{
			{Name: "components.define", Params: "name: string, type: string|table", Writes: true, Declares: true, Go: b.defineComponent,
				Doc: "Declares a component, which is then checked on every write. The type is a name such as `\"number\"` or `\"entity?\"`, " +
					"a table such as `{ \"number\", default = 1, min = 0 }`, or a table of fields, which makes a record."},
			{Name: "components.project", Params: "source: string|umg.Group, target: string, value: any, options: umg.ProjectionOptions?", Writes: true, Declares: true, Go: b.project,
				Doc: "Makes having `source` grant `target`. The value defaults to true; a function is called with the entity to compute it, " +
					"and again whenever a mod assigns the whole source."},
			{Name: "components.why", Params: "ent: umg.Entity, target: string", Returns: "umg.ProjectionSource[]", Go: b.why,
				Doc: "Lists the rules that offer `target` to the entity now, the winner first."},
		},
	}
}

func (b *Binding) defineComponent(c bind.Call) int {
	_, err := b.componentNamed(c.Arg(1))
	c.Check(err)
	reader := specReader{types: b.SpecTypes}
	spec, err := reader.read(c.String(1), c.Arg(2), 0)
	c.Check(err)
	spec.Name = c.String(1)
	_, err = c.World.Define(spec, c.Origin())
	c.Check(err)
	return 0
}

func (b *Binding) project(c bind.Call) int {
	rule := ecs.Rule{Origin: c.Origin(), Priority: bind.NumberOr(c.Option(4, "priority"), 0)}
	var err error
	if group, ok := vm.As[*Group](c.Arg(1)); ok {
		rule.Source = group.Members
	} else {
		rule.Source, err = b.GroupNamed(c.Arg(1))
		c.Check(err)
	}
	rule.Target, err = b.componentNamed(c.Arg(2))
	c.Check(err)
	if compute := c.Function(3); compute != nil {
		rule.Compute = b.valueFunction(rule.Target, c.NewCallback(compute))
	} else {
		rule.Value, err = ToValue(rule.Target.Spec(), rule.Target.Name(), c.Arg(3))
		c.Check(err)
	}
	b.warnOfTie(rule)
	c.Check(c.World.ProjectForScript(rule))
	return 0
}

// valueFunction reports the function's mistakes as its own mod's, and grants nothing for them.
func (b *Binding) valueFunction(target *ecs.Component, callback *bind.Callback) func(ecs.Reader) ecs.Value {
	return func(ref ecs.Reader) ecs.Value {
		result := callback.Run(b.EntityOf(ref.(*ecs.Ref)).Value())
		v, err := ToValue(target.Spec(), target.Name(), result)
		if err == nil && target.Spec() != nil && !result.IsNil() {
			v, err = b.World.Conform(target.Spec(), target.Name(), v)
		}
		if err != nil {
			b.Log.Error(&sim.Problem{Origin: callback.Origin, Message: "what this projection returned is wrong: " + err.Error()})
			return ecs.Value{}
		}
		return v
	}
}

func (b *Binding) warnOfTie(rule ecs.Rule) {
	for _, earlier := range b.World.Rules() {
		agree := earlier.Compute == nil && rule.Compute == nil && sameGrant(earlier.Value, rule.Value)
		if earlier.Target == rule.Target && earlier.Priority == rule.Priority && !agree {
			b.Log.Warn(&sim.Problem{Origin: rule.Origin, Message: fmt.Sprintf(
				"projection tie: %s here and %s at %s offer %q different values at the same priority, so the earlier wins; give one a { priority = n }",
				sourceNames(rule), sourceNames(earlier), earlier.Origin, rule.Target.Name())})
			return
		}
	}
}

// sameGrant allows for a rule's nil value meaning true, or a record's defaults.
func sameGrant(stored, given ecs.Value) bool {
	if given.Kind() == ecs.KindNil {
		return stored == ecs.Bool(true) || stored.Kind() == ecs.KindRecord && len(stored.Items()) == 0
	}
	return stored == given
}

func sourceNames(rule ecs.Rule) string {
	var names []string
	for _, c := range rule.Source.Components() {
		names = append(names, fmt.Sprintf("%q", c.Name()))
	}
	return strings.Join(names, " with ")
}

func (b *Binding) why(c bind.Call) int {
	var sources []vm.Value
	for _, rule := range self(c).Ref.Why(namedComponent(c)) {
		entry := b.VM.NewTable(0, 4)
		if components := rule.Source.Components(); len(components) == 1 {
			entry.SetString("source", vm.String(components[0].Name()))
		} else {
			entry.SetString("source", b.GroupValue(rule.Source))
		}
		entry.SetString("mod", vm.String(rule.Origin.Mod))
		entry.SetString("file", vm.String(rule.Origin.File))
		entry.SetString("line", vm.Int(rule.Origin.Line))
		sources = append(sources, entry.Value())
	}
	return c.Return(b.VM.NewList(sources...).Value())
}
