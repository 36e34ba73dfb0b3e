package asset

import "github.com/umg/umg/internal/content/fontfile"

func decodeFont(_ string, data []byte) (*fontfile.Face, error) { return fontfile.Parse(data) }

// Font returns the font with this name. An unknown name gives a [*Missing].
func (l *Library) Font(name string) (*fontfile.Face, error) {
	face, err := l.fonts.find(name)
	return face, l.orUnsupported(err, ".woff", ".woff2", ".fnt", ".bdf")
}

// Fonts reads every font, and returns those that are sound, in load order.
func (l *Library) Fonts() (faces []*fontfile.Face) {
	for _, e := range l.fonts.all {
		if face, err := l.fonts.load(e); err == nil {
			faces = append(faces, face)
		}
	}
	return faces
}
