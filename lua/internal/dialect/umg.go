package dialect

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

// logCost is what a line of log is billed, in instructions.
const logCost = 1000

var umgLibrary = api.Library{
	Title: "Dialect: umg",
	Doc:   "Names that mods written for Untitled Mod Game expect. Any mod may use them.",
	Values: []api.Value{
		{Name: "entities", Type: "table<string, umg.EntityType>", Doc: "The same as `server.entities`.",
			Make: func(m *api.Mod) lua.LValue { return m.Entities }},
		{Name: "umg.melt", Type: "fun(message: any, level: integer?)", Doc: "The same as `error`.",
			Make: func(m *api.Mod) lua.LValue { return m.Sandbox.Globals.RawGetString("error") }},
	},
	Funcs: slices.Concat(logFuncs("trace", "debug", "info", "warn", "error", "fatal"), []api.Func{
		{Name: "umg.inspect", Params: "value: any, options: table?", Returns: "string", Go: inspect,
			Doc: "Writes a value out for people to read, down to `options.depth` levels."},
		{Name: "umg.isEntity", Params: "value: any", Returns: "boolean", Go: func(c api.Call) int {
			_, ok := api.As[*api.Entity](c.Arg(1))
			return c.Return(lua.LBool(ok))
		}, Doc: "Whether the value is an entity, deleted or not."},
		{Name: "umg.getEntity", Params: "id: any", Returns: "umg.Entity?", Go: getEntity, Doc: "The entity with this `id`, if it exists."},
		{Name: "umg.view", Params: "...: string", Returns: "umg.Group", Go: api.NewGroup, Doc: "The same as `umg.group`."},
		{Name: "umg.rawcall", Params: "event: string, ...: any", Go: rawCall,
			Doc: "`umg.call` without checking the arguments. An event that is not defined has no handlers, so nothing happens."},
		{Name: "umg.isEventDefined", Params: "name: string", Returns: "boolean", Go: func(c api.Call) int {
			t := c.Bus.Topic(c.String(1))
			return c.Return(lua.LBool(t != nil && t.Reducer() == nil))
		}, Doc: "Whether an event has this name."},
		{Name: "umg.getQuestionReducer", Params: "name: string", Returns: "function?", Go: questionReducer,
			Doc: "The function that combines a question's answers, or nil if there is no such question."},
		{Name: "umg.getModName", Returns: "string", Go: func(c api.Call) int { return c.Return(lua.LString(c.Mod.Name)) },
			Doc: "The name of the mod whose code this is."},
		{Name: "umg.getLoadingContext", Returns: "{ modname: string }?", Go: func(c api.Call) int {
			if c.Loading == nil {
				return c.Return(lua.LNil)
			}
			return c.Return(tableWith("modname", c.Loading.Name))
		}, Doc: "Which mod's files are loading, so that a library can act for its caller. It is nil once all have loaded."},
		{Name: "umg.isNamespaced", Params: "name: string", Returns: "boolean", Go: func(c api.Call) int {
			return c.Return(lua.LBool(strings.Contains(c.String(1), ":")))
		}, Doc: "Whether the name has the form `mod:name`."},
		{Name: "umg.makeNamespacedString", Params: "mod: string, name: string", Returns: "string", Go: func(c api.Call) int {
			if len(c.String(1))+len(c.String(2)) >= vm.MaxString {
				c.Fail("the name is too long")
			}
			return c.Return(lua.LString(c.String(1) + ":" + c.String(2)))
		}, Doc: "Joins the two with a colon."},
		{Name: "umg.splitNamespacedString", Params: "name: string", Returns: "string, string", Go: func(c api.Call) int {
			mod, name, ok := strings.Cut(c.String(1), ":")
			if !ok {
				c.Fail("%q has no colon; test it with umg.isNamespaced first", mod)
			}
			return c.Return(lua.LString(mod), lua.LString(name))
		}, Doc: "Splits a name at its first colon."},
	}),
	Extensions: []api.Extension{
		{Class: api.EntityClass, Methods: []api.Func{
			{Name: "isOwned", Returns: "boolean", Go: always(lua.LTrue), Doc: "True: this side owns every entity."},
			{Name: "isClientSide", Returns: "boolean", Go: always(lua.LFalse), Doc: "False: there is no client side."},
		}},
		{Class: api.GroupClass, Methods: []api.Func{
			{Name: "size", Returns: "integer", Go: groupSize, Doc: "The same as `#group`."},
			{Name: "len", Returns: "integer", Go: groupSize, Doc: "The same as `#group`."},
			{Name: "contains", Params: "ent: any", Returns: "boolean", Go: api.GroupHas, Doc: "The same as `has`."},
			{Name: "ipairs", Returns: "fun(): integer, umg.Entity", Doc: "The same as `ipairs(group)`.", Go: func(c api.Call) int {
				return c.Return(nextMember, c.Arg(1), lua.LNumber(0))
			}},
		}},
	},
}

