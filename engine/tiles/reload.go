package tiles

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// A map remembers what its file gave it. So when a saved game meets a file that has
// been edited, as under --watch, the edits show and what play has changed stays.

// beforeMods is the order at which a game that has just been loaded is brought up to date.
const beforeMods = -1e9

// The places of the fields in a spawned object's record.
const (
	keyField = iota
	entityField
	classField
	givenField
)

func (t *tiles) declareLoaded() {
	original := *t.maps.component.Spec()
	original.Name, original.Doc = "original", ""
	original.Hidden, original.Optional = true, true
	text := ecs.Spec{Kind: ecs.KindString}
	spawned := ecs.Spec{Kind: ecs.KindRecord, Fields: []ecs.Spec{
		keyField:    {Name: "key", Kind: ecs.KindNumber},
		entityField: {Name: "entity", Kind: ecs.KindEntity, Optional: true},
		classField:  {Name: "class", Kind: ecs.KindString},
		givenField:  {Name: "given", Kind: ecs.KindList, Elem: &text}, // names and spellings by turns
	}}
	t.files.loaded = t.host.Component(ecs.Spec{
		Name: "tiledMap", Kind: ecs.KindRecord, Doc: "Marks a map from tiles.load, and remembers what its file gave it.",
		Fields: []ecs.Spec{original, {Name: "spawned", Kind: ecs.KindList, Elem: &spawned, Hidden: true, Default: ecs.List()}},
	})
	loaded := native.Must(t.world.Group(t.files.loaded, t.maps.component))
	// A reload hears of a broken file here, while it can still keep the old game.
	loaded.OnAdded(ecs.Origin{Mod: moduleName}, func(r ecs.Reader) { t.host.Report(t.checkSource(r)) })

	// Files cannot change while a game runs, so once is enough.
	var first bus.Handle
	update := native.Must(bus.FindEvent[native.Delta](t.host.Bus(), "@update"))
	first = native.Must(update.On(bus.Options{Order: beforeMods, Name: "reload maps"}, func(native.Delta) {
		first.Cancel()
		for i := range loaded.Len() {
			t.host.Report(t.reload(loaded.At(i)))
		}
	}))
}

func (t *tiles) checkSource(r ecs.Reader) error {
	source := r.Field(t.maps.component.Field("source")).Text()
	if source == "" || t.files.read[source] != nil {
		return nil
	}
	f, err := t.fileNamed(source)
	if err == nil {
		err = t.checkObjects(f)
	}
	return err
}

func (t *tiles) remember(e ecs.Entity, f *mapFile, spawned map[int]spawnedObject) error {
	var records []ecs.Value
	for _, key := range slices.Sorted(maps.Keys(spawned)) {
		o := spawned[key]
		var given []ecs.Value
		for _, name := range slices.Sorted(maps.Keys(o.given)) {
			given = append(given, ecs.String(name), ecs.String(o.given[name]))
		}
		records = append(records, ecs.Record(ecs.Number(float64(key)), o.entity.Value(), ecs.String(o.class), ecs.List(given...)))
	}
	return t.files.loaded.Set(e, ecs.Record(f.layout.value(), ecs.List(records...)))
}

func (t *tiles) spawnedBy(e ecs.Entity) map[int]spawnedObject {
	spawned := map[int]spawnedObject{}
	for _, record := range t.files.loaded.Field("spawned").Get(e).Items() {
		fields := record.Items()
		o := spawnedObject{class: fields[classField].Text(), given: map[string]string{}}
		if entity := fields[entityField].Entity(); t.world.Exists(entity) {
			o.entity = entity
		}
		for given := fields[givenField].Items(); len(given) >= 2; given = given[2:] {
			o.given[given[0].Text()] = given[1].Text()
		}
		spawned[int(fields[keyField].Float())] = o
	}
	return spawned
}

// reload changes nothing if the file is as it was, or cannot be read.
func (t *tiles) reload(e ecs.Entity) error {
	m, f, _ := t.fileOf(e) // checkSource has reported any error
	original := t.files.loaded.Field("original").Get(e)
	if f == nil || original.Kind() != ecs.KindRecord {
		return nil
	}
	sameCells := same(original, f.layout.value())
	spawned := t.spawnedBy(e)
	if sameCells && f.sameObjects(spawned) {
		return nil
	}
	if !sameCells {
		if err := t.replaceCells(m, original, f); err != nil {
			return fmt.Errorf("%s: %w", f.File, err)
		}
	}
	return t.populate(e, f, spawned)
}

func same(a, b ecs.Value) bool {
	switch a.Kind() {
	case ecs.KindList, ecs.KindRecord:
		return slices.EqualFunc(a.Items(), b.Items(), same)
	case ecs.KindNumber, ecs.KindBool:
		return a.Float() == b.Float()
	}
	return a.Kind() == b.Kind() && a.Text() == b.Text()
}

func (f *mapFile) sameObjects(spawned map[int]spawnedObject) bool {
	found := 0
	for _, o := range f.objects {
		was, had := spawned[o.key]
		if had {
			found++
		}
		if had && was.class != o.Class || o.spawns != nil && !maps.Equal(was.given, o.spelled()) {
			return false
		}
	}
	return found == len(spawned)
}

// replaceCells gives a map its file's layout, and then repeats the edits that play had made.
func (t *tiles) replaceCells(m *tilemap, original ecs.Value, f *mapFile) error {
	var was tilemap
	was.read(original, original.Items()[layersField])
	if !was.intact() || was.chunkCount() != m.chunkCount() {
		return errDamaged
	}
	corner := sum(t.zeroOf(m), f.layout.firstCorner())
	if err := t.maps.component.Set(m.entity, f.layout.value()); err != nil {
		return err
	}
	t.x.Field("").SetFloat(m.entity, corner.X)
	t.y.Field("").SetFloat(m.entity, corner.Y)
	now, err := t.open(m.entity)
	if err != nil {
		return err
	}
	for i := range min(len(was.layers), len(m.layers)) {
		if into := now.namesake(&m.layout, i); into != nil {
			repeatEdits(m, &was.layers[i], &m.layers[i], now, into)
		}
	}
	return nil
}

// namesake returns the layer that stands for one of another layout, or nil. Layers
// with the same name pair off in order, and one that was renamed keeps its place.
func (l *layout) namesake(other *layout, index int) *layer {
	name := other.layers[index].name
	earlier := 0
	for _, each := range other.layers[:index] {
		if each.name == name {
			earlier++
		}
	}
	for i := range l.layers {
		if l.layers[i].name == name && earlier == 0 {
			return &l.layers[i]
		} else if l.layers[i].name == name {
			earlier--
		}
	}
	if len(l.layers) == len(other.layers) {
		return &l.layers[index]
	}
	return nil
}

func repeatEdits(old *tilemap, original, played *layer, now *tilemap, into *layer) {
	edited := map[int]*cells{}
	shift := old.first.Sub(now.first)
	for index := range played.chunks {
		before, after := original.chunk(index), played.chunk(index)
		left, top := old.corner(index)
		for i := 0; i < chunkCells && before != after; i++ {
			column, row := left+i%chunkSide+shift.X, top+i/chunkSide+shift.Y
			if before.at(i) == after.at(i) || !now.holds(column, row) {
				continue
			}
			target, within := now.locate(column, row)
			if edited[target] == nil {
				edited[target] = &cells{}
				into.chunk(target).unpack(edited[target])
			}
			edited[target][within] = after.at(i)
		}
	}
	for index, each := range edited {
		into.chunks[index] = ecs.String(string(each.pack()))
	}
}
