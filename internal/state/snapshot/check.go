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
	cure := "keep plain data there, or name the value with umg.register as the mod loads"
	if strings.Contains(where, MetatableStep) {
		cure = "name the metatable with umg.register as the mod loads"
	}
	return fmt.Errorf("%s is %s, which cannot be saved; %s", where, kind, cure)
}

// checker searches breadth first. An object is visited once over all its searches,
// as one that led to nothing opaque before cannot do so now.
type checker struct {
	*State
	seen []bool
}

func (c *checker) table(t Table) error {
	for _, entry := range t.Entries {
		for i := 0; entry.Rule == "" && i < len(entry.Columns); i++ {
			for row, v := range entry.Columns[i].Values {
				if path, kind := c.find(v); kind != "" {
					return unsaveable(fmt.Sprintf("%s: component %s%s%s", describeEntity(t.Entities.At(row), t.Type), entry.Component, c.field(entry, i), path), kind)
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

func (c *checker) field(entry Entry, column int) string {
	if entry.Declared == 0 || len(c.World.Declared[entry.Declared-1].Fields) == 0 {
		return ""
	}
	return "." + c.World.Declared[entry.Declared-1].Fields[column].Name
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
		if at, ok := Index(work[i].value, len(c.Objects)); ok && !c.seen[at] {
			c.seen[at] = true
			object := &c.Objects[at]
			if object.Kind == Opaque {
				return pathTo(work, i), object.Name
			}
			for j := 0; j+1 < len(object.Pairs); j += 2 {
				work = append(work, visit{object.Pairs[j+1], object.Pairs[j], i}, visit{object.Pairs[j], literal(".<a key>"), i})
			}
			work = append(work, visit{object.Metatable, literal(MetatableStep), i})
			items = object.Items
		}
		for j, item := range items {
			work = append(work, visit{item, float64(j + 1), i})
		}
	}
	return "", ""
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
	slices.Reverse(steps)
	if len(steps) > maxSteps {
		steps = slices.Replace(steps, maxSteps/2, len(steps)-maxSteps/2, "...")
	}
	return strings.Join(steps, "")
}
