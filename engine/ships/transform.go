package ships

import (
	"errors"
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

var errZeroQuaternion = errors.New("has a zero quaternion (qx, qy, qz and qw are all 0); for no rotation, set qw to 1")

// vectorFields is three number fields that are read and written together.
type vectorFields struct{ x, y, z *ecs.Field }

func vectorFieldsOf(c *ecs.Component, prefix string) vectorFields {
	return vectorFields{c.Field(prefix + "x"), c.Field(prefix + "y"), c.Field(prefix + "z")}
}

func (f vectorFields) get(e ecs.Entity) vec3 {
	return vec3{X: f.x.Float(e), Y: f.y.Float(e), Z: f.z.Float(e)}
}

func (f vectorFields) set(e ecs.Entity, v vec3) {
	f.x.SetFloat(e, v.X)
	f.y.SetFloat(e, v.Y)
	f.z.SetFloat(e, v.Z)
}

func (f vectorFields) floats(t *ecs.Table) (x, y, z []float64) {
	return t.Column(f.x).Floats(), t.Column(f.y).Floats(), t.Column(f.z).Floats()
}

// vectorSpecs declares the fields that vectorFieldsOf finds.
func vectorSpecs(prefix, doc string) []ecs.Spec {
	return []ecs.Spec{number(prefix+"x", 0, doc), number(prefix+"y", 0, doc), number(prefix+"z", 0, doc)}
}

func number(name string, initial float64, doc string) ecs.Spec {
	return ecs.Spec{Name: name, Kind: ecs.KindNumber, Range: ecs.Finite(), Default: ecs.Number(initial), Doc: doc}
}

func amount(name string, initial float64, doc string) ecs.Spec {
	spec := number(name, initial, doc)
	spec.Range = ecs.AtLeast(0)
	return spec
}

func vectorOf(items []ecs.Value) vec3 {
	return vec3{X: items[0].Float(), Y: items[1].Float(), Z: items[2].Float()}
}

// transforms is the Transform6DOF component.
type transforms struct {
	*ecs.Component
	position, axis vectorFields
	w              *ecs.Field
}

func (m *module) declareTransform() {
	const rotation = "The quaternion that turns local into world."
	fields := append(vectorSpecs("", "The position."), vectorSpecs("q", rotation)...)
	c := m.host.Component(ecs.Spec{
		Name: "Transform6DOF", Kind: ecs.KindRecord,
		Doc:    "A place and a rotation in 3D. Locally +z is the nose, +x is right and +y is up.",
		Fields: append(fields, number("qw", 1, rotation)),
		Check: func(v ecs.Value) error {
			if _, ok := (quat{vectorOf(v.Items()[3:]), v.Items()[6].Float()}).unit(); !ok {
				return errZeroQuaternion
			}
			return nil
		},
	})
	m.transform = transforms{c, vectorFieldsOf(c, ""), vectorFieldsOf(c, "q"), c.Field("qw")}
}

// rotation returns how e is turned. A mod can zero a quaternion one field at a
// time, which no write can refuse, so that is reported and mended here.
func (m *module) rotation(e ecs.Entity) quat {
	q, ok := quat{m.transform.axis.get(e), m.transform.w.Float(e)}.unit()
	if !ok {
		m.host.Report(fmt.Errorf("the Transform6DOF of %s %w", m.describe(e), errZeroQuaternion))
		m.transform.setRotation(e, q)
	}
	return q
}

func (t *transforms) setRotation(e ecs.Entity, q quat) {
	t.axis.set(e, q.axis)
	t.w.SetFloat(e, q.w)
}

func (m *module) describe(e ecs.Entity) string {
	if table, _ := m.world.Locate(e); table != nil && table.Type() != nil {
		return fmt.Sprintf("entity %d (%s)", e, table.Type().Name())
	}
	return fmt.Sprintf("entity %d", e)
}

// tracks is where each ship was when rounds last flew. Mods move ships however
// they like, and this is how the impact system learns the path.
type tracks struct {
	*ecs.Component
	position vectorFields
	tick     *ecs.Field
}

func (m *module) declareTrack() {
	fields := append(vectorSpecs("", ""), number("tick", -1, ""))
	for i := range fields {
		fields[i].Hidden = true
	}
	c := m.host.Component(ecs.Spec{Name: "shipTrack", Kind: ecs.KindRecord, Fields: fields,
		Doc: "The impact system's note of where a ship was last tick."})
	m.track = tracks{c, vectorFieldsOf(c, ""), c.Field("tick")}
	m.parts.Brings(c, ecs.Record())

	m.host.Func(native.Func{
		Name: "teleport", Params: []string{"ship", "to"}, Writes: true, Go: m.teleport,
		Doc: "Puts a ship at a point without flying it through the rounds in between.",
	})
}

func (m *module) teleport(ship ecs.Entity, target vector) error {
	to := vec3(target)
	if m.world.Exists(ship) && !m.transform.Has(ship) {
		return fmt.Errorf("%s has no Transform6DOF; give it one", m.describe(ship))
	}
	if err := checkPoint("to", to); err != nil {
		return err
	}
	m.transform.position.set(ship, to)
	m.track.position.set(ship, to)
	return nil
}

// advance notes where a ship is, and returns where it was a tick ago.
func (t *tracks) advance(ship ecs.Entity, now vec3, tick int64) vec3 {
	before := now
	if t.tick.Float(ship) == float64(tick-1) {
		before = t.position.get(ship)
	}
	t.position.set(ship, now)
	t.tick.SetFloat(ship, float64(tick))
	return before
}

func checkPoint(name string, v vec3) error {
	if finite := ecs.Finite(); !finite.Holds(extent(v)) {
		return fmt.Errorf("%s must have a finite x, y and z, not %g, %g, %g", name, v.X, v.Y, v.Z)
	}
	return nil
}
