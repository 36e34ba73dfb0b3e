package ecs_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/engine/ecs"
	_ "github.com/umg/umg/internal/dev/seeded"
)

var componentNames = []string{"a", "b", "c", "number", "record"}

// machine applies random operations to a world and to the model.
type machine struct {
	world    ecs.Store
	entities map[ecs.Entity]*modelEntity
	rules    []modelRule
	gone     map[*ecs.Ref]map[string]ecs.Value
	watched  *ecs.Group
	members  map[ecs.Entity]bool // of watched, as its observers tell it
}

func newMachine() *machine {
	m := &machine{
		world:    ecs.NewStore(1000),
		entities: map[ecs.Entity]*modelEntity{},
		gone:     map[*ecs.Ref]map[string]ecs.Value{},
		members:  map[ecs.Entity]bool{},
	}
	must(m.world.Define(ecs.Spec{Name: "number", Kind: ecs.KindNumber}, ecs.Origin{}))
	must(m.world.Define(ecs.Spec{Name: "record", Kind: ecs.KindRecord, Fields: []ecs.Spec{
		{Name: "size", Kind: ecs.KindNumber}, {Name: "team", Kind: ecs.KindString, Interned: true},
	}}, ecs.Origin{}))
	m.watched = m.group("a", "number")
	m.watched.OnAdded(ecs.Origin{}, func(r ecs.Reader) { m.members[r.Entity()] = true })
	m.watched.OnRemoved(ecs.Origin{}, func(r ecs.Reader) { delete(m.members, r.Entity()) })
	return m
}

func (m *machine) component(name string) *ecs.Component { return must(m.world.Component(name)) }

func (m *machine) group(names ...string) *ecs.Group {
	var components []*ecs.Component
	for _, name := range names {
		components = append(components, m.component(name))
	}
	return must(m.world.Group(components...))
}

func drawName(t *rapid.T) string { return rapid.SampledFrom(componentNames).Draw(t, "component") }

func drawValue(t *rapid.T, name string) ecs.Value {
	number := ecs.Number(float64(rapid.IntRange(0, 3).Draw(t, "number")))
	text := ecs.String(rapid.SampledFrom([]string{"red", "blue"}).Draw(t, "text"))
	switch name {
	case "number":
		return number
	case "record":
		return ecs.Record(number, text)
	}
	return rapid.SampledFrom([]ecs.Value{number, text, ecs.Bool(true)}).Draw(t, "value")
}

func (m *machine) drawEntity(t *rapid.T) (ecs.Entity, *modelEntity) {
	if len(m.entities) == 0 {
		t.Skip()
	}
	e := rapid.SampledFrom(slices.Sorted(maps.Keys(m.entities))).Draw(t, "entity")
	return e, m.entities[e]
}

func (m *machine) Spawn(t *rapid.T) {
	own := map[string]ecs.Value{}
	var values []ecs.Assignment
	for range rapid.IntRange(0, 3).Draw(t, "components") {
		name := drawName(t)
		own[name] = drawValue(t, name)
		values = append(values, ecs.Assignment{Component: m.component(name), Value: own[name]})
	}
	made := []ecs.Entity{must(m.world.Spawn(nil, values...))}
	made = append(made, must(must(m.world.Prototype(nil, values...)).Spawn(rapid.IntRange(0, 2).Draw(t, "more"), nil))...)
	for _, e := range made {
		if m.entities[e] != nil || m.group().Has(e) {
			t.Fatalf("entity %d is not new, or not hidden", e)
		}
		m.entities[e] = &modelEntity{own: maps.Clone(own), removing: map[string]bool{}}
	}
}

func (m *machine) Set(t *rapid.T) {
	e, model := m.drawEntity(t)
	name := drawName(t)
	v := drawValue(t, name)
	check(m.component(name).Set(e, v))
	model.own[name], model.removing[name] = v, false
	if got := m.component(name).Get(e); !same(got, v) {
		t.Fatalf("wrote %v to %s and read %v", v, name, got)
	}
}

func (m *machine) SetField(t *rapid.T) {
	e, model := m.drawEntity(t)
	old, byHand := model.own["record"]
	if !byHand || model.removing["record"] {
		t.Skip()
	}
	size := drawValue(t, "number")
	check(m.component("record").Field("size").Set(e, size))
	model.own["record"] = ecs.Record(size, old.Items()[1])
}

func (m *machine) Remove(t *rapid.T) {
	e, model := m.drawEntity(t)
	name := drawName(t)
	model.removing[name] = true
	if rapid.Bool().Draw(t, "by writing nil") {
		check(m.component(name).Set(e, ecs.Value{}))
		if m.component(name).Has(e) {
			t.Fatalf("%s does not read nil at once", name)
		}
	} else {
		m.component(name).Remove(e)
	}
}

func (m *machine) Delete(t *rapid.T) {
	e, model := m.drawEntity(t)
	m.world.Delete(e)
	model.deleted = true
	if !m.world.Deleted(e) || !m.world.Exists(e) {
		t.Fatal("a queued entity should be deleted and still exist")
	}
}

func (m *machine) Project(t *rapid.T) {
	r := modelRule{target: drawName(t), priority: float64(rapid.IntRange(0, 1).Draw(t, "priority"))}
	r.sources, r.value = []string{drawName(t), drawName(t)}, drawValue(t, r.target)
	rule := ecs.Rule{Source: m.group(r.sources...), Target: m.component(r.target), Value: r.value, Priority: r.priority}
	if rapid.Bool().Draw(t, "computed") {
		rule.Compute = func(ecs.Reader) ecs.Value { return r.value }
	}
	check(m.world.Project(rule))
	m.rules = append(m.rules, r)
}

func (m *machine) Flush(t *rapid.T) {
	for e, model := range m.entities {
		if model.deleted {
			m.rememberLastValues(e)
			delete(m.entities, e)
		}
		model.flush()
	}
	check(m.world.Flush())
	for e, model := range m.entities {
		want := model.resolve(m.rules)
		for _, name := range componentNames {
			if got := m.component(name).Get(e); !same(got, want[name]) || m.group(name).Has(e) != got.Truthy() {
				t.Fatalf("entity %d reads %v for %s (in group: %v), want %v", e, got, name, m.group(name).Has(e), want[name])
			}
		}
	}
	if m.world.Len() != len(m.entities) || m.group().Len() != len(m.entities) {
		t.Fatalf("%d entities, %d in the group, want %d", m.world.Len(), m.group().Len(), len(m.entities))
	}
}

func (m *machine) rememberLastValues(e ecs.Entity) {
	ref := m.world.Ref(e)
	ref.Script, m.gone[ref] = "seen", map[string]ecs.Value{}
	for _, name := range componentNames {
		m.gone[ref][name] = ref.Get(m.component(name))
	}
}

// Check holds after every operation, flushed or not.
func (m *machine) Check(t *rapid.T) {
	walked := map[ecs.Entity]bool{}
	for i := range m.watched.Len() {
		walked[m.watched.At(i)] = true
	}
	if !maps.Equal(walked, m.members) {
		t.Fatalf("the group holds %v, but its observers saw %v", walked, m.members)
	}
	for ref, last := range m.gone {
		for name, want := range last {
			if got := ref.Get(m.component(name)); m.world.Exists(ref.Entity()) || !same(got, want) {
				t.Fatalf("deleted entity %d reads %v for %s, want %v", ref.Entity(), got, name, want)
			}
		}
	}
}

func TestWorldAgreesWithModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMachine()
		t.Repeat(rapid.StateMachineActions(m))
		m.Flush(t)
	})
}
