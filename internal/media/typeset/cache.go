package typeset

import (
	"strings"
	"sync"
)

// maxCached is about how many letters each of a cache's two generations holds.
const maxCached = 1 << 17

type cacheKey struct {
	font *Font
	text string
}

// cache keeps shaped paragraphs, which serve for any size and width. When the young
// generation is full it becomes the old one, so what is in use is never lost.
type cache struct {
	mutex      sync.Mutex
	young, old map[cacheKey]*paragraph
	size       int
}

func (c *cache) shaped(font *Font, text string) *paragraph {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := cacheKey{font, text}
	if p := c.young[key]; p != nil {
		return p
	}
	p := c.old[key]
	if p == nil {
		p = shape(font, text)
	}
	if c.young == nil || c.size > maxCached {
		c.old, c.young = c.young, map[cacheKey]*paragraph{}
		c.size = 0
	}
	key.text = strings.Clone(text) // or it would keep alive all of a text that it is part of
	c.young[key] = p
	c.size += max(len(p.clusters), len(p.glyphs)) + len(text)/16 + 4
	return p
}
