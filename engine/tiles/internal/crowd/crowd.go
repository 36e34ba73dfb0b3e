// Package crowd works out the pushes that keep round bodies from piling up.
//
// Bodies are sorted into a grid whose cells are as wide as they are, so each looks at
// three runs of three cells. Those much larger than the rest are left out, meet the
// grid one by one, and then get a grid of their own.
package crowd

import "math"

const (
	// stiffness is the share of an overlap by which each of two bodies is moved in a tick.
	stiffness = 0.25
	// braking turns how deep a body is in those ahead of it into the share of its own
	// move that is undone. Without it, the back of a crowd would crush the front.
	braking  = 4
	maxBrake = 0.9
	// maxRun is the most bodies that one looks at in a run, so that a heap costs no more than a crowd.
	maxRun = 12
	// chunkBodies is how many are given to a worker at a time.
	chunkBodies = 1024
)

// Body is a circle that is about to move by DX, DY.
type Body struct{ X, Y, Radius, DX, DY float64 }

// pressure is what the bodies that overlap one add up to.
type pressure struct{ x, y, ahead float64 }

// Crowd keeps its memory from tick to tick.
type Crowd struct {
	// Bodies are the caller's to fill.
	Bodies []Body
	// Parallel and Spend are those of the host.
	Parallel func(workers, chunks int, job func(worker, chunk int))
	Spend    func(items int) bool

	pressures []pressure
	left      []int32 // the bodies that have yet to be in a grid
	small     []int32
	grid      grid
	job       func(worker, chunk int)
}

// Press finds the overlaps among the bodies.
func (c *Crowd) Press() {
	if c.job == nil {
		c.job = c.pressChunk
	}
	c.pressures = append(c.pressures[:0], make([]pressure, len(c.Bodies))...)
	c.left = c.left[:0]
	for i := range c.Bodies {
		if c.Bodies[i].Radius > 0 {
			c.left = append(c.left, int32(i))
		}
	}
	for len(c.left) > 1 {
		largest := c.takeSmall()
		c.grid.sort(c.Bodies, c.small, largest)
		chunks := (len(c.small) + chunkBodies - 1) / chunkBodies
		c.Parallel(1+chunks/2, chunks, c.job)
		for _, i := range c.left {
			if c.Spend(c.pressLarge(i)) {
				return
			}
		}
	}
}

// Push returns what to add to a body's move.
func (c *Crowd) Push(body int, strength float64) (dx, dy float64) {
	b, p := &c.Bodies[body], &c.pressures[body]
	if p.x == 0 && p.y == 0 && p.ahead == 0 {
		return 0, 0
	}
	share := min(stiffness*strength, 0.5, b.Radius/math.Sqrt(square(p.x, p.y)))
	brake := 0.0
	if p.ahead > 0 {
		brake = min(p.ahead/math.Sqrt(square(b.DX, b.DY))*braking*strength, maxBrake)
	}
	return float64(p.x*share) - float64(b.DX*brake), float64(p.y*share) - float64(b.DY*brake)
}

func square(x, y float64) float64 { return float64(x*x) + float64(y*y) }

// takeSmall takes from those that are left all up to twice their mean radius, and returns the largest.
func (c *Crowd) takeSmall() (largest float64) {
	total := 0.0
	for _, i := range c.left {
		total += c.Bodies[i].Radius
	}
	limit := 2 * total / float64(len(c.left))
	large := c.left[:0]
	c.small = c.small[:0]
	for _, i := range c.left {
		radius := c.Bodies[i].Radius
		if radius > limit {
			large = append(large, i)
			continue
		}
		c.small = append(c.small, i)
		if radius > largest {
			largest = radius
		}
	}
	c.left = large
	return largest
}

func (c *Crowd) pressChunk(_, chunk int) {
	g := &c.grid
	for at := chunk * chunkBodies; at < min((chunk+1)*chunkBodies, len(g.members)); at++ {
		m := &g.members[at]
		b, p := &c.Bodies[m.body], &c.pressures[m.body]
		for row := -1; row <= 1; row++ {
			for first, count := int(m.cell)+row*g.columns-1, 3; count > 0; first = 0 {
				var run []member
				run, count = g.run(first, count)
				if len(run) > maxRun {
					run = run[at%(len(run)-maxRun+1):][:maxRun]
				}
				for i := range run {
					if other := &run[i]; m.overlaps(other) && other.body != m.body {
						p.add(b, m.body, other)
					}
				}
			}
		}
	}
}

// pressLarge presses a body against those in the grid, and returns how many it looked at.
func (c *Crowd) pressLarge(body int32) (looked int) {
	g, b := &c.grid, &c.Bodies[body]
	self := member{x: b.X, y: b.Y, radius: b.Radius, body: body}
	meet := func(run []member) {
		looked += len(run) + 1
		for i := range run {
			if other := &run[i]; self.overlaps(other) {
				c.pressures[body].add(b, body, other)
				c.pressures[other.body].add(&c.Bodies[other.body], other.body, &self)
			}
		}
	}
	reach := math.Ceil(b.Radius*g.density) + 1
	if !(reach < float64(g.columns/4)) { // its rows of cells could wrap onto each other
		meet(g.members)
		return looked
	}
	for row := -int(reach); row <= int(reach); row++ {
		run, over := g.run(g.cell(b.X, b.Y)+row*g.columns-int(reach), 2*int(reach)+1)
		meet(run)
		run, _ = g.run(0, over)
		meet(run)
	}
	return looked
}

func (p *pressure) add(b *Body, body int32, other *member) {
	dx, dy := b.X-other.x, b.Y-other.y
	reach, apart := b.Radius+other.radius, math.Sqrt(square(dx, dy))
	overlap := reach - apart
	if apart < 1e-9 {
		dx, dy = parting(body, other.body)
		apart = math.Sqrt(square(dx, dy))
	}
	scale := overlap / apart
	dx, dy = float64(dx*scale), float64(dy*scale)
	p.x, p.y = p.x+dx, p.y+dy
	if closing := -float64(dx*b.DX) - float64(dy*b.DY); closing > 0 {
		p.ahead += closing / reach
	}
}

// parting returns a direction for one of two bodies in the same place, and its opposite for the other.
func parting(a, b int32) (dx, dy float64) {
	mixed := (uint32(min(a, b))*0x9e3779b1 ^ uint32(max(a, b))) * 0x85ebca6b
	dx, dy = float64(mixed>>24)-127.5, float64(mixed>>16&0xff)-127.5
	if a < b {
		return -dx, -dy
	}
	return dx, dy
}
