package dialect

import "github.com/umg/umg/lua/internal/persist"

// Saveable makes a blank one of each kind of userdata that saves can hold.
var Saveable = []func() persist.Custom{
	func() persist.Custom { return &Generator{} },
	func() persist.Custom { return &Transform{} },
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

// Saved implements persist.Custom.
func (t *Transform) Saved() (saved []any) {
	for _, x := range t.Matrix {
		saved = append(saved, x)
	}
	return saved
}

// Restore implements persist.Custom.
func (t *Transform) Restore(saved []any) bool {
	return len(saved) == len(t.Matrix) && readNumbers(t.Matrix[:], saved)
}

func readNumbers(into []float64, saved []any) (ok bool) {
	for i := range into {
		if into[i], ok = saved[i].(float64); !ok {
			return false
		}
	}
	return true
}
