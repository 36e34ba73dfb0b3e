package tiles

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

// maxCachedNodes is the most in all lattices, at two bytes each, and maxLattices the most of those.
const (
	maxCachedNodes = 32_000_000
	maxLattices    = 256
)

// survey is what navigation knows of the obstacles: solid tiles, and solid bodies that
// have no velocity. All of it follows from the world, so none is saved.
type survey struct {
	solids  *ecs.Group
	journal *ecs.Journal
	// stills are the bodies' boxes, and unsettled says that they were read while a change awaited the flush.
	stills, spare []combat.Box
	unsettled     bool
	// digest is a sum over the obstacles, so a loaded game comes to the same one.
	digest uint64

	extent   extent
	measured bool
	lattices map[nav.Frame]*nav.Lattice
	nodes    int

	boxes []combat.Box
	rects []nav.Rect
}

func (t *tiles) openSurvey() {
	s, h := &t.survey, &t.hitbox
	s.solids = native.Must(t.world.Group(t.solid, h.component, t.x, t.y))
	s.journal = t.world.Journal(t.standsStill, t.x.Field(""), t.y.Field(""), t.solid.Field(""), h.w, h.h, h.radius)
	s.lattices = map[nav.Frame]*nav.Lattice{}
}

// standsStill says whether a table's entities are those of [combat.Space.Obstacles].
func (t *tiles) standsStill(table *ecs.Table) bool {
	moves := table.Has(t.vx) && table.Has(t.vy) || table.Has(t.attachedTo)
	return t.survey.solids.Matches(table) && !moves
}

// version differs whenever the obstacles do, and is never 0.
func (s *survey) version() uint64 { return s.digest | 1 }

// replace notes that some obstacles have given way to others.
func (s *survey) replace(before, after []combat.Box) {
	for i := range max(len(before), len(after)) {
		if i < len(before) && i < len(after) && before[i] == after[i] {
			continue
		}
		if i < len(before) {
			s.digest -= s.disturb(before[i])
		}
		if i < len(after) {
			s.digest += s.disturb(after[i])
		}
	}
}

// disturb forgets what is known round a box, and returns its part of the digest.
func (s *survey) disturb(b combat.Box) (digest uint64) {
	s.measured = false
	for _, l := range s.lattices {
		l.Forget(rectOf(b))
	}
	for _, x := range [...]float64{b.X, b.Y, b.W, b.H} {
		digest = (digest ^ math.Float64bits(x)) * 0x9e3779b97f4a7c15
		digest ^= digest >> 29
	}
	return digest
}

func rectOf(b combat.Box) nav.Rect {
	halfW, halfH := float64(b.W/2), float64(b.H/2)
	return nav.Rect{MinX: b.X - halfW, MinY: b.Y - halfH, MaxX: b.X + halfW, MaxY: b.Y + halfH}
}

// resurvey takes in every change, even those that await the flush.
func (t *tiles) resurvey() {
	s := &t.survey
	t.settleTerrain()
	changed, all := s.journal.TakeRows()
	unsettled := slices.ContainsFunc(s.solids.Tables(), func(table *ecs.Table) bool {
		return t.standsStill(table) && (table.Living() != len(table.AllEntities()) || !table.Settled(0))
	})
	if all || len(changed) > 0 || unsettled || s.unsettled {
		t.readStills()
	}
	s.unsettled = unsettled
	if !s.measured {
		s.extent = t.measure()
		s.measured = true
	}
}

func (t *tiles) readStills() {
	s := &t.survey
	stills := s.spare[:0]
	for _, table := range s.solids.Tables() {
		if len(table.AllEntities()) == 0 || !t.standsStill(table) {
			continue
		}
		x, y := table.Column(t.x.Field("")).View(), table.Column(t.y.Field("")).View()
		solid, shapes := table.Column(t.solid.Field("")).View(), t.hitbox.views(table)
		for row, e := range table.AllEntities() {
			stays := table.Settled(e) || t.solid.Get(e).Truthy() && t.hitbox.component.Has(e)
			if solid.At(row) == 1 && stays && !t.world.Deleted(e) {
				w, h := shapes.size(row)
				stills = append(stills, combat.Box{X: x.At(row), Y: y.At(row), W: w, H: h})
			}
		}
	}
	t.host.Spend(len(stills))
	s.replace(s.stills, stills)
	s.stills, s.spare = stills, s.stills
}

// lattice returns the one for a frame.
func (t *tiles) lattice(frame nav.Frame) *nav.Lattice {
	s := &t.survey
	if l := s.lattices[frame]; l != nil {
		return l
	}
	if s.nodes+frame.Nodes() > maxCachedNodes || len(s.lattices) == maxLattices {
		clear(s.lattices)
		s.nodes = 0
	}
	s.nodes += frame.Nodes()
	s.lattices[frame] = nav.NewLattice(frame, t.obstacles)
	return s.lattices[frame]
}

func (t *tiles) obstacles(area nav.Rect) []nav.Rect {
	s := &t.survey
	w, h := area.MaxX-area.MinX, area.MaxY-area.MinY
	s.boxes = t.space.Obstacles(s.boxes[:0], combat.Box{X: area.MinX + float64(w/2), Y: area.MinY + float64(h/2), W: w, H: h})
	s.rects = s.rects[:0]
	for _, b := range s.boxes {
		s.rects = append(s.rects, rectOf(b))
	}
	t.host.Spend(len(s.rects))
	return s.rects
}
