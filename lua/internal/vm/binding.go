package vm

import (
	"errors"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

type (
	// An Error is a failure of Lua code.
	Error = machine.Error
	// Kind says what an Error means for the game.
	Kind = machine.Kind
	// A Proxy is the Value of a userdata that poses as a table.
	Proxy = machine.Proxy
	// A Sequence is a Proxy with a quick way to its items.
	Sequence = machine.Sequence
	// A Walker is the Value of a userdata with a quick way to run "for v in x".
	Walker = machine.Walker
	// A Record is the Value of a userdata with a quick way to its named fields.
	Record = machine.Record
	// A Field is a name at one place in a mod's code.
	Field = machine.Field
	// A Holder is the Value of a userdata that keeps Lua values alive.
	Holder = machine.Holder
)

// The kinds of error. The last two are fatal.
const (
	Ordinary    = machine.Ordinary
	Exhausted   = machine.Exhausted
	TimedOut    = machine.TimedOut
	OutOfMemory = machine.OutOfMemory
)

// MaxString is the most bytes that one string may have.
const MaxString = machine.MaxString

// Raise raises an error at the calling line of Lua. It does not return.
func Raise(L *lua.LState, format string, args ...any) { machine.Of(L).Raise(format, args...) }

// ChargeTo is [VM.Charge] for a binding that has only its state.
func ChargeTo(L *lua.LState, instructions int) { machine.Of(L).Charge(instructions) }

// Rethrow raises an error from Compile or a nested Call in the calling Lua code,
// keeping its place. It does not return.
func Rethrow(L *lua.LState, err error) {
	var e *Error
	switch {
	case !errors.As(err, &e):
		Raise(L, "%v", err)
	case e.Kind != Ordinary:
		panic(e)
	case e.Value != nil:
		machine.Throw(e.Value)
	}
	machine.Throw(lua.LString(e.Error()))
}

// Where returns the calling line of Lua, or "" if no Lua code is running.
func Where(L *lua.LState) (file string, line int) { return machine.Of(L).Where() }

// WhereIn is Where among the files that pass a test.
func WhereIn(L *lua.LState, wanted func(file string) bool) (file string, line int) {
	return machine.Of(L).WhereIn(wanted)
}

// CalledAsMethod reports whether the running Go function was called with a colon.
func CalledAsMethod(L *lua.LState) bool { return machine.Of(L).CalledAsMethod() }

// ToString is tostring(v). It may run a mod's __tostring, so it needs a running call.
func ToString(L *lua.LState, v lua.LValue) string { return machine.Of(L).ToString(v) }

// TypeName is type(v).
func TypeName(v lua.LValue) string { return machine.TypeName(v) }

// AsProxy returns the Proxy behind v, or nil.
func AsProxy(v lua.LValue) Proxy { return machine.AsProxy(v) }

// FormatNumber writes x as tostring does.
func FormatNumber(x float64) string { return number.Format(x) }

// Number boxes x, without allocating if it is a small whole number.
func Number(x float64) lua.LValue { return tables.Number(x) }

// NewTable makes a table with room for so many list items and named fields.
func NewTable(items, fields int) *lua.LTable { return tables.New(items, fields) }

// Len is #t.
func Len(t *lua.LTable) int { return tables.Len(t) }

// Get is rawget(t, key).
func Get(t *lua.LTable, key lua.LValue) lua.LValue { return tables.Get(t, key) }

// GetInt is rawget(t, i).
func GetInt(t *lua.LTable, i int) lua.LValue { return tables.GetInt(t, i) }

// Set is rawset(t, key, value). The key must not be nil or NaN.
func Set(t *lua.LTable, key, value lua.LValue) { tables.Set(t, key, value) }

// SetInt is rawset(t, i, value).
func SetInt(t *lua.LTable, i int, value lua.LValue) { tables.SetInt(t, i, value) }

// Next is next(t, key).
func Next(t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) { return tables.Next(t, key) }

// All visits t in the order of pairs. A table rebuilt in that order with Set
// has the same order.
func All(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] { return tables.All(t) }

// Lookup returns what a dotted path holds, without calling any metamethod.
func Lookup(value lua.LValue, path string) lua.LValue {
	for key := range strings.SplitSeq(path, ".") {
		table, ok := value.(*lua.LTable)
		if !ok {
			return lua.LNil
		}
		value = table.RawGetString(key)
	}
	return value
}
