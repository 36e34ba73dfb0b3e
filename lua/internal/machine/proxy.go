package machine

import lua "github.com/yuin/gopher-lua"

// A Proxy is the Value of a userdata that poses as a table. The length
// operator and the library (ipairs, pairs, next, unpack, rawget, rawset,
// table.*) use these methods; indexing uses the userdata's metatable. Methods
// may raise errors, and never return a Go nil. A Proxy may also have
// Names() []string, to offer spelling hints more names than Next gives.
type Proxy interface {
	Len(L *lua.LState) int
	Get(L *lua.LState, key lua.LValue) lua.LValue
	Set(L *lua.LState, key, value lua.LValue)
	// Next starts at lua.LNil and ends with it.
	Next(L *lua.LState, key lua.LValue) (nextKey, value lua.LValue)
}

// A Sequence is a Proxy with a quick way to its items, which ipairs and
// proxy[i] then take. At counts from 1 and gives lua.LNil out of range.
type Sequence interface {
	At(L *lua.LState, i int) lua.LValue
}

// A Walker is the Value of a userdata that can be looped over as "for v in x".
// After gives what its __call would: lua.LNil comes first and last.
type Walker interface {
	After(L *lua.LState, previous lua.LValue) lua.LValue
}

// A Record is the Value of a userdata with a quick way to its named fields.
// The forms x.name, x:name() and x.name = v then go straight to it, without the
// metatable and without a call frame: L's stack holds no arguments.
type Record interface {
	GetField(L *lua.LState, field *Field) lua.LValue
	SetField(L *lua.LState, field *Field, value lua.LValue)
}

// A Field is a name at one place in a mod's code.
type Field struct {
	Name  string
	Key   lua.LValue // Name, boxed
	Cache any        // for the Record to remember what the name resolved to
}

// A Holder is the Value of a userdata that keeps Lua values alive.
type Holder interface {
	EachValue(visit func(lua.LValue))
}

// AsProxy returns the Proxy behind v, or nil.
func AsProxy(v lua.LValue) Proxy {
	if data, ok := v.(*lua.LUserData); ok {
		proxy, _ := data.Value.(Proxy)
		return proxy
	}
	return nil
}
