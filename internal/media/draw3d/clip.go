package draw3d

import "github.com/umg/umg/internal/media/draw"

// corner is a coloured point in the camera's frame.
type corner struct {
	at    Vec
	color draw.Color
}

func (a corner) toward(b corner, t float64) corner {
	return corner{a.at.Add(b.at.Sub(a.at).Times(t)), a.color.Toward(b.color, float32(t))}
}

// cut appends to kept what the plane keeps of a convex polygon.
func (p *plane) cut(kept, polygon []corner) []corner {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		toA, toB := p.distance(a.at), p.distance(b.at)
		if toA >= 0 {
			kept = append(kept, a)
		}
		if toA >= 0 && toB < 0 || toA < 0 && toB >= 0 {
			kept = append(kept, a.toward(b, toA/(toA-toB)))
		}
	}
	return kept
}

// clipLine returns the stretch of a line that is in view.
func (c *Camera) clipLine(a, b corner) (corner, corner, bool) {
	for i := range c.planes {
		switch toA, toB := c.planes[i].distance(a.at), c.planes[i].distance(b.at); {
		case toA >= 0 && toB >= 0:
		case toA < 0 && toB >= 0:
			a = a.toward(b, toA/(toA-toB))
		case toA >= 0 && toB < 0:
			b = a.toward(b, toA/(toA-toB))
		default:
			return a, b, false
		}
	}
	return a, b, true
}
