package dialect

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	maxInspectDepth  = 30
	maxInspectLength = 1 << 20
)

type inspector struct {
	api.Call
	out      strings.Builder
	open     map[lua.LValue]bool
	maxDepth int
}

func inspect(c api.Call) int {
	depth := min(api.NumberOr(c.Option(2, "depth"), maxInspectDepth), maxInspectDepth)
	in := &inspector{Call: c, open: map[lua.LValue]bool{}, maxDepth: int(depth)}
	in.write(c.Arg(1), 0)
	return c.Return(lua.LString(in.out.String()))
}

// write opens an entity or a group only at the top, or one value would show the whole world.
func (in *inspector) write(v lua.LValue, depth int) {
	in.VM.Charge(jsonValueCost)
	_, named := api.As[api.Object](v)
	switch text, isString := v.(lua.LString); {
	case isString:
		in.out.WriteString(strconv.Quote(string(text[:min(len(text), maxInspectLength)])))
	case !api.IsTable(v) || named && depth > 0:
		in.out.WriteString(vm.ToString(in.L, v))
	case in.open[v]:
		in.out.WriteString("<cycle>")
	case depth >= in.maxDepth:
		in.out.WriteString("{...}")
	default:
		if named {
			in.out.WriteString(vm.ToString(in.L, v) + " ")
		}
		in.open[v] = true
		in.writeFields(v, depth+1)
		delete(in.open, v)
	}
}

func (in *inspector) writeFields(table lua.LValue, depth int) {
	in.out.WriteString("{")
	count, closing := 0, "}"
	for key, v := range api.Pairs(table) {
		if count++; count > 1 {
			in.out.WriteString(",")
		}
		if in.out.Len() > maxInspectLength {
			in.out.WriteString(" ...")
			break
		}
		if key == lua.LNumber(count) {
			in.out.WriteString(" ")
			closing = " }"
		} else {
			in.writeKey(key, depth)
			closing = "\n" + strings.Repeat("  ", depth-1) + "}"
		}
		in.write(v, depth)
	}
	in.out.WriteString(closing)
}

func (in *inspector) writeKey(key lua.LValue, depth int) {
	in.out.WriteString("\n" + strings.Repeat("  ", depth))
	if name, ok := key.(lua.LString); ok && show.IsName(string(name)) {
		in.out.WriteString(string(name))
	} else {
		in.out.WriteString("[")
		in.write(key, depth)
		in.out.WriteString("]")
	}
	in.out.WriteString(" = ")
}
