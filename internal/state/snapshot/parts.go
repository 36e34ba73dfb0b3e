package snapshot

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// Part is a short digest of one part of a game. Where two hashes differ, their
// parts tell what does.
type Part struct {
	_    struct{} `cbor:",toarray"`
	Name string
	Sum  uint32
}

// Parts returns them by name.
func (s *State) Parts() []Part {
	sums := map[string]uint32{}
	add := func(name string, data any) {
		Stream(data, func(piece []byte) { sums[name] = crc32.Update(sums[name], crc32.IEEETable, piece) })
	}
	add("the time", []any{s.Ticks, s.Paused})
	add("delayed calls", s.Timers)
	add("save files", s.Files)
	add("Lua tables (in umg.storage or components)", withoutHomes(s.Objects))
	for _, m := range s.Natives {
		add("the state of the native module "+m.Name, m)
	}
	for _, g := range s.Generators {
		add("the random numbers of "+g.Owner, g.State)
	}
	for _, t := range s.World.Tables {
		add(entitiesPart, []any{t.Type, t.Entities})
		for _, e := range t.Entries {
			add("component "+e.Component, visible(e.Columns))
		}
	}
	var parts []Part
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		parts = append(parts, Part{Name: name, Sum: sums[name]})
	}
	return parts
}

// entitiesPart names the part that has ids, types and order. If it differs, the
// components are bound to.
const entitiesPart = "which entities exist"

// Differences names the parts that are not the same in both lists.
func Differences(a, b []Part) (names []string) {
	counts := map[Part]int{}
	for _, part := range slices.Concat(a, b) {
		counts[part]++
	}
	for part, count := range counts {
		if count == 1 {
			names = append(names, part.Name)
		}
	}
	if slices.Contains(names, entitiesPart) {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "component ") })
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// WhatDiffers words the first few [Differences], to end a sentence with.
func WhatDiffers(a, b []Part) string {
	const maxNamed = 6
	switch names := Differences(a, b); {
	case len(names) == 0:
		return ""
	case len(names) > maxNamed:
		return fmt.Sprintf("; what differs: %s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	default:
		return "; what differs: " + strings.Join(names, ", ")
	}
}
