package mod

import (
	"maps"
	"slices"
	"strings"
)

// graph holds, for each mod, those that must load before it.
type graph map[*Mod][]*Mod

// loadOrder puts dependencies first and the rest by name, and fills in each
// mod's Dependencies.
func loadOrder(mods []*Mod) ([]*Mod, error) {
	slices.SortFunc(mods, func(a, b *Mod) int { return strings.Compare(a.Name, b.Name) })
	before, err := dependencyGraph(mods)
	if err != nil {
		return nil, err
	}
	var order []*Mod
	isWaiting := func(m *Mod) bool { return m.ancestors == nil }
	isReady := func(m *Mod) bool { return isWaiting(m) && !slices.ContainsFunc(before[m], isWaiting) }
	for range mods {
		next := mods[slices.IndexFunc(mods, isReady)] // the graph has no cycle, so one is
		next.ancestors = map[string]bool{}
		for _, earlier := range order {
			if slices.Contains(before[next], earlier) {
				next.Dependencies = append(next.Dependencies, earlier.Name)
				next.ancestors[earlier.Name] = true
				maps.Copy(next.ancestors, earlier.ancestors)
			}
		}
		order = append(order, next)
	}
	return order, nil
}

// dependencyGraph refuses a circle of uses. An optional dependency that would
// close a circle is dropped; going backwards leaves such mods in order of name.
func dependencyGraph(mods []*Mod) (graph, error) {
	named := map[string]*Mod{}
	for _, m := range mods {
		named[m.Name] = m
	}
	before := graph{}
	for _, m := range slices.Backward(mods) {
		for _, r := range m.Uses {
			if back := before.path(named[r.Name], m, map[*Mod]bool{}); back != nil {
				return nil, m.errorAt(r.Line, "these mods use each other in a circle: %s -> %s; move one of those links from uses to optional",
					m.Name, strings.Join(back, " -> "))
			}
			before[m] = append(before[m], named[r.Name])
		}
	}
	for _, m := range slices.Backward(mods) {
		for _, r := range m.Optional {
			if other := named[r.Name]; other != nil && before.path(other, m, map[*Mod]bool{}) == nil {
				before[m] = append(before[m], other)
			}
		}
	}
	return before, nil
}

// path returns the names along a chain of dependencies, or nil if there is none.
func (g graph) path(from, to *Mod, visited map[*Mod]bool) []string {
	if from == to {
		return []string{to.Name}
	}
	if visited[from] {
		return nil
	}
	visited[from] = true
	for _, next := range g[from] {
		if rest := g.path(next, to, visited); rest != nil {
			return append([]string{from.Name}, rest...)
		}
	}
	return nil
}
