package persist

import (
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
)

// objectRoom is an encoder's largest parts, made beforehand so that they need not grow.
type objectRoom struct {
	numbers map[any]snapshot.Value
	met     []vm.Value
	tables  []flatTable
}

func newObjectRoom(objects int) *objectRoom {
	return &objectRoom{make(map[any]snapshot.Value, objects), make([]vm.Value, 0, objects), make([]flatTable, 0, objects)}
}

// Reserve implements script.Keeper.
func (k *Keeper) Reserve() (work func()) {
	forEntities, objects := k.entities.Reserve(), k.lastMet+k.lastMet/8
	if forEntities == nil {
		return nil
	}
	return func() {
		forEntities()
		k.reserved.Store(newObjectRoom(objects))
	}
}

func (e *encoder) takeReserved() {
	room := e.reserved.Swap(nil)
	if room == nil {
		room = newObjectRoom(e.lastMet)
	}
	e.numbers, e.met, e.flat.tables = room.numbers, room.met, room.tables
}
