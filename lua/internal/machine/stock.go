package machine

import lua "github.com/yuin/gopher-lua"

func throwStock(L *lua.LState) { Throw(L.Get(-1)) }

type heapWatch struct{}

func (*heapWatch) start(int64) {}
func (m *Machine) checkHeap()  {}

type census struct{ seen map[any]bool }

const censusCost = 1

func (m *Machine) takeCensus() census { return census{} }
