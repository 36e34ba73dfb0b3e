package ships

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// maxParts bounds the work that one round can cause.
const maxParts = 1000

// parts is the Parts component.
type parts struct {
	*ecs.Component
	defs, hp, destroyed *ecs.Field
}

// partList is a view of one ship's Parts. The three lists line up, and writing
// to an element changes the ship.
type partList struct{ defs, hp, destroyed []ecs.Value }

func (p *parts) of(ship ecs.Entity) partList {
	return partList{p.defs.Get(ship).Items(), p.hp.Get(ship).Items(), p.destroyed.Get(ship).Items()}
}

func listOf(record ecs.Value) partList {
	fields := record.Items()
	if len(fields) == 0 {
		return partList{}
	}
	return partList{fields[0].Items(), fields[1].Items(), fields[2].Items()}
}

func (l partList) def(at int) def       { return l.defs[at].Items() }
func (l partList) attached(at int) bool { return !l.destroyed[at].Truthy() }

// find returns the position of the part with this name, or -1.
func (l partList) find(name string) int {
	return slices.IndexFunc(l.defs, func(d ecs.Value) bool { return def(d.Items()).name() == name })
}

// def is a view of one element of Parts.defs, in the order of defSpec's fields.
type def []ecs.Value

func (d def) name() string   { return d[0].Text() }
func (d def) centre() vec3   { return vectorOf(d[1:]) }
func (d def) half() vec3     { return vectorOf(d[4:]) }
func (d def) maxHp() float64 { return d[7].Float() }
func (d def) critical() bool { return d[8].Truthy() }
func (d def) box() box       { return box{d.centre(), d.half()} }

func (d def) meshSuffixes() []string {
	suffixes := make([]string, len(d[9].Items()))
	for i, suffix := range d[9].Items() {
		suffixes[i] = suffix.Text()
	}
	return suffixes
}

func defSpec() *ecs.Spec {
	extent := func(name string) ecs.Spec {
		return ecs.Spec{Name: name, Kind: ecs.KindNumber, Range: ecs.AtLeast(0), Doc: "Half the box's size."}
	}
	return &ecs.Spec{Kind: ecs.KindRecord, Fields: slices.Concat(
		[]ecs.Spec{{Name: "name", Kind: ecs.KindString, Check: checkPartName, Doc: "Unique within the ship."}},
		vectorSpecs("c", "The box's centre, in the ship's own frame."),
		[]ecs.Spec{
			extent("hx"), extent("hy"), extent("hz"),
			{Name: "maxHp", Kind: ecs.KindNumber, Range: ecs.Positive()},
			{Name: "critical", Kind: ecs.KindBool, Default: ecs.Bool(false), Doc: "The ship dies without it."},
			{Name: "meshSuffixes", Kind: ecs.KindList, Elem: &ecs.Spec{Kind: ecs.KindString}, Default: ecs.List(),
				Doc: "How the names of the meshes that come off with it end."},
		},
	)}
}

func (m *module) declareParts() {
	c := m.host.Component(ecs.Spec{
		Name: "Parts", Kind: ecs.KindRecord, Check: completeParts, Rebase: rebaseParts,
		Doc: "The boxes that a ship is made of, each with its own hit points.",
		Fields: []ecs.Spec{
			{Name: "defs", Kind: ecs.KindList, Elem: defSpec(), Fixed: true, Default: ecs.List()},
			{Name: "hp", Kind: ecs.KindList, Elem: &ecs.Spec{Kind: ecs.KindNumber, Range: ecs.Finite()}, Fixed: true, Optional: true,
				Doc: "Lines up with defs. The default is full."},
			{Name: "destroyed", Kind: ecs.KindList, Elem: &ecs.Spec{Kind: ecs.KindBool}, Fixed: true, Optional: true,
				Doc: "Lines up with defs. The default is false."},
		},
	})
	m.parts = parts{c, c.Field("defs"), c.Field("hp"), c.Field("destroyed")}

	m.host.Method(c, native.Func{Name: "totalHp", Go: totalHp,
		Doc: "Sums the hit points left in the parts that are still attached."})
	m.host.Method(c, native.Func{Name: "totalMaxHp", Go: totalMaxHp,
		Doc: "Sums every part's maxHp, attached or not."})
	m.host.Method(c, native.Func{Name: "indexOf", Params: []string{"name"}, Go: indexOf,
		Doc: "Returns where a part is in defs, hp and destroyed, or nil if the ship has no such part."})
	m.host.Method(c, native.Func{Name: "serialize", Go: serialize,
		Doc: "Returns a copy in plain tables, which can be assigned to Parts."})
}

func checkPartName(name ecs.Value) error {
	if name.Text() == "" {
		return errors.New(`is empty; give the part a name, such as "body"`)
	}
	if trimmed := strings.TrimSpace(name.Text()); trimmed != name.Text() {
		return fmt.Errorf("starts or ends with a space; write it as %.80q", trimmed)
	}
	return nil
}

// completeParts checks a Parts record as a whole, and fills in hp and destroyed.
func completeParts(record ecs.Value) error {
	list := listOf(record)
	if len(list.defs) > maxParts {
		return fmt.Errorf("has %d defs; keep to %d, or split the ship", len(list.defs), maxParts)
	}
	full, whole := make([]ecs.Value, len(list.defs)), make([]ecs.Value, len(list.defs))
	for at := range list.defs {
		d := list.def(at)
		if first := list.find(d.name()); first != at {
			return fmt.Errorf("has the name %q in both defs[%d] and defs[%d]; rename one", d.name(), first+1, at+1)
		}
		full[at], whole[at] = ecs.Number(d.maxHp()), ecs.Bool(false)
	}
	fields := record.Items()
	if err := lineUp("hp", &fields[1], full); err != nil {
		return err
	}
	return lineUp("destroyed", &fields[2], whole)
}

func lineUp(name string, list *ecs.Value, defaults []ecs.Value) error {
	if list.Kind() == ecs.KindNil {
		*list = ecs.List(defaults...)
	}
	if given := len(list.Items()); given != len(defaults) {
		return fmt.Errorf("has %d in %s but %d in defs; give one for each def, or assign Parts without %s",
			given, name, len(defaults), name)
	}
	return nil
}

func totalHp(record ecs.Value) (total float64) {
	list := listOf(record)
	for at, hp := range list.hp {
		if list.attached(at) {
			total += max(0, hp.Float())
		}
	}
	return total
}

func totalMaxHp(record ecs.Value) (total float64) {
	list := listOf(record)
	for at := range list.defs {
		total += list.def(at).maxHp()
	}
	return total
}

func indexOf(record ecs.Value, name string) *int {
	if at := listOf(record).find(name); at >= 0 {
		return new(at + 1)
	}
	return nil
}

type serializedParts struct {
	Defs      []serializedDef
	Hp        []float64
	Destroyed []bool
}

type serializedDef struct {
	Name                   string
	Cx, Cy, Cz, Hx, Hy, Hz float64
	MaxHp                  float64
	Critical               bool
	MeshSuffixes           []string
}

func serialize(record ecs.Value) serializedParts {
	list := listOf(record)
	count := len(list.defs)
	out := serializedParts{make([]serializedDef, count), make([]float64, count), make([]bool, count)}
	for at := range count {
		d := list.def(at)
		c, h := d.centre(), d.half()
		out.Defs[at] = serializedDef{d.name(), c.X, c.Y, c.Z, h.X, h.Y, h.Z, d.maxHp(), d.critical(), d.meshSuffixes()}
		out.Hp[at] = list.hp[at].Float()
		out.Destroyed[at] = !list.attached(at)
	}
	return out
}
