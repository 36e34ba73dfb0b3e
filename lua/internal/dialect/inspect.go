package dialect

import (
	"strconv"
	"strings"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	maxInspectDepth  = 30
	maxInspectLength = 1 << 20
)

type inspector struct {
	bind.Call
	out      strings.Builder
	open     map[vm.Object]bool
	maxDepth int
}

func inspect(c bind.Call) int {
	depth := min(bind.NumberOr(c.Option(2, "depth"), maxInspectDepth), maxInspectDepth)
	in := &inspector{Call: c, open: map[vm.Object]bool{}, maxDepth: int(depth)}
	in.write(c.Arg(1), 0)
	return c.Return(vm.String(in.out.String()))
}

// write opens an entity or a group only at the top, or one value would show the whole world.
func (in *inspector) write(v vm.Value, depth int) {
	in.VM.Charge(jsonValueCost)
	_, named := vm.As[bind.Object](v)
	switch text, isString := v.AsString(); {
	case isString:
		in.out.WriteString(strconv.Quote(text[:min(len(text), maxInspectLength)]))
	case !bind.IsTable(v) || named && depth > 0:
		in.out.WriteString(in.VM.ToString(v))
	case in.open[v.Object()]:
		in.out.WriteString("<cycle>")
	case depth >= in.maxDepth:
		in.out.WriteString("{...}")
	default:
		if named {
			in.out.WriteString(in.VM.ToString(v) + " ")
		}
		in.open[v.Object()] = true
		in.writeFields(v, depth+1)
		delete(in.open, v.Object())
	}
}

func (in *inspector) writeFields(table vm.Value, depth int) {
	in.out.WriteString("{")
	count, closing := 0, "}"
	for key, v := range bind.Pairs(table) {
		count++
		if count > 1 {
			in.out.WriteString(",")
		}
		if in.out.Len() > maxInspectLength {
			in.out.WriteString(" ...")
			break
		}
		if key.Equals(vm.Int(count)) {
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

func (in *inspector) writeKey(key vm.Value, depth int) {
	in.out.WriteString("\n" + strings.Repeat("  ", depth))
	if name, ok := key.AsString(); ok && show.IsName(name) {
		in.out.WriteString(name)
	} else {
		in.out.WriteString("[")
		in.write(key, depth)
		in.out.WriteString("]")
	}
	in.out.WriteString(" = ")
}
