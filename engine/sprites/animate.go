package sprites

import "github.com/umg/umg/engine/ecs"

// animate is the system. Handlers may spawn, so they wait until the columns are done with.
func (s *sprites) animate(float64) {
	s.ended = s.ended[:0]
	for _, t := range s.group.Tables() {
		if t.Len() > 0 && !s.isStill(t) {
			s.animateTable(t)
		}
	}
	for _, ended := range s.ended {
		if !s.world.Deleted(ended.Ent) {
			s.animationEnded.Call(ended)
		}
	}
}

// isStill spares a table of scenery the spreading of its columns.
func (s *sprites) isStill(t *ecs.Table) bool {
	speed, oneSpeed := t.Column(s.speed).Constant()
	due, oneDue := t.Column(s.due).Constant()
	return oneSpeed && speed == 0 || oneDue && due == never
}

// animateTable costs most rows an addition and a comparison: only one whose frame is due looks at its sheet.
func (s *sprites) animateTable(t *ecs.Table) {
	sheets, tags := t.Column(s.sheet).View(), t.Column(s.tag).View()
	speeds := t.Column(s.speed).View()
	times, dues := t.Column(s.time).Floats(), t.Column(s.due).Floats()
	frames := t.Column(s.frame).Floats()
	for row, e := range t.Entities() {
		if dues[row] == never {
			continue
		}
		times[row] += speeds.At(row)
		if times[row]+slack < dues[row] {
			continue
		}
		clip := s.clipAt(sheets.At(row), tags.At(row))
		if clip == nil {
			continue
		}
		frame, due := clip.at(times[row])
		frames[row], dues[row] = float64(frame+1), due
		if times[row]+slack >= clip.length {
			dues[row] = never
			s.ended = append(s.ended, AnimationEnded{e, s.world.Interned(tags.At(row))})
		}
	}
}
