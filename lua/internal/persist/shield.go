package persist

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// Machines that play together draw different frames, so drawing must leave no mark on the
// game. The world refuses writes, but a plain table cannot without slowing every write in
// every tick. So the game's tables are copied before a frame, and compared after it.

// shield holds those copies. It keeps its room from frame to frame.
type shield struct {
	copies  []tableCopy
	objects []objectCopy
	seen    map[vm.Object]bool
	warned  map[holder]bool
}

// holder is where a table was found: a component, or else a mod's table of some name.
type holder struct {
	component *ecs.Component
	mod, name string
}

type tableCopy struct {
	holder
	table *vm.Table
	image baseline.Image
}

type objectCopy struct {
	Custom
	saved []any
}

// Shielded implements script.Keeper.
func (k *Keeper) Shielded(draw func()) {
	k.copyGameTables()
	draw()
	s := &k.shield
	for i := range s.copies {
		if c := &s.copies[i]; !c.image.Shows(c.table) {
			c.image.WriteTo(c.table)
			k.rt.VM.SetMetatable(c.table, c.image.Metatable.Table())
			k.warnOfWrite(c.holder)
		}
	}
	for _, object := range s.objects {
		object.Restore(object.saved)
	}
}

// copyGameTables takes those that the hash covers, and the progress.
func (k *Keeper) copyGameTables() {
	s := &k.shield
	if s.seen == nil {
		s.seen, s.warned = map[vm.Object]bool{}, map[holder]bool{}
	}
	clear(s.seen)
	s.copies, s.objects = s.copies[:0], s.objects[:0]
	for _, m := range k.rt.Mods {
		k.meetShielded(storageOf(m).current, holder{mod: m.Name, name: "umg.storage"})
		if progress, ok := progressOf(m); ok {
			k.meetShielded(progress, holder{mod: m.Name, name: "umg.progress"})
		}
	}
	k.rt.World.EachBoxed(k.meetComponent)
	timers, _ := k.rt.Bus.Timers()
	for _, timer := range timers {
		if args, ok := timer.Payload.(*bind.Arguments); ok {
			for _, v := range args.Values {
				k.meetShielded(v, holder{mod: timer.Mod, name: "the arguments of umg.after"})
			}
		}
	}
	for i := 0; i < len(s.copies); i++ {
		found := s.copies[i]
		found.image.Each(func(v vm.Value, _ bool) { k.meetShielded(v, found.holder) })
	}
}

func (k *Keeper) meetComponent(c *ecs.Component, v ecs.Value) {
	if object, ok := v.Object().(vm.Object); ok {
		k.meetShielded(object.Value(), holder{component: c})
	}
	for _, item := range v.Items() {
		k.meetComponent(c, item)
	}
}

func (k *Keeper) meetShielded(v vm.Value, in holder) {
	s, table := &k.shield, v.Table()
	custom, isCustom := vm.As[Custom](v)
	if table == nil && !isCustom || s.seen[v.Object()] {
		return
	}
	s.seen[v.Object()] = true
	if isCustom {
		s.objects = append(s.objects, objectCopy{custom, custom.Saved()})
		return
	}
	if len(s.copies) == cap(s.copies) {
		s.copies = append(s.copies, tableCopy{})
	} else {
		s.copies = s.copies[:len(s.copies)+1]
	}
	c := &s.copies[len(s.copies)-1]
	c.holder, c.table = in, table
	c.image.Copy(table)
}

func (k *Keeper) warnOfWrite(in holder) {
	if k.shield.warned[in] {
		return
	}
	k.shield.warned[in] = true
	if in.component != nil {
		in.mod, in.name = k.rt.UserOf(in.component), "the component "+in.component.Name()
	}
	k.rt.Log.Warn(&sim.Problem{Origin: ecs.Origin{Mod: in.mod}, Message: fmt.Sprintf(
		"drawing changed a table in %s, and that is undone, as each machine draws its own frames; change it in @tick or @update, or keep what is only for show in a local", in.name)})
}
