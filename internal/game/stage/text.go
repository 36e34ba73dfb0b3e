package stage

import "github.com/umg/umg/internal/media/draw"

// Font returns a built-in font, or one of the game's assets. "" is the regular one.
func (s *Stage) Font(name string) (draw.Font, error) { return s.Renderer.Fonts.Font(name) }
