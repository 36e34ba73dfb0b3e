package snapshot

import (
	"fmt"
	"slices"
	"strings"
)

// maxSteps is how much of a long path to a value an error spells out.
const maxSteps = 12

// HasOpaque says whether any object could not be described.
func (s *State) HasOpaque() bool {
	return slices.ContainsFunc(s.Objects, func(o Object) bool { return o.Kind == Opaque })
}

// CheckSaveable names the first value that a save would lose. What a projection
// gave is not among them, as it can be computed again, and nor is what only a
// deleted entity holds.
func (s *State) CheckSaveable() error {
	if !s.HasOpaque() {
		return nil
	}
	c := checker{State: s, seen: make([]bool, len(s.Objects))}
	for _, storage := range s.Storage {
		if path, kind := c.find([]any{storage.Current, storage.Given}); kind != "" {
			return unsaveable(fmt.Sprintf("mod %s: umg.storage%s", storage.Mod, afterFirstStep(path)), kind)
		}
	}
	if err := c.script(); err != nil {
		return err
	}
	for _, timer := range s.Timers {
		if path, kind := c.find(timer.Arguments); kind != "" {
			return unsaveable(fmt.Sprintf("mod %s: delayed call of %q: arguments%s", timer.Mod, timer.Event, path), kind)
		}
	}
	for _, table := range s.World.Tables {
		if err := c.table(table); err != nil {
			return err
		}
	}
	return nil
}

// CheckValues is CheckSaveable for a list of values, which an error calls name.
func (s *State) CheckValues(name string, values []Value) error {
	if !s.HasOpaque() {
		return nil
	}
	c := checker{State: s, seen: make([]bool, len(s.Objects))}
	if path, kind := c.find(values); kind != "" {
		return unsaveable(name+path, kind)
	}
	return nil
}

func afterFirstStep(path string) string {
	_, rest, _ := strings.Cut(path, "]")
	return rest
}

func unsaveable(where, kind string) error {
	return fmt.Errorf("%s is %s, which cannot be saved; %s", where, kind, cureFor(where, kind))
}

// The kinds of opaque object that have cures of their own.
const (
	CarriedCoroutine = "a coroutine that is suspended inside a call from the engine, such as table.sort, string.gsub or require"
	HostedCoroutine  = "a coroutine that is suspended under --lua gopher"
	RunningCoroutine = "a coroutine that is running"
	LoadedFunction   = "a function that loadstring made during play"
)

func cureFor(where, kind string) string {
	switch {
	case kind == CarriedCoroutine || kind == RunningCoroutine:
		return "have it yield before or after that call"
	case kind == HostedCoroutine:
		return "run the game without that flag"
	case kind == LoadedFunction:
		return "compile it as the mod loads, or keep its text instead"
	case strings.HasPrefix(where, "mod ") || strings.HasPrefix(where, "entity "):
		return "make it as the mod loads, or keep plain data there"
	case strings.Contains(where, MetatableStep):
		return "name the metatable with umg.register as the mod loads"
	}
	return "keep plain data there, or name the value with umg.register as the mod loads"
}

// checker searches breadth first. An object is visited once over all its searches,
// as one that led to nothing opaque before cannot do so now.
type checker struct {
	*State
	seen []bool
}

func (c *checker) script() error {
	if c.Script == nil {
		return nil
	}
	for _, root := range c.Script.Required {
		if path, kind := c.find(root); kind != "" {
			return unsaveable(c.describeRoot(root)+path, kind)
		}
	}
	for _, module := range c.Script.Modules {
		if path, kind := c.find(module.Result); kind != "" {
			return unsaveable(fmt.Sprintf("mod %s: what %s returned%s", module.Mod, module.Path, path), kind)
		}
	}
	return nil
}

