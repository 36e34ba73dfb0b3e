package beams

import "github.com/umg/umg/engine/native"

// laserRed is the colour of a beam whose entity has none.
var laserRed = native.Color{R: 1, G: 0.2, B: 0.15}

// draw shows a glow, the beam itself at its true width, a pale core, and a flare where it is stopped.
func (b *beams) draw(canvas native.Canvas, at native.Pose) {
	length, width := b.length.Float(at.Entity), b.width.Float(at.Entity)
	reach := min(or(b.reach.Float(at.Entity), 0), length)
	if !(reach > 0) {
		return
	}
	tint := canvas.Color()
	if tint.R == 1 && tint.G == 1 && tint.B == 1 {
		tint = native.Color{R: laserRed.R, G: laserRed.G, B: laserRed.B, A: tint.A}
	}
	canvas.Translate(at.X, at.Y)
	canvas.Rotate(at.Rot)
	for _, band := range [...]struct{ width, opacity, paleness float32 }{{2.2, 0.2, 0}, {1, 0.9, 0}, {0.4, 1, 0.85}} {
		pale := func(part float32) float32 { return part + float32((1-part)*band.paleness) }
		canvas.SetColor(native.Color{R: pale(tint.R), G: pale(tint.G), B: pale(tint.B), A: tint.A * band.opacity})
		half := float64(max(width, 1) * float64(band.width) / 2)
		canvas.Rectangle(0, -half, reach, 2*half)
		canvas.Circle(0, 0, half)
		if reach < length {
			canvas.Circle(reach, 0, 1.8*half)
		}
	}
}
