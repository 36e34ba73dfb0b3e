package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// values compares two values and all that they lead to, breadth first. The
// difference has the path from them.
func (c *comparison) values(a, b Value) *Difference {
	if isPlain(a) && samePlain(a, b) {
		return nil
	}
	work, others := []visit{{value: a}}, []Value{b}
	for i := 0; i < len(work); i++ {
		partsA, partsB, d := c.open(work[i].value, others[i])
		if d != nil {
			return d.within("%s", pathTo(work, i))
		}
		for j := range max(len(partsA), len(partsB)) {
			if j >= min(len(partsA), len(partsB)) || !sameKey(partsA[j].key, partsB[j].key) {
				key, d := c.differentKeys(partsA[j:], partsB[j:])
				return d.within("%s", pathTo(append(work, visit{key: key, from: i}), len(work)))
			}
			work = append(work, visit{partsA[j].value, partsA[j].key, i})
			others = append(others, partsB[j].value)
		}
	}
	return nil
}

// part is something that a list or an object holds, and the key that spells the way to it.
type part struct{ key, value Value }

// open compares two values but for their parts, and returns those unless it has before.
func (c *comparison) open(a, b Value) (partsA, partsB []part, d *Difference) {
	listA, isListA := a.([]any)
	listB, isListB := b.([]any)
	atA, isObjectA := Index(a, len(c.a.Objects))
	atB, isObjectB := Index(b, len(c.b.Objects))
	switch {
	case isListA && isListB:
		return itemParts(listA), itemParts(listB), nil
	case isPlain(a) && samePlain(a, b), isObjectA && isObjectB && c.partners[atA] == atB+1:
		return nil, nil, nil
	case !isObjectA || !isObjectB:
		return nil, nil, c.differentValues(a, b)
	}
	objectA, objectB := &c.a.Objects[atA], &c.b.Objects[atB]
	switch {
	case !c.alike(objectA, objectB):
		return nil, nil, c.differentValues(a, b)
	case c.partners[atA] != 0:
		return nil, nil, &Difference{A: c.a.describe(a) + " that is also held elsewhere", B: "a separate one"}
	case c.taken[atB]:
		return nil, nil, &Difference{A: c.a.describe(a) + " of its own", B: "one that is also held elsewhere"}
	}
	c.partners[atA], c.taken[atB] = atB+1, true
	if objectA.Kind == GoneObject {
		c.deleted = append(c.deleted, [2]uint64{objectA.ID, objectB.ID})
	}
	return objectA.parts(), objectB.parts(), nil
}

// alike compares two objects but for their parts. Turns and places in lists are numbered afresh in each state.
func (c *comparison) alike(a, b *Object) bool {
	sameID := a.ID == b.ID || a.Kind == DeclarationObject || a.Kind == GoneObject || a.Kind == NestedView && a.Name != ""
	return a.Kind == b.Kind && a.Name == b.Name && sameID && a.Source.String() == b.Source.String() && c.a.lastStep(a) == c.b.lastStep(b)
}

// lastStep tells apart the things that the mods' files made.
func (s *State) lastStep(o *Object) string {
	if o.Place == 0 {
		return ""
	}
	return s.Script.Places[o.Place-1].Step
}

func itemParts(items []Value) []part {
	parts := make([]part, len(items))
	for i, item := range items {
		parts[i] = part{float64(i + 1), item}
	}
	return parts
}

func (o *Object) parts() (parts []part) {
	o.eachPart(func(key, value Value) { parts = append(parts, part{key, value}) })
	return parts
}

// differentKeys explains two runs of parts that do not begin with the same key.
func (c *comparison) differentKeys(a, b []part) (key Value, d *Difference) {
	if extra, ok := firstNotIn(a, b); ok {
		return extra.key, &Difference{A: c.a.describe(extra.value), B: "nil"}
	}
	if extra, ok := firstNotIn(b, a); ok {
		return extra.key, &Difference{A: "nil", B: c.b.describe(extra.value)}
	}
	next := func(s *State, parts []part) string {
		if len(parts) == 0 {
			return "no more keys"
		}
		return "the key " + s.describe(parts[0].key)
	}
	return literal(", in the order of pairs"), &Difference{A: next(c.a, a), B: next(c.b, b)}
}

func firstNotIn(parts, others []part) (first part, found bool) {
	keys := map[Value]bool{} // never asked for nil, which crashes Go 1.26 on wasm
	for _, p := range others {
		if p.key != nil {
			keys[p.key] = true
		}
	}
	at := slices.IndexFunc(parts, func(p part) bool { return p.key != nil && isPlain(p.key) && !keys[p.key] })
	if at < 0 {
		return part{}, false
	}
	return parts[at], true
}

// sameKey takes any two objects as the same, since a key is also compared as a part.
func sameKey(a, b Value) bool { return samePlain(a, b) || !isPlain(a) && !isPlain(b) }

func isPlain(v Value) bool {
	switch v.(type) {
	case int64, []any:
		return false
	}
	return true
}

func samePlain(a, b Value) bool {
	x, isNumberA := a.(float64)
	y, isNumberB := b.(float64)
	if isNumberA && isNumberB {
		return Bits(x) == Bits(y)
	}
	return a == b
}

func (c *comparison) differentValues(a, b Value) *Difference {
	textA, isTextA := c.a.text(a)
	textB, isTextB := c.b.text(b)
	if isTextA && isTextB {
		return DifferentTexts(textA, textB)
	}
	return &Difference{A: c.a.describe(a), B: c.b.describe(b)}
}

// text returns the string that v is, or refers to.
func (s *State) text(v Value) (text string, ok bool) {
	if at, ok := Index(v, len(s.Objects)); ok && s.Objects[at].Kind == StringObject {
		return s.Objects[at].Name, true
	}
	text, ok = v.(string)
	return text, ok
}

// describe words a value, with every digit of a number.
func (s *State) describe(v Value) string {
	if text, ok := s.text(v); ok {
		return quoted(text, 0)
	}
	if at, ok := Index(v, len(s.Objects)); ok {
		return s.describeObject(&s.Objects[at])
	}
	switch v := v.(type) {
	case nil:
		return "nil"
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case uint64:
		return describeEntity(v, "")
	case []any:
		return "a list or record"
	}
	return fmt.Sprint(v)
}

func (s *State) describeObject(o *Object) string {
	switch o.Kind {
	case TableObject, NamedTable:
		return "a table"
	case NamedFunction:
		return "the function " + o.Name
	case Opaque:
		return o.Name
	case EntityObject:
		return describeEntity(o.ID, "")
	case GoneObject:
		return "deleted " + row{table: &s.World.Gone[o.ID]}.String()
	case ClosureObject:
		return "the function at " + o.Source.String()
	case FrameObject:
		return "suspended at " + o.Name
	case ThreadObject:
		return "a coroutine that is " + o.Name
	case TaskObject:
		return "a task (" + cmp.Or(o.Source.String(), "ended") + ")"
	case TypeObject:
		return "the entity type " + o.Name
	case TimerObject:
		if o.ID == 0 {
			return "a delayed call that is over"
		}
		return fmt.Sprintf("delayed call %d", o.ID)
	}
	return "an object " + o.Name
}
