package dialect

import (
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// logCost is what a line of log is billed, in instructions.
const logCost = 1000

func umgLibrary(w *world.Binding) bind.Library {
	return bind.Library{
		Title: "Dialect: umg",
		Doc:   "Names that mods written for Untitled Mod Game expect. Any mod may use them.",
		Values: []bind.Value{
			{Name: "entities", Type: "table<string, umg.EntityType>", Doc: "The same as `server.entities`.",
				Make: func(m *bind.Mod) vm.Value { return m.Entities.Value() }},
			{Name: "umg.melt", Type: "fun(message: any, level: integer?)", Doc: "The same as `error`.",
				Make: func(m *bind.Mod) vm.Value { return m.Sandbox.Globals.GetString("error") }},
		},
		Funcs: slices.Concat(logFuncs("trace", "debug", "info", "warn", "error", "fatal"), []bind.Func{
			{Name: "umg.inspect", Params: "value: any, options: table?", Returns: "string", Go: inspect,
				Doc: "Writes a value out for people to read, down to `options.depth` levels."},
			{Name: "umg.isEntity", Params: "value: any", Returns: "boolean", Go: func(c bind.Call) int {
				_, ok := vm.As[*world.Entity](c.Arg(1))
				return c.Return(vm.Bool(ok))
			}, Doc: "Whether the value is an entity, deleted or not."},
			{Name: "umg.getEntity", Params: "id: any", Returns: "umg.Entity?", Go: func(c bind.Call) int { return getEntity(w, c) },
				Doc: "The entity with this `id`, if it exists."},
			{Name: "umg.view", Params: "...: string", Returns: "umg.Group", Go: w.NewGroup, Doc: "The same as `umg.group`."},
			{Name: "umg.rawcall", Params: "event: string, ...: any", Go: rawCall,
				Doc: "`umg.call` without checking the arguments. An event that is not defined has no handlers, so nothing happens."},
			{Name: "umg.isEventDefined", Params: "name: string", Returns: "boolean", Go: func(c bind.Call) int {
				t := c.Bus.Topic(c.String(1))
				return c.Return(vm.Bool(t != nil && t.Reducer() == nil))
			}, Doc: "Whether an event has this name."},
			{Name: "umg.getQuestionReducer", Params: "name: string", Returns: "function?", Go: questionReducer,
				Doc: "The function that combines a question's answers, or nil if there is no such question."},
			{Name: "umg.getModName", Returns: "string", Go: func(c bind.Call) int { return c.Return(vm.String(c.Mod.Name)) },
				Doc: "The name of the mod whose code this is."},
			{Name: "umg.getLoadingContext", Returns: "{ modname: string }?", Go: func(c bind.Call) int {
				if c.Loading == nil {
					return c.Return(vm.Nil)
				}
				return c.Return(tableWith(c, "modname", c.Loading.Name))
			}, Doc: "Which mod's files are loading, so that a library can act for its caller. It is nil once all have loaded."},
			{Name: "umg.isNamespaced", Params: "name: string", Returns: "boolean", Go: func(c bind.Call) int {
				return c.Return(vm.Bool(strings.Contains(c.String(1), ":")))
			}, Doc: "Whether the name has the form `mod:name`."},
			{Name: "umg.makeNamespacedString", Params: "mod: string, name: string", Returns: "string", Go: func(c bind.Call) int {
				if len(c.String(1))+len(c.String(2)) >= vm.MaxString {
					c.Fail("the name is too long")
				}
				return c.Return(vm.String(c.String(1) + ":" + c.String(2)))
			}, Doc: "Joins the two with a colon."},
			{Name: "umg.splitNamespacedString", Params: "name: string", Returns: "string, string", Go: func(c bind.Call) int {
				mod, name, ok := strings.Cut(c.String(1), ":")
				if !ok {
					c.Fail("%q has no colon; test it with umg.isNamespaced first", mod)
				}
				return c.Return(vm.String(mod), vm.String(name))
			}, Doc: "Splits a name at its first colon."},
		}),
		Extensions: []bind.Extension{
			{Class: world.EntityClass, Methods: []bind.Func{
				{Name: "isOwned", Returns: "boolean", Go: always(vm.True), Doc: "True: this side owns every entity."},
				{Name: "isClientSide", Returns: "boolean", Go: always(vm.False), Doc: "False: there is no client side."},
			}},
			{Class: world.GroupClass, Methods: []bind.Func{
				{Name: "size", Returns: "integer", Go: groupSize, Doc: "The same as `#group`."},
				{Name: "len", Returns: "integer", Go: groupSize, Doc: "The same as `#group`."},
				{Name: "contains", Params: "ent: any", Returns: "boolean", Go: world.GroupHas, Doc: "The same as `has`."},
				{Name: "ipairs", Returns: "fun(): integer, umg.Entity", Doc: "The same as `ipairs(group)`.", Go: func(c bind.Call) int {
					return c.Return(nextMember.Value(), c.Arg(1), vm.Number(0))
				}},
			}},
		},
	}
}

var nextMember = vm.NewNative("next_member", func(c vm.Call) int {
	group, ok := vm.As[*world.Group](c.Arg(1))
	if !ok {
		c.Raise("use group:ipairs() in a for loop")
	}
	i := int(min(max(bind.NumberOr(c.Arg(2), 0), -1), math.MaxInt32)) + 1
	member := group.At(i)
	if member.IsNil() {
		return 0
	}
	return c.Return(vm.Int(i), member)
})

func always(v vm.Value) func(bind.Call) int { return func(c bind.Call) int { return c.Return(v) } }

func tableWith(c bind.Call, key, value string) vm.Value {
	table := c.NewTable(0, 1)
	table.SetString(key, vm.String(value))
	return table.Value()
}

func groupSize(c bind.Call) int {
	return c.Return(vm.Int(bind.Self[*world.Group](c).Members.Len()))
}

func logFuncs(levels ...string) []bind.Func {
	var funcs []bind.Func
	for _, level := range levels {
		funcs = append(funcs, bind.Func{
			Name: "umg.log." + level, Params: "...: any", Doc: "Writes a line to standard error, and does nothing else.",
			Go: func(c bind.Call) int {
				var words []string
				for _, v := range c.From(1) {
					words = append(words, c.ToString(v))
					c.Charge(logCost + len(words[len(words)-1]))
				}
				c.Logf(c.Mod.Name, "[%s] %s: %s", level, c.Origin(), strings.Join(words, " "))
				return 0
			},
		})
	}
	return funcs
}

func getEntity(w *world.Binding, c bind.Call) int {
	ids := ecs.Range{Min: 1, Max: 1 << 53, Whole: true}
	if id := c.Number(1); ids.Holds(id) {
		return c.Return(w.EntityValue(ecs.Entity(id)))
	}
	return c.Return(vm.Nil)
}

func rawCall(c bind.Call) int {
	if strings.HasPrefix(c.String(1), "@") {
		c.Fail("only the engine calls %q; define an event of your own", c.String(1))
	}
	if c.Bus.Topic(c.String(1)) != nil {
		_, err := c.Dispatch(c.Event(1), c.From(2)...)
		c.Check(err)
	}
	return 0
}

// questionReducer gives a stock reducer as a function too, as callers expect one.
func questionReducer(c bind.Call) int {
	t := c.Bus.Topic(c.String(1))
	if t == nil || t.Reducer() == nil {
		return c.Return(vm.Nil)
	}
	info := c.Info(t)
	if info.Reducer.Type() != vm.KindFunction {
		info.Reducer = vm.NewNative("reducer", func(c vm.Call) int {
			// Stock reducers never fail.
			reply, _ := t.Reducer().Fold(bind.ToReply([]vm.Value{c.Arg(1)}), bind.ToReply([]vm.Value{c.Arg(2)}))
			return c.Return(bind.ReplyValue(reply, 0))
		}).Value()
	}
	return c.Return(info.Reducer)
}
