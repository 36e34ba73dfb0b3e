package lzma

import (
	"encoding/binary"
	"math/bits"
)

const (
	// longEnough is the length at which a match is taken without looking further.
	longEnough = 96
	maxDepth   = 32
	hashBits   = 20
)

// finder keeps the earlier places that start with the same four bytes in a binary tree, newest at the root.
// It stores places plus 1, so that 0 is none.
type finder struct {
	data     []byte
	byThree  [1 << 16]int32
	roots    [1 << hashBits]int32
	children [][2]int32
	found    []step
}

// common is how far the data at two places is the same, given that so much is known to be.
func common(data []byte, earlier, at, known, limit int) int {
	n := known
	for ; n+8 <= limit; n += 8 {
		if differ := binary.LittleEndian.Uint64(data[earlier+n:]) ^ binary.LittleEndian.Uint64(data[at+n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < limit && data[earlier+n] == data[at+n] {
		n++
	}
	return n
}

// insert must be called for each place in turn. It returns matches, each longer and further than the last.
func (f *finder) insert(at int) []step {
	f.found = f.found[:0]
	limit := min(longEnough, len(f.data)-at)
	if limit < 4 {
		return nil
	}
	const scatter = 2654435761
	four := binary.LittleEndian.Uint32(f.data[at:])
	best := minLength - 1
	try := func(earlier, known int) int {
		length := common(f.data, earlier, at, known, limit)
		if length > best {
			best = length
			f.found = append(f.found, step{int32(length), int32(at - earlier - 1 + recents)})
		}
		return length
	}
	latest := &f.byThree[four<<8*scatter>>16]
	if *latest > 0 {
		try(int(*latest-1), 0)
	}
	*latest = int32(at + 1)

	root := &f.roots[four*scatter>>(32-hashBits)]
	node := *root
	*root = int32(at + 1)
	// The old tree is split into what sorts before this place and what sorts after.
	ends := [2]*int32{&f.children[at][0], &f.children[at][1]}
	var known [2]int
	for depth := 0; node > 0 && depth < maxDepth; depth++ {
		earlier := int(node - 1)
		length := try(earlier, min(known[0], known[1]))
		if length == limit {
			*ends[0], *ends[1] = f.children[earlier][0], f.children[earlier][1]
			return f.found
		}
		side := one(f.data[earlier+length] > f.data[at+length])
		*ends[side], known[side] = node, length
		ends[side] = &f.children[earlier][1-side]
		node = *ends[side]
	}
	*ends[0], *ends[1] = 0, 0
	return f.found
}
