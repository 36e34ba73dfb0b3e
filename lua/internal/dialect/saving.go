package dialect

import (
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/persist"
)

// Saveable makes a blank one of each kind of userdata that saves can hold.
var Saveable = []func() persist.Custom{
	func() persist.Custom { return &Generator{} },
	func() persist.Custom { return &Transform{} },
	func() persist.Custom { return &folder{} },
}

// Saved implements persist.Custom.
func (g *Generator) Saved() []any {
	position, _ := g.Source.MarshalBinary() // it cannot fail
	return []any{g.Seed[0], g.Seed[1], string(position)}
}

// Restore implements persist.Custom.
func (g *Generator) Restore(saved []any) bool {
	if len(saved) != len(g.Seed)+1 {
		return false
	}
	position, _ := saved[len(g.Seed)].(string)
	return readNumbers(g.Seed[:], saved) && g.Source.UnmarshalBinary([]byte(position)) == nil
}

// Saved implements persist.Custom. A save has the matrix row by row.
func (t *Transform) Saved() []any {
	m := t.Matrix
	return []any{m.A, m.C, m.X, m.B, m.D, m.Y}
}

// Restore implements persist.Custom.
func (t *Transform) Restore(saved []any) bool {
	var n [6]float64
	if len(saved) != len(n) || !readNumbers(n[:], saved) {
		return false
	}
	t.Matrix = draw.Matrix{A: n[0], C: n[1], X: n[2], B: n[3], D: n[4], Y: n[5]}
	return true
}

func readNumbers(into []float64, saved []any) (ok bool) {
	for i := range into {
		into[i], ok = saved[i].(float64)
		if !ok {
			return false
		}
	}
	return true
}