var nextMember = &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int {
	group, ok := api.As[*api.Group](L.Get(1))
	if !ok {
		vm.Raise(L, "use group:ipairs() in a for loop")
	}
	i := int(api.NumberOr(L.Get(2), 0)) + 1
	member := group.At(L, i)
	if member == lua.LNil {
		return 0
	}
	return api.Call{L: L}.Return(vm.Number(float64(i)), member)
}}

func always(v lua.LValue) func(api.Call) int { return func(c api.Call) int { return c.Return(v) } }

func tableWith(key, value string) *lua.LTable {
	table := vm.NewTable(0, 1)
	table.RawSetString(key, lua.LString(value))
	return table
}

func groupSize(c api.Call) int {
	return c.Return(vm.Number(float64(api.Self[*api.Group](c).Members.Len())))
}

func logFuncs(levels ...string) []api.Func {
	var funcs []api.Func
	for _, level := range levels {
		funcs = append(funcs, api.Func{
			Name: "umg.log." + level, Params: "...: any", Doc: "Writes a line to standard error, and does nothing else.",
			Go: func(c api.Call) int {
				var words []string
				for _, v := range c.Rest(1, nil) {
					words = append(words, vm.ToString(c.L, v))
					c.VM.Charge(logCost + len(words[len(words)-1]))
				}
				c.Logf(c.Mod.Name, "[%s] %s: %s", level, c.Origin(), strings.Join(words, " "))
				return 0
			},
		})
	}
	return funcs
}

func getEntity(c api.Call) int {
	ids := ecs.Range{Min: 1, Max: 1 << 53, Whole: true}
	if id := c.Number(1); ids.Holds(id) {
		return c.Return(c.EntityValue(ecs.Entity(id)))
	}
	return c.Return(lua.LNil)
}

func rawCall(c api.Call) int {
	if strings.HasPrefix(c.String(1), "@") {
		c.Fail("only the engine calls %q; define an event of your own", c.String(1))
	}
	if c.Bus.Topic(c.String(1)) != nil {
		_, err := c.Dispatch(c.Event(1), c.Rest(2, nil)...)
		c.Check(err)
	}
	return 0
}

// questionReducer gives a stock reducer as a function too, as callers expect one.
func questionReducer(c api.Call) int {
	t := c.Bus.Topic(c.String(1))
	if t == nil || t.Reducer() == nil {
		return c.Return(lua.LNil)
	}
	info := c.Info(t)
	if info.Reducer.Type() != lua.LTFunction {
		info.Reducer = c.L.NewFunction(func(L *lua.LState) int {
			// Stock reducers never fail.
			reply, _ := t.Reducer().Fold(api.ToReply([]lua.LValue{L.Get(1)}), api.ToReply([]lua.LValue{L.Get(2)}))
			L.Push(api.ReplyValue(reply, 0))
			return 1
		})
	}
	return c.Return(info.Reducer)
}
