package render

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
)

// These bound the memory and the time that particles can take. Past them the
// oldest bursts go, new streams are not shown, and the rest of a frame's particles are skipped.
const (
	maxBursts            = 8192
	maxStreams           = 2048
	maxBurstsInStream    = 128
	maxParticlesPerFrame = 100_000
)

// Effect says how particles look and move. Speeds and lifetimes vary, up to those given.
type Effect struct {
	// Count is for a burst, and Rate, in particles a second, for a stream.
	Count int
	Rate  float64
	// Particles leave within Spread radians, centred on Angle.
	Speed, Angle, Spread float64
	// Drag slows them, by this share of their speed a second; Gravity pulls them down.
	Drag, Gravity   float64
	Lifetime, Depth float64
	Size, EndSize   float64
	Color, EndColor draw.Color
	Image           *asset.Image
	Additive        bool
}

// burst is particles that were born together. Where each is follows from the
// seed and the time, so there is nothing to update, and headless they cost nothing.
type burst struct {
	Effect
	x, y, born float64
	seed       uint64
}

// stream is the particles that a moving source has left.
type stream struct {
	key        float64
	bursts     []burst
	x, y, time float64
	owed       float64 // particles that are due
	// drawn is for this frame, and early says that it is usually drawn by the end of the group.
	drawn, early bool
}

// Particles are for show alone: they are not part of the world, and have their own random numbers.
type Particles struct {
	bursts  []burst
	streams []*stream
	byKey   map[float64]*stream
	seeds   uint64
	order   sorter
	shown   []burst // a copy for the group being drawn, whose handlers may add more

	canvas         *draw.Canvas
	now            float64
	resumed        bool // no frame came shortly before this one
	allowance      int
	shiftX, shiftY float64 // by which the canvas has been moved for an entity
}

// Burst throws particles from a point at a time in seconds.
func (p *Particles) Burst(effect Effect, x, y, time float64) { p.keep(p.newBurst(effect, x, y, time)) }

func (p *Particles) newBurst(effect Effect, x, y, time float64) burst {
	p.seeds++
	return burst{effect, x, y, time, p.seeds}
}

func (p *Particles) keep(b burst) {
	if len(p.bursts) >= maxBursts {
		p.bursts = slices.Delete(p.bursts, 0, maxBursts/4)
	}
	p.bursts = append(p.bursts, b)
}

func (p *Particles) expired(b burst) bool { return p.now >= b.born+b.Lifetime }

// begin lets what is left of streams that have stopped fade as bursts.
func (p *Particles) begin(canvas *draw.Canvas, now float64) {
	p.resumed = p.canvas == nil || now-p.now > 0.5
	p.canvas = canvas
	p.now = now
	p.allowance = maxParticlesPerFrame
	p.streams = slices.DeleteFunc(p.streams, func(s *stream) bool {
		stopped := !s.drawn
		s.drawn = false
		if stopped {
			delete(p.byKey, s.key)
			for _, b := range s.bursts {
				p.keep(b)
			}
		}
		return stopped
	})
	p.bursts = slices.DeleteFunc(p.bursts, p.expired)
}

// Stream draws the trail of a source that is now at x, y. It goes on for as long
// as it is drawn in every frame under the same key.
func (p *Particles) Stream(key float64, effect Effect, x, y float64) {
	x, y = x+p.shiftX, y+p.shiftY
	s := p.byKey[key]
	if s == nil {
		if len(p.streams) >= maxStreams {
			return
		}
		s = &stream{key: key, x: x, y: y, time: p.now}
		if p.resumed {
			s.time -= effect.Lifetime // a lone screenshot shows it in full flow
		}
		if p.byKey == nil {
			p.byKey = map[float64]*stream{}
		}
		p.streams = append(p.streams, s)
		p.byKey[key] = s
	}
	s.bursts = slices.DeleteFunc(s.bursts, p.expired)
	p.extend(s, effect, x, y)
	defer p.canvas.Restore(p.canvas.Isolate())
	p.canvas.Translate(-p.shiftX, -p.shiftY)
	tint := p.canvas.Color()
	for i := range s.bursts {
		p.draw(&s.bursts[i], tint)
	}
}

// drawStopped shows the streams whose entities have just gone. From the next frame they are bursts.
func (p *Particles) drawStopped(tint draw.Color) {
	for _, s := range p.streams {
		s.early = s.early || s.drawn
		if s.early && !s.drawn {
			for i := range s.bursts {
				p.draw(&s.bursts[i], tint)
			}
		}
	}
}

// extend spreads the particles that have come due along the way that the source took.
func (p *Particles) extend(s *stream, effect Effect, x, y float64) {
	elapsed := min(max(p.now-s.time, 0), effect.Lifetime)
	if math.Hypot(x-s.x, y-s.y) > 4*longestStep {
		s.x, s.y = x, y
	}
	effect.Count = int(effect.Rate*effect.Lifetime/maxBurstsInStream) + 1
	s.owed += elapsed * effect.Rate / float64(effect.Count)
	due := math.Floor(s.owed)
	for i := 1.0; i <= due && len(s.bursts) < maxBurstsInStream; i++ {
		t := i / due
		s.bursts = append(s.bursts, p.newBurst(effect, s.x+(x-s.x)*t, s.y+(y-s.y)*t, p.now-elapsed*(1-t)))
	}
	s.x, s.y = x, y
	s.time = p.now
	s.owed -= due
	s.drawn = true
}

// byDepth returns the bursts in drawing order.
func (p *Particles) byDepth() []item {
	p.shown = append(p.shown[:0], p.bursts...)
	p.order.items = p.order.items[:0]
	for i := range p.shown {
		p.order.add(item{key: sortKey(p.shown[i].Depth), index: int32(i)})
	}
	return p.order.sorted()
}

// drawBelow draws the bursts that lie below a depth, and returns the rest.
func (p *Particles) drawBelow(bursts []item, depth uint64, tint draw.Color) []item {
	for ; len(bursts) > 0 && bursts[0].key < depth; bursts = bursts[1:] {
		p.draw(&p.shown[bursts[0].index], tint)
	}
	return bursts
}

func (p *Particles) draw(b *burst, tint draw.Color) {
	p.allowance -= b.Count
	if p.allowance < 0 {
		return
	}
	age := max(p.now-b.born, 0)
	sprite := p.canvas.Sprite(b.Image)
	width, _ := b.Image.Size()
	reach := age
	if b.Drag > 0 {
		reach = -math.Expm1(-b.Drag*age) / b.Drag
	}
	var random rand.PCG
	random.Seed(b.seed, b.seed*0x9e3779b97f4a7c15)
	share := func() float64 { return float64(random.Uint64()>>11) / (1 << 53) }
	p.canvas.SetAdditive(b.Additive)
	for range b.Count {
		// Each takes three numbers, alive or not, so that it looks the same in every frame.
		angle := b.Angle + (share()-0.5)*b.Spread
		distance := reach * b.Speed * (0.25 + 0.75*share())
		life := age / (b.Lifetime * (0.6 + 0.4*share()))
		if life < 1 {
			sin, cos := math.Sincos(angle)
			scale := (b.Size + (b.EndSize-b.Size)*life) / float64(width)
			p.canvas.SetColor(tint.Times(b.Color.Toward(b.EndColor, float32(life))))
			p.canvas.Stamp(&sprite, b.x+cos*distance, b.y+sin*distance+b.Gravity*age*age/2, angle, scale, scale)
		}
	}
}
