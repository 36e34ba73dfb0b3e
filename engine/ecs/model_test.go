package ecs_test

import (
	"maps"
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// The model keeps each entity as a map, and works projection out from scratch.

type modelRule struct {
	sources  []string
	target   string
	value    ecs.Value
	priority float64
}

type modelEntity struct {
	own      map[string]ecs.Value
	removing map[string]bool
	deleted  bool
}

// resolve returns what the entity should read once the world has been flushed.
func (m *modelEntity) resolve(rules []modelRule) map[string]ecs.Value {
	has := map[string]bool{}
	for name := range m.own {
		has[name] = true
	}
	fires := func(r modelRule) bool {
		return !slices.ContainsFunc(r.sources, func(name string) bool { return !has[name] })
	}
	for range rules {
		for _, r := range rules {
			has[r.target] = has[r.target] || fires(r)
		}
	}
	values, best := maps.Clone(m.own), map[string]float64{}
	for _, r := range rules {
		_, byHand := m.own[r.target]
		if priority, offered := best[r.target]; !byHand && fires(r) && (!offered || r.priority > priority) {
			values[r.target], best[r.target] = r.value, r.priority
		}
	}
	return values
}

func (m *modelEntity) flush() {
	maps.DeleteFunc(m.own, func(name string, _ ecs.Value) bool { return m.removing[name] })
	clear(m.removing)
}

func same(a, b ecs.Value) bool {
	if a.Kind() == ecs.KindRecord && b.Kind() == ecs.KindRecord {
		return slices.Equal(a.Items(), b.Items())
	}
	return a == b
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
