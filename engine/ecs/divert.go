package ecs

import "slices"

// Divert leaves some components with no [Shortcut], in place of those that it was last
// given. Every read of them by a script then reaches its bindings.
//
// For the host only.
func (w Store) Divert(components []*Component) {
	for i, name := range w.shortcutNames {
		if !slices.Contains(components, name.component) && !slices.Contains(w.diverted, name.component) {
			continue
		}
		for _, t := range w.shortcutTables {
			if number := i + 1; number < len(t.shortcuts) {
				t.shortcuts[number] = noShortcut
			}
		}
	}
	w.diverted = components
}
