package persist

import (
	"fmt"
	"maps"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// umg.progress belongs to the player and not to the game, so a load must never turn it
// back. Its tables have the role lasting, which a save refers to and does not fill.

const (
	maxProgress = 1 << 20
	// maxProgressFaults is how many values that cannot be kept are named at a time.
	maxProgressFaults = 5
)

// progressKeeper is the state of every mod's umg.progress.
type progressKeeper struct {
	// latest is what was last fit to keep, the absent mods' too.
	latest progress.Tables
	// told are the faults that have been logged, as each is found at every look.
	told map[sim.Problem]bool
}

// makeProgress gives a mod the table that the run began with.
func (k *Keeper) makeProgress(m *bind.Mod) vm.Value {
	data := k.progress.latest[m.Name]
	if data == nil {
		return k.rt.VM.NewTable(0, 0).Value()
	}
	d := decoder{Keeper: k}
	d.special = func(int) vm.Value { return d.fail(snapshot.ErrDamaged) }
	if len(data) <= maxProgress && snapshot.Unmarshal(data, &d.objects) == nil && arePlainTables(d.objects) {
		d.made = unmade(len(d.objects))
		root := d.object(0)
		d.fillAll()
		if d.err == nil {
			return root
		}
	}
	k.progressFault(m, "umg.progress is damaged, so it starts empty")
	return k.rt.VM.NewTable(0, 0).Value()
}

func arePlainTables(objects []snapshot.Object) bool {
	for _, o := range objects {
		if o.Kind != snapshot.TableObject || o.Past != nil || o.Metatable != nil {
			return false
		}
	}
	return len(objects) > 0
}

// progressOf returns what a mod has as umg.progress now. It has none if it has overwritten umg.
func progressOf(m *bind.Mod) (_ vm.Value, ok bool) {
	if umg := umgTable(m); umg != nil {
		return umg.GetString("progress"), true
	}
	return vm.Nil, false
}

// Progress implements script.Keeper.
func (k *Keeper) Progress() progress.Tables {
	tables := progress.Tables{}
	maps.Copy(tables, k.progress.latest)
	for _, m := range k.rt.Mods {
		if data, ok := k.encodeProgress(m); ok && data == nil {
			delete(tables, m.Name)
		} else if ok {
			tables[m.Name] = data
		}
	}
	k.progress.latest = tables
	return tables
}

// encodeProgress returns nil for an empty table, and is not ok if none of it can be kept.
func (k *Keeper) encodeProgress(m *bind.Mod) (data []byte, ok bool) {
	const unchanged = "; it is kept as it was before"
	root, ok := progressOf(m)
	if !ok || root.IsNil() {
		return nil, ok
	}
	if root.Table() == nil {
		k.progressFault(m, fmt.Sprintf("umg.progress must be a table, not %s%s", bind.Describe(root), unchanged))
		return nil, false
	}
	w := walkProgress(root.Table())
	for _, fault := range w.faults {
		k.progressFault(m, fault+", which cannot outlive the run and is left out; keep only numbers, strings, booleans and tables of them there")
	}
	if w.size <= maxProgress {
		data = snapshot.Marshal(w.objects)
	}
	if w.size > maxProgress || len(data) > maxProgress {
		k.progressFault(m, fmt.Sprintf("umg.progress is over the limit of %d MB%s. Keep a run's own data in umg.storage", maxProgress>>20, unchanged))
		return nil, false
	}
	if len(w.objects[0].Items)+len(w.objects[0].Pairs) == 0 {
		return nil, true
	}
	return data, true
}

func (k *Keeper) progressFault(m *bind.Mod, message string) {
	problem := sim.Problem{Origin: ecs.Origin{Mod: m.Name}, Message: message}
	if !k.progress.told[problem] {
		k.progress.told[problem] = true
		k.rt.Log.Error(&problem)
	}
}

// progressWalk describes plain data, and leaves out the rest.
type progressWalk struct {
	objects []snapshot.Object
	met     []metTable
	numbers map[*vm.Table]int
	// size is less than the encoding's, and ends the walk once it passes the limit.
	size   int
	faults []string
}

// metTable is a table, and the way to it.
type metTable struct {
	table  *vm.Table
	parent int
	key    vm.Value
}

func walkProgress(root *vm.Table) *progressWalk {
	w := &progressWalk{met: []metTable{{table: root}}, numbers: map[*vm.Table]int{root: 0}}
	for at := 0; at < len(w.met) && w.size <= maxProgress; at++ {
		w.objects = append(w.objects, w.describe(at))
	}
	return w
}

func (w *progressWalk) describe(at int) (o snapshot.Object) {
	t := w.met[at].table
	length := t.Len()
	for i := 1; i <= length && w.size <= maxProgress; i++ {
		o.Items = append(o.Items, w.value(at, vm.Number(float64(i)), t.GetInt(i)))
	}
	for key, v := range t.All() {
		n, isNumber := key.AsNumber()
		switch {
		case w.size > maxProgress:
			return o
		case isNumber && n >= 1 && n <= float64(length) && n == math.Trunc(n):
		case key.Object() != nil:
			w.fault(at, vm.Nil, "has a key that is "+bind.Describe(key))
		default:
			if saved := w.value(at, key, v); saved != nil {
				o.Pairs = append(o.Pairs, w.value(at, key, key), saved)
			}
		}
	}
	return o
}

func (w *progressWalk) value(parent int, key, v vm.Value) snapshot.Value {
	w.size++
	if saved, ok := scalar(v); ok {
		return saved
	}
	switch v.Kind() {
	case vm.KindString:
		w.size += len(v.Text())
		return v.Text()
	case vm.KindTable:
		if _, met := w.numbers[v.Table()]; !met {
			w.numbers[v.Table()] = len(w.met)
			w.met = append(w.met, metTable{v.Table(), parent, key})
		}
		return snapshot.Reference(w.numbers[v.Table()])
	}
	w.fault(parent, key, "is "+bind.Describe(v))
	return nil
}

func (w *progressWalk) fault(at int, key vm.Value, what string) {
	if len(w.faults) == maxProgressFaults {
		return
	}
	path := step(key)
	for ; at > 0 && len(path) < maxNameLength; at = w.met[at].parent {
		path = step(w.met[at].key) + path
	}
	w.faults = append(w.faults, "umg.progress"+path+" "+what)
}

// lastingTables returns those in a mod's progress, but for its storage, which is the game's.
func lastingTables(m *bind.Mod) (tables []*vm.Table) {
	root, _ := progressOf(m)
	if root.Table() == nil {
		return nil
	}
	for _, met := range walkProgress(root.Table()).met {
		if met.table != storageOf(m).current.Table() {
			tables = append(tables, met.table)
		}
	}
	return tables
}

// holdProgress returns a function that gives each mod back the progress that it has now.
// A saved game may have assigned to umg.progress.
func (k *Keeper) holdProgress() (putBack func()) {
	held := map[*vm.Table]vm.Value{}
	for _, m := range k.rt.Mods {
		if root, ok := progressOf(m); ok {
			held[umgTable(m)] = root
		}
	}
	return func() {
		for umg, root := range held {
			umg.SetString("progress", root)
		}
	}
}
