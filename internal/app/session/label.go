package session

import (
	"bytes"
	"image/png"
	"slices"
	"sync"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/save"
)

const (
	// maxThumbnailEntities spares a vast world the pause of an extra frame.
	maxThumbnailEntities = 200_000
	// thumbnailTime is how long one may take to paint. What is painted by then will do.
	thumbnailTime = time.Second
)

// label is what a save says of itself, besides the game. It is taken at the moment of
// the save, and applied on any goroutine.
type label struct {
	header  save.Header
	picture *draw.Canvas
	mods    []*mod.Mod
	hashes  *modHashes
}

// newLabel comes after the copy of the game, which @draw might change. Only a save for
// the player's folder is dated, so that one run always gives --save the same bytes.
func (s *Session) newLabel(name string, forShelf bool) label {
	l := label{mods: s.Config.Mods, hashes: &s.hashes}
	if forShelf {
		l.header = save.Header{Name: name, Game: s.shelf.Game, Written: time.Now().UnixMilli()}
	}
	if forShelf && s.watched && s.fatal == nil && s.World.Len() <= maxThumbnailEntities {
		view := s.Stage.Input.Levels()
		l.picture = draw.NewCanvas()
		l.picture.Begin(view.Width, view.Height, min(save.ThumbnailWidth/float64(view.Width), save.ThumbnailHeight/float64(view.Height)))
		_ = s.Draw(l.picture, 1) // the next tick meets any limit that this has
		l.picture.Detach(thumbnailTime)
	}
	return l
}

func (l label) apply(game *save.Game) {
	h := &game.Header
	h.Name, h.Game, h.Written = l.header.Name, l.header.Game, l.header.Written
	h.Mods = slices.Clone(h.Mods)
	for i, m := range l.mods {
		h.Mods[i].Hash = l.hashes.ofOwn(m)
	}
	if l.picture != nil {
		var file bytes.Buffer
		frame, _ := l.picture.Rasterize(thumbnailTime)
		if png.Encode(&file, frame) == nil {
			h.Thumbnail = file.Bytes()
		}
	}
}

// modHashes reads each mod's files once, on any goroutine.
type modHashes struct {
	mu     sync.Mutex
	byName map[string]modHash
}

type modHash struct {
	of   *mod.Mod
	hash string
}

// of returns "" for a mod that cannot be read whole.
func (h *modHashes) of(m *mod.Mod) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byName == nil {
		h.byName = map[string]modHash{}
	}
	if h.byName[m.Name].of != m {
		hash, _ := m.Hash()
		h.byName[m.Name] = modHash{m, hash}
	}
	return h.byName[m.Name].hash
}

// ofOwn leaves out the bundled mods, whose changes are umg's to answer for.
func (h *modHashes) ofOwn(m *mod.Mod) string {
	if m.Origin.Form == mod.Bundled {
		return ""
	}
	return h.of(m)
}
