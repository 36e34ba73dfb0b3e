package sprites

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/sprites/internal/aseprite"
)

// The limits of a game's sheets, taken together.
const (
	maxSheets = 10_000
	maxPixels = aseprite.MaxPixels
	maxSteps  = 1 << 20 // the frames of all sheets and of all their tags
)

// library is a game's sheets.
type library struct {
	defined      map[string]*sheet
	files        sheetFiles
	recentSheets memo[sheet]
	pixels       int
	steps        int
	// duringPlay has the definitions that the mods' files will not make again at a load.
	duringPlay []namedDefinition
	playing    bool
}

// missingSheet stands in for one that a save names and the mods no longer have.
var missingSheet = &sheet{}

// sheetNamed looks among the defined sheets, and then among the files.
func (s *sprites) sheetNamed(name string) (*sheet, error) {
	if sheet := s.defined[name]; sheet != nil {
		return sheet, nil
	}
	file, err := s.fileNamed(name)
	if err == nil {
		return file.sheet, file.err
	}
	if _, missing := s.host.Image(name); missing == nil {
		return nil, fmt.Errorf("no sprite sheet %.60q; cut up the image of that name first, as in sprites.define(%[1]q, { image = %[1]q, width = 16, height = 16 })", name)
	}
	if near := native.Suggest(name, slices.Sorted(maps.Keys(s.defined))); strings.HasPrefix(near, "; try") {
		return nil, fmt.Errorf("no sprite sheet %.60q%s", name, near)
	}
	return nil, fmt.Errorf("%w, or call sprites.define first", err)
}

// admit counts a sheet against the limits, in place of another unless that is nil.
func (l *library) admit(added, replaced *sheet) error {
	pixels, steps := l.pixels+added.pixels, l.steps+added.steps()
	if replaced != nil {
		pixels -= replaced.pixels
		steps -= replaced.steps()
	}
	if pixels > maxPixels {
		return fmt.Errorf("with this sheet the mods have over %d megapixels of frames; use fewer or smaller ones", maxPixels>>20)
	}
	if steps > maxSteps {
		return fmt.Errorf("with this sheet the mods' sheets and tags have over %d frames in all; use fewer", maxSteps)
	}
	l.pixels, l.steps = pixels, steps
	return nil
}

func (s *sheet) steps() int {
	steps := len(s.pictures)
	for _, clip := range s.tags {
		steps += len(clip.frames)
	}
	return steps
}

// sheetAt is sheetNamed for what a column holds.
func (s *sprites) sheetAt(name float64) *sheet {
	slot := s.recentSheets.slot(name)
	if slot.value == nil {
		var err error
		slot.value, err = s.sheetNamed(s.world.Interned(name))
		if err != nil {
			s.host.Warn(fmt.Errorf("a saved sprite cannot be shown: %w", err))
			slot.value = missingSheet
		}
	}
	return slot.value
}

// clipAt returns nil for a sheet that has gone. A tag that has gone plays the whole sheet.
func (s *sprites) clipAt(sheetName, tag float64) *clip {
	sheet := s.sheetAt(sheetName)
	if sheet == missingSheet {
		return nil
	}
	slot := sheet.recentTags.slot(tag)
	if slot.value == nil {
		slot.value = sheet.whole
		if !math.IsNaN(tag) {
			slot.value = cmp.Or(sheet.tags[tagKey(s.world.Interned(tag))], sheet.whole)
		}
	}
	return slot.value
}

// memo remembers what interned names stood for, with no hashing.
// Names are numbered as they come, so neighbours never evict each other.
type memo[T any] [64]memoSlot[T]

type memoSlot[T any] struct {
	name  uint64
	value *T
}

// slot returns the place for a name, which is empty unless it was the last to be there.
func (m *memo[T]) slot(name float64) *memoSlot[T] {
	var number uint64 // 0 for nil
	if name >= 0 {
		number = uint64(int64(name)) + 1
	}
	slot := &m[number%uint64(len(m))]
	if slot.name != number {
		*slot = memoSlot[T]{name: number}
	}
	return slot
}