// describeRoot names a variable, a task or a declaration, and its mod.
func (s *State) describeRoot(root Value) string {
	at, _ := Index(root, len(s.Objects))
	o := &s.Objects[at]
	switch {
	case o.Kind == TaskObject && o.Source != nil:
		return fmt.Sprintf("mod %s: the task at %s:%d", o.Source.Mod, o.Source.File, o.Source.Line)
	case o.Kind == DeclarationObject && o.Source != nil:
		return fmt.Sprintf("mod %s: %s at %s:%d", o.Source.Mod, o.Name, o.Source.File, o.Source.Line)
	}
	mod, name := s.Script.Spell(o.Place)
	return fmt.Sprintf("mod %s: %s", mod, name)
}

func (c *checker) blame(component string) string {
	if c.Script == nil || c.Script.Users[component] == "" {
		return ""
	}
	return "mod " + c.Script.Users[component] + ": "
}

func (c *checker) table(t Table) error {
	for _, entry := range t.Entries {
		for i := 0; entry.Rule == "" && i < len(entry.Columns); i++ {
			for row, v := range entry.Columns[i].Values {
				if path, kind := c.find(v); kind != "" {
					entity := describeEntity(t.Entities.At(row), t.Type)
					return unsaveable(fmt.Sprintf("%s%s: component %s%s%s", c.blame(entry.Component), entity, entry.Component, c.World.fieldStep(&entry, i), path), kind)
				}
			}
		}
	}
	return nil
}

// describeEntity words an entity as tostring does.
func describeEntity(id uint64, typeName string) string {
	if typeName == "" {
		return fmt.Sprintf("entity %d", id)
	}
	return fmt.Sprintf("entity %d (%s)", id, typeName)
}

// visit is a value, and the key by which it was reached from an earlier one.
type visit struct {
	value, key Value
	from       int
}

// find returns the shortest path from root to an opaque object, and what that is.
func (c *checker) find(root Value) (path, kind string) {
	work := []visit{{value: root}}
	for i := 0; i < len(work); i++ {
		items, _ := work[i].value.([]any)
		for j, item := range items {
			work = append(work, visit{item, float64(j + 1), i})
		}
		if at, ok := Index(work[i].value, len(c.Objects)); ok && !c.seen[at] {
			c.seen[at] = true
			object := &c.Objects[at]
			if object.Kind == Opaque {
				return pathTo(work, i), object.Name
			}
			object.eachPart(func(key, value Value) { work = append(work, visit{value, key, i}) })
		}
	}
	return "", ""
}

// eachPart visits what an object holds, each with the key that spells the way to it.
func (o *Object) eachPart(visit func(key, value Value)) {
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		key := o.Pairs[i]
		if name, ok := key.(string); ok && (o.Kind == ClosureObject || o.Kind == FrameObject) {
			name, _, _ = strings.Cut(name, "@")
			visit(literal(", local "+name), o.Pairs[i+1])
			continue
		}
		visit(key, o.Pairs[i+1])
		visit(literal(".<a key>"), key)
	}
	visit(literal(MetatableStep), o.Metatable)
	for i, item := range o.Items {
		if o.Kind == TableObject {
			visit(float64(i+1), item)
		} else {
			visit(literal(""), item)
		}
	}
}

// MetatableStep spells the path from a table to its metatable.
const MetatableStep = ".<metatable>"

type literal string

func pathTo(work []visit, at int) string {
	var steps []string
	for ; at > 0; at = work[at].from {
		switch key := work[at].key.(type) {
		case literal:
			steps = append(steps, string(key))
		case string:
			steps = append(steps, "."+key)
		case float64, bool:
			steps = append(steps, fmt.Sprintf("[%v]", key))
		default:
			steps = append(steps, "[?]")
		}
	}
	return joinBackward(steps)
}

// joinBackward spells steps that were gathered from the last, leaving out the middle of many.
func joinBackward(steps []string) string {
	steps = slices.DeleteFunc(steps, func(step string) bool { return step == "" })
	slices.Reverse(steps)
	if len(steps) > maxSteps {
		steps = slices.Replace(steps, maxSteps/2, len(steps)-maxSteps/2, "...")
	}
	return strings.Join(steps, "")
}
