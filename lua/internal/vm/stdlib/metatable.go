package stdlib

import "github.com/umg/umg/lua/internal/vm"

// blank is the Data of userdata from newproxy, whose metatable is the mod's.
type blank struct{}

// getmetatable never gives a metatable of the engine's, or another mod's of strings.
func (lib *library) getmetatable(c vm.Call) int {
	v := valueArg(c, 1)
	_, isBlank := vm.As[blank](v)
	meta := c.Metatable(v)
	switch {
	case v.IsString():
		meta = lib.mod.StringMeta
	case v.Kind() == vm.KindUserdata && !isBlank:
		return c.ReturnOne(vm.False)
	case meta == nil:
		return c.ReturnOne(vm.Nil)
	}
	if guard := meta.Get(guardKey); !guard.IsNil() {
		return c.ReturnOne(guard)
	}
	return c.ReturnOne(meta.Value())
}

var guardKey = vm.String("__metatable")

func setmetatable(c vm.Call) int {
	t, meta := tableArg(c, 1), c.Arg(2).Table()
	if len(c.Args) < 2 || meta == nil && !c.Arg(2).IsNil() {
		c.BadArgument(2, "nil or table expected")
	}
	if old := t.Metatable(); old != nil && !old.Get(guardKey).IsNil() {
		c.Raise("cannot change a protected metatable")
	}
	c.SetMetatable(t, meta)
	return c.ReturnOne(t.Value())
}

func newproxy(c vm.Call) int {
	c.Charge(tableCost)
	data := &vm.Userdata{Data: blank{}}
	if _, ok := vm.As[blank](c.Arg(1)); ok {
		data.Meta = c.Arg(1).Userdata().Meta
	} else if c.Arg(1).Equals(vm.True) {
		data.Meta = c.NewTable(0, 0)
	} else if c.Arg(1).Truthy() {
		c.BadArgument(1, "boolean or proxy expected")
	}
	return c.ReturnOne(data.Value())
}

// IsProxy says whether v is from newproxy.
func IsProxy(v vm.Value) bool {
	_, ok := vm.As[blank](v)
	return ok
}

// NewProxy is newproxy().
func NewProxy() vm.Value { return vm.NewUserdata(blank{}) }
