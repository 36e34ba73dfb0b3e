package vm

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// A shape is the keys of a table, outside its list, in the order that they were
// first set. A key's position is its slot in the table's fields.
//
// Tables that are built alike share a shape, which never changes. A table that is
// used as a dictionary has a private one, which only grows. Either way a key keeps
// its slot for the life of the shape, so an instruction may cache (id, slot).
// Which sort a table has must never show, since it depends on what ran before.
type shape struct {
	id        int32 // 0 if the ids have run out
	indexSlot int32 // of "__index", or absent

	keys []Value
	// buckets hold 1 + a slot, or 0. They are probed linearly, and at most half full.
	buckets []uint32
	mask    uint64

	private     bool
	hasNewIndex bool // among its keys
	hasMode     bool // likewise
	hasSparse   bool // some key is, or was, a possible index of the list

	// latest is the child that was last moved to, which the loop tries first.
	latest   *shape
	children map[uint64]*shape // the shared shapes that have one key more, by its first word
	family   *family
	// live is how many keys a private shape's table had when it was last rebuilt.
	live int
}

// A family is all the shapes of one machine.
type family struct {
	empty  *shape
	shared int
	lastID int32
}

const (
	absent = -1

	// Past these a table gets a private shape. Keys that were worked out may be a
	// dictionary's, and have tighter bounds than those that are written in the code.
	maxSharedKeys, maxSharedShapes     = 48, 1 << 15
	maxComputedKeys, maxComputedShapes = 24, 1 << 13
	maxComputedChildren                = 16
)

func newFamily() *family {
	f := &family{}
	f.empty = f.newShape(nil, 0)
	return f
}

// newShape returns a shape with a copy of keys, and room for so many in all.
func (f *family) newShape(keys []Value, room int) *shape {
	s := &shape{family: f, indexSlot: absent, keys: make([]Value, 0, room)}
	if f.lastID < math.MaxInt32 {
		f.lastID++
		s.id = f.lastID
	}
	s.resizeBuckets()
	for _, key := range keys {
		s.add(key)
	}
	return s
}

func (s *shape) resizeBuckets() {
	s.buckets = make([]uint32, 2<<bits.Len(uint(max(cap(s.keys), 1)-1)))
	s.mask = uint64(len(s.buckets) - 1)
	for slot := range s.keys {
		s.link(slot)
	}
}

func (s *shape) link(slot int) {
	at := hashKey(s.keys[slot])
	for s.buckets[at&s.mask] != 0 {
		at++
	}
	s.buckets[at&s.mask] = uint32(slot + 1)
}

// add gives the next slot to a key that s lacks. There must be room.
func (s *shape) add(key Value) {
	slot := len(s.keys)
	s.keys = append(s.keys, key)
	s.link(slot)
	switch {
	case key.IsNumber():
		s.hasSparse = s.hasSparse || listIndex(key) > 0
	case key.bits == eventIndex.bits && key.Equals(eventIndex):
		s.indexSlot = int32(slot)
	case key.bits == eventNewIndex.bits && key.Equals(eventNewIndex):
		s.hasNewIndex = true
	case key.bits == eventMode.bits && key.Equals(eventMode):
		s.hasMode = true
	}
}

// grow gives a private shape room for so many keys.
func (s *shape) grow(room int) {
	s.keys = append(make([]Value, 0, room), s.keys...)
	s.resizeBuckets()
}

// nameHash is that of a short string, by its first word.
func nameHash(word uint64) uint64 { return word >> lengthBits }

// wordHash is that of a number or an object, by its two words combined.
func wordHash(word uint64) uint64 { return (word ^ word>>32) * golden >> 32 }

func hashKey(key Value) uint64 {
	switch {
	case !key.IsString():
		return wordHash(key.bits ^ uint64(uintptr(key.ref)))
	case key.textLength() > shortString:
		return hashText(key.text())
	}
	return nameHash(key.bits)
}

// find returns a key's slot, or absent. The key is not -0.
func (s *shape) find(key Value) int {
	for at := hashKey(key); ; at++ {
		slot := int(s.buckets[at&s.mask]) - 1
		if slot == absent {
			return absent
		}
		if k := &s.keys[slot]; k.bits == key.bits && (k.ref == key.ref || key.IsString() && k.text() == key.text()) {
			return slot
		}
	}
}

// probe is find for the loop, which can make no call. Given the hash and the first word
// of a number or a short string, it returns the first slot that has that word. The caller
// must compare the pointers, and leave it to find if they differ.
func (s *shape) probe(hash, word uint64) int {
	for ; ; hash++ {
		slot := int(*(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.buckets)), hash&s.mask*4))) - 1
		if slot == absent || s.key(slot).bits == word {
			return slot
		}
	}
}

func (s *shape) key(slot int) *Value { return unsafe.SliceData(s.keys).plus(slot) }

// child returns the shared shape that has one key more, or nil if there should be none.
func (s *shape) child(key Value, written bool) *shape {
	if s.private || !key.IsString() || key.textLength() > shortString {
		return nil
	}
	if next := s.latest; next != nil && next.keys[len(s.keys)].Equals(key) {
		return next
	}
	if s.children == nil {
		s.children = map[uint64]*shape{}
	}
	next := s.children[key.bits]
	if next == nil {
		if !s.mayBranch(written) {
			return nil
		}
		s.family.shared++
		next = s.family.newShape(append(slices.Clip(s.keys), key), len(s.keys)+1)
		s.children[key.bits] = next
	} else if !next.key(len(s.keys)).Equals(key) {
		return nil // another name has its hash
	}
	s.latest = next
	return next
}

func (s *shape) mayBranch(written bool) bool {
	if written {
		return len(s.keys) < maxSharedKeys && s.family.shared < maxSharedShapes
	}
	isRoot := len(s.keys) == 0 // every kind of record starts there
	return len(s.keys) < maxComputedKeys && s.family.shared < maxComputedShapes && (isRoot || len(s.children) < maxComputedChildren)
}
