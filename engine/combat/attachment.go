package combat

import (
	"errors"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/simmath"
)

// attachments is rebuilt from the components each time that it is used.
type attachments struct {
	// links has carriers before what they carry.
	links []link
	// roots gives the outermost carrier of each entity in links, and 0 for each in chain.
	roots map[ecs.Entity]ecs.Entity
	chain []ecs.Entity
}

// link is an entity that is carried. Its root began the tick at rootX, rootY.
type link struct {
	child, parent, root ecs.Entity
	rootX, rootY        float64
}

var errAttachmentLoop = errors.New("entities are attachedTo each other in a loop, so one has been let go; " +
	"attach each to a carrier that it does not carry")

// catchUpAttachments is the system that catches up with carriers that moved after order 40,
// as projectiles do.
func (c *combat) catchUpAttachments(float64) {
	c.linkAttachments()
	c.carryAttachments(false)
}

func (c *combat) linkAttachments() {
	a := &c.attachments
	a.links = a.links[:0]
	clear(a.roots)
	for _, t := range c.groups.attached.Tables() {
		for _, e := range t.Entities() {
			c.linkChain(e)
		}
	}
}

// linkChain links e and those of its carriers that are not linked yet.
func (c *combat) linkChain(e ecs.Entity) {
	a := &c.attachments
	a.chain = a.chain[:0]
	root := e
	for {
		known, seen := a.roots[root]
		if known != 0 {
			root = known
			break
		}
		if seen { // it is in this very chain
			c.host.Report(errAttachmentLoop)
			root = a.chain[len(a.chain)-1]
			a.chain = a.chain[:len(a.chain)-1]
			c.detach(root)
			delete(a.roots, root)
			break
		}
		parent := c.carrier(root)
		if parent == 0 {
			break
		}
		a.chain = append(a.chain, root)
		a.roots[root] = 0
		root = parent
	}
	rootX, rootY, _ := c.position(root)
	for i := len(a.chain) - 1; i >= 0; i-- {
		child := a.chain[i]
		l := link{child, ecs.EntityOf(c.attachedTo.Float(child)), root, rootX, rootY}
		c.noteOffset(l)
		a.links = append(a.links, l)
		a.roots[child] = root
	}
}

// carrier returns what carries e, or 0. It lets go of a carrier that is gone.
func (c *combat) carrier(e ecs.Entity) ecs.Entity {
	if !c.groups.attached.Accepts(uint64(e)) {
		return 0
	}
	parent := ecs.EntityOf(c.attachedTo.Float(e))
	if !c.world.Exists(parent) {
		c.detach(e)
	}
	if _, _, placed := c.position(parent); !placed {
		return 0
	}
	return parent
}

func (c *combat) detach(e ecs.Entity) {
	c.host.Report(c.attachedTo.component.Set(e, ecs.Value{}))
	c.attachment.component.Remove(e)
}

// noteOffset fills in an offset that was left out, or was meant for another carrier.
func (c *combat) noteOffset(l link) {
	offset := &c.attachment
	noted := ecs.EntityOf(offset.parent.Float(l.child))
	x, y := offset.x.Float(l.child), offset.y.Float(l.child)
	if noted == l.parent && given(x) && given(y) {
		return
	}
	if noted != 0 && noted != l.parent || !given(x) && !given(y) {
		childX, childY, _ := c.position(l.child)
		parentX, parentY, _ := c.position(l.parent)
		x, y = rotated(childX-parentX, childY-parentY, -c.offsetAngle(l))
	}
	offset.x.SetFloat(l.child, or(x, 0))
	offset.y.SetFloat(l.child, or(y, 0))
	offset.parent.SetFloat(l.child, float64(l.parent))
}

func (c *combat) offsetAngle(l link) float64 {
	if c.attachment.rotates.Float(l.child) != 1 {
		return 0
	}
	return or(c.rot.Float(l.parent), 0)
}

// carryAttachments puts each linked entity at its offset. If travelled, it counts
// as having made its root's move, for the projectiles that sweep past it.
func (c *combat) carryAttachments(travelled bool) {
	for _, l := range c.attachments.links {
		x, y, _ := c.position(l.parent)
		offsetX, offsetY := rotated(c.attachment.x.Float(l.child), c.attachment.y.Float(l.child), c.offsetAngle(l))
		x, y = x+offsetX, y+offsetY
		if x != c.x.Float(l.child) || y != c.y.Float(l.child) {
			c.x.SetFloat(l.child, x)
			c.y.SetFloat(l.child, y)
		}
		if travelled {
			rootX, rootY, _ := c.position(l.root)
			c.hitbox.movedX.SetFloat(l.child, rootX-l.rootX)
			c.hitbox.movedY.SetFloat(l.child, rootY-l.rootY)
		}
	}
}

// carries says whether a mover has this solid aboard, which must not block it.
func (c *combat) carries(mover, solid *body) bool {
	return len(c.attachments.links) > 0 && c.attachments.roots[solid.entity] == mover.entity
}

func rotated(x, y, angle float64) (float64, float64) {
	if angle == 0 {
		return x, y
	}
	sin, cos := simmath.Sin(angle), simmath.Cos(angle)
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}
