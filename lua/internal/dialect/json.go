package dialect

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	maxJSONDepth = 200
	// jsonValueCost is what each value is billed, in instructions.
	jsonValueCost = 30
)

type jsonWriter struct {
	api.Call
	out     bytes.Buffer
	scalars *json.Encoder
}

func encodeJSON(c api.Call) int {
	w := &jsonWriter{Call: c}
	w.scalars = json.NewEncoder(&w.out)
	w.scalars.SetEscapeHTML(false)
	w.write(c.Arg(1), 0)
	return c.Return(lua.LString(w.out.String()))
}

func (w *jsonWriter) write(v lua.LValue, depth int) {
	w.VM.Charge(jsonValueCost)
	if _, isEntity := api.As[*api.Entity](v); api.IsTable(v) && !isEntity {
		w.writeTable(v, depth)
		return
	}
	scalar := api.ToReply([]lua.LValue{v}).First()
	if _, foreign := scalar.(lua.LValue); foreign || w.scalars.Encode(scalar) != nil {
		w.Fail("JSON cannot hold %s; convert it to a string, a finite number or a table first", api.Describe(v))
	}
	if text, ok := v.(lua.LString); ok {
		w.VM.Charge(len(text) / 4)
	}
	w.out.Truncate(w.out.Len() - 1) // the encoder's newline
	if w.out.Len() > vm.MaxString {
		w.Fail("the text would be over %d bytes", vm.MaxString)
	}
}

func (w *jsonWriter) writeTable(table lua.LValue, depth int) {
	if depth >= maxJSONDepth {
		w.Fail("a table contains itself, or nests more than %d deep", maxJSONDepth)
	}
	if elements, err := api.ListOf("", table); err == nil {
		w.out.WriteByte('[')
		for i, v := range elements {
			w.separate(i)
			w.write(v, depth+1)
		}
		w.out.WriteByte(']')
		return
	}
	w.out.WriteByte('{')
	written := 0
	for key, v := range api.Pairs(table) {
		if key.Type() != lua.LTString {
			w.Fail("a table has %s as a key; make it a list with no gaps, or use only strings", api.Describe(key))
		}
		w.separate(written)
		w.write(key, depth)
		w.out.WriteByte(':')
		w.write(v, depth+1)
		written++
	}
	w.out.WriteByte('}')
}

func (w *jsonWriter) separate(written int) {
	if written > 0 {
		w.out.WriteByte(',')
	}
}

func decodeJSON(c api.Call) int {
	text := strings.TrimPrefix(c.String(1), "\ufeff")
	c.VM.Charge(len(text))
	var mistake *json.SyntaxError
	if errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &mistake) {
		c.Fail("line %d: %v", 1+strings.Count(text[:mistake.Offset], "\n"), mistake)
	}
	return c.Return(readJSON(c, json.NewDecoder(strings.NewReader(text)), 0))
}

// readJSON goes token by token, which keeps an object's keys in order.
func readJSON(c api.Call, in *json.Decoder, depth int) lua.LValue {
	c.VM.Charge(jsonValueCost)
	token, err := in.Token()
	c.Check(err)
	opening, nested := token.(json.Delim)
	if !nested {
		return api.ReplyValue([]any{token}, 0)
	}
	if depth >= maxJSONDepth {
		c.Fail("the text nests more than %d deep", maxJSONDepth)
	}
	table := vm.NewTable(0, 0)
	for i := 1; in.More(); i++ {
		key := vm.Number(float64(i))
		if opening == '{' {
			key = readJSON(c, in, depth)
		}
		vm.Set(table, key, readJSON(c, in, depth+1))
	}
	_, err = in.Token()
	c.Check(err)
	return table
}
