package ecs

import "fmt"

// names is the vocabulary of interned strings.
//
// A name's number is its place among the entries, and above that how often the
// place has been reused. No number ever stands for two names, so one that is kept
// after its name is freed matches nothing.
type names struct {
	entries []name
	free    []int
	numbers map[string]float64
	recent  [64]Value // short strings that were last put in boxed columns
}

type name struct {
	number float64
	text   Value // nil while the place is free
	payer  string
	// pinned names have been given to Go code, which may keep their numbers.
	pinned, inUse bool
}

const namePlaces = 1 << 28

// newNames keeps the number 0 from any name, so that a zero field of a Go struct matches none.
func newNames() names { return names{entries: []name{{pinned: true}}, numbers: map[string]float64{}} }

// find returns the entry that a number stands for, or nil.
func (n *names) find(number float64) *name {
	if at := uint64(int64(number)) % namePlaces; at < uint64(len(n.entries)) && n.entries[at].number == number {
		return &n.entries[at]
	}
	return nil
}

func (n *names) text(number float64) Value {
	if entry := n.find(number); entry != nil {
		return entry.text
	}
	return Value{}
}

// shared returns an equal value that may be in use already. Rows with one word
// in them then point to one place, which stays in the cache as a loop reads them.
func (n *names) shared(v Value) Value {
	text := v.Text()
	if v.kind != KindString || text == "" || len(text) > maxNameLength {
		return v
	}
	slot := n.recentSlot(text)
	if slot.Text() != text {
		*slot = v
	}
	return *slot
}

// boxed is [String], and allocates nothing for a recent text.
func (n *names) boxed(text string) Value {
	if text != "" && n.recentSlot(text).Text() == text {
		return *n.recentSlot(text)
	}
	return String(text)
}

func (n *names) recentSlot(text string) *Value {
	return &n.recent[(len(text)+7*int(text[0])+31*int(text[len(text)-1]))%len(n.recent)]
}

// Intern returns the number that interned columns hold for text, which it keeps
// for as long as the world lasts. The number means nothing outside this world, so
// compare it but do not sort by it or save it.
func (w *World) Intern(text string) float64 {
	number := w.intern(text)
	w.names.find(number).pinned = true
	return number
}

// Interned returns the text for a number from [World.Intern] or a column. One from
// a column may give "" once no row holds it any more.
func (w *World) Interned(number float64) string { return w.names.text(number).Text() }

// intern returns a number that lasts for as long as some row holds it.
func (w *World) intern(text string) float64 {
	n := &w.names
	if number, known := n.numbers[text]; known {
		return number
	}
	at := len(n.entries)
	if last := len(n.free) - 1; last >= 0 {
		at, n.free = n.free[last], n.free[:last]
	} else {
		n.entries = append(n.entries, name{number: float64(at)})
	}
	entry := &n.entries[at]
	entry.text, entry.payer = String(text), w.payer()
	w.quotas.names.add(entry.payer)
	n.numbers[text] = entry.number
	return entry.number
}

// admitName says why a text cannot be interned. Names are freed only here, just
// before one would be refused, so the limit is on those in use, whatever the history.
func (w *World) admitName(text string) error {
	if len(text) > maxNameLength {
		return fmt.Errorf("is too long for a name; keep to %d bytes", maxNameLength)
	}
	quota := &w.quotas.names
	if quota.total < quota.limit {
		return nil
	}
	if _, known := w.names.numbers[text]; known || quota.check(w.payer()) == nil {
		return nil
	}
	w.freeUnusedNames()
	if err := quota.check(w.payer()); err != nil {
		return fmt.Errorf("is one name too many: %w", err)
	}
	return nil
}

// freeUnusedNames frees those that no row holds. All else keeps a name as its text.
func (w *World) freeUnusedNames() {
	n := &w.names
	for _, t := range w.tables[1:] {
		for i := 0; i < len(t.columns) && len(t.entities) > 0; i++ {
			if column := &t.columns[i]; column.storage == storeName {
				n.markUsed(column)
				w.effort += len(column.floats)
			}
		}
	}
	w.effort += len(w.tables) + len(n.entries)
	for at := range n.entries {
		entry := &n.entries[at]
		if entry.inUse || entry.pinned || entry.text.kind == KindNil {
			entry.inUse = false
			continue
		}
		delete(n.numbers, entry.text.Text())
		w.quotas.names.release(entry.payer)
		*entry = name{number: entry.number + namePlaces}
		n.free = append(n.free, at)
	}
}

func (n *names) markUsed(column *Column) {
	numbers := column.floats
	if !column.spread {
		numbers = []float64{column.constant}
	}
	for _, number := range numbers {
		if entry := n.find(number); entry != nil {
			entry.inUse = true
		}
	}
}
