package sprites

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

type flashes struct {
	component                      *ecs.Component
	color, duration, age, strength *ecs.Field
	group                          *ecs.Group
}

func (s *sprites) declareFlash() {
	f := &s.flash
	f.component = s.host.Component(ecs.Spec{
		Name: "flash", Kind: ecs.KindRecord,
		Doc: "Covers an image or a sprite in one colour, fades, and then removes itself. Assign it again to flash again.",
		Fields: []ecs.Spec{
			{Name: "color", Kind: ecs.KindAny, Default: ecs.String("white"), Check: s.checkColor, Doc: "A colour, whose alpha is how fully it covers the image."},
			{Name: "duration", Kind: ecs.KindNumber, Range: ecs.AtLeast(0), Default: ecs.Number(0.1), Doc: "In seconds. It fades through the second half."},
			{Name: "age", Kind: ecs.KindNumber, Range: ecs.AtLeast(0), Default: ecs.Number(0), Hidden: true}, // in ticks
			{Name: "strength", Kind: ecs.KindNumber, Range: &ecs.Range{Max: 1}, Default: ecs.Number(1), Hidden: true},
		},
	})
	field := f.component.Field
	f.color, f.duration = field("color"), field("duration")
	f.age, f.strength = field("age"), field("strength")
	f.group = native.Must(s.world.Group(f.component))
}

func (s *sprites) checkColor(v ecs.Value) error {
	_, err := s.host.ReadColor(v)
	return isWrong(err)
}

// fadeFlashes judges a flash by its age before this tick, so that the shortest is still seen.
func (s *sprites) fadeFlashes(float64) {
	f := &s.flash
	for _, t := range f.group.Tables() {
		if t.Len() == 0 {
			continue
		}
		durations := t.Column(f.duration).View()
		ages, strengths := t.Column(f.age).Floats(), t.Column(f.strength).Floats()
		for row, e := range t.Entities() {
			ticks := float64(durations.At(row) * native.TickRate)
			if ages[row]+slack >= ticks {
				f.component.Remove(e)
				continue
			}
			strengths[row] = min(2*(1-ages[row]/ticks), 1)
			ages[row]++
		}
	}
}
