package snapshot

import "slices"

// FirstDifferentVariable names a variable, task or declaration in which two saves of one
// game differ, or returns "" if there is none. It is for what the hash leaves out, so the
// saves should have the same hash, and the same code.
func FirstDifferentVariable(a, b *State) string {
	if a.Script == nil || b.Script == nil {
		return ""
	}
	d := differ{a: a, b: b, partners: make([]int, len(a.Objects)), taken: make([]bool, len(b.Objects))}
	rootsA, rootsB := a.Script.Required, b.Script.Required
	for i := range min(len(rootsA), len(rootsB)) {
		nameA, nameB := a.describeRoot(rootsA[i]), b.describeRoot(rootsB[i])
		if nameA != nameB && slices.ContainsFunc(rootsB[i:], func(root Value) bool { return b.describeRoot(root) == nameA }) {
			return nameB
		}
		if path, differs := d.find(rootsA[i], rootsB[i]); differs {
			return nameA + path
		}
	}
	switch {
	case len(rootsA) > len(rootsB):
		return a.describeRoot(rootsA[len(rootsB)])
	case len(rootsB) > len(rootsA):
		return b.describeRoot(rootsB[len(rootsA)])
	}
	return ""
}

// differ walks two states side by side, pairing each object of one with one of the other.
type differ struct {
	a, b     *State
	partners []int // from 1
	taken    []bool
}

func (d *differ) find(rootA, rootB Value) (path string, differs bool) {
	work, others := []visit{{value: rootA}}, []Value{rootB}
	for i := 0; i < len(work); i++ {
		atA, isObjectA := Index(work[i].value, len(d.a.Objects))
		atB, isObjectB := Index(others[i], len(d.b.Objects))
		if !isObjectA || !isObjectB {
			if !samePlain(work[i].value, others[i]) {
				return pathTo(work, i), true
			}
			continue
		}
		if d.partners[atA] == atB+1 {
			continue
		}
		if d.partners[atA] != 0 || d.taken[atB] || !d.alike(&d.a.Objects[atA], &d.b.Objects[atB]) {
			return pathTo(work, i), true
		}
		d.partners[atA], d.taken[atB] = atB+1, true
		d.a.Objects[atA].eachPart(func(key, value Value) { work = append(work, visit{value, key, i}) })
		d.b.Objects[atB].eachPart(func(_, value Value) { others = append(others, value) })
		if len(work) != len(others) {
			return pathTo(work, i), true
		}
	}
	return "", false
}

// alike compares all but the parts. Turns and places in lists are numbered afresh in each save.
func (d *differ) alike(a, b *Object) bool {
	sameID := a.ID == b.ID || a.Kind == DeclarationObject || a.Kind == GoneObject
	return a.Kind == b.Kind && a.Name == b.Name && sameID && len(a.Items) == len(b.Items) &&
		(a.Place == 0) == (b.Place == 0) && (a.Source == nil) == (b.Source == nil) &&
		(a.Source == nil || a.Source.File == b.Source.File && a.Source.Line == b.Source.Line) &&
		(a.Place == 0 || d.a.Script.Places[a.Place-1].Step == d.b.Script.Places[b.Place-1].Step)
}
