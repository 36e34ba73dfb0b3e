package dialect

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

const (
	maxJSONDepth = 200
	// jsonValueCost is what each value is billed, in instructions.
	jsonValueCost = 30
)

type jsonWriter struct {
	bind.Call
	out     bytes.Buffer
	scalars *json.Encoder
}

func encodeJSON(c bind.Call) int {
	w := &jsonWriter{Call: c}
	w.scalars = json.NewEncoder(&w.out)
	w.scalars.SetEscapeHTML(false)
	w.write(c.Arg(1), 0)
	return c.Return(vm.String(w.out.String()))
}

func (w *jsonWriter) write(v vm.Value, depth int) {
	w.VM.Charge(jsonValueCost)
	if _, isEntity := vm.As[*world.Entity](v); bind.IsTable(v) && !isEntity {
		w.writeTable(v, depth)
		return
	}
	scalar := bind.ToReply([]vm.Value{v}).First()
	if _, foreign := scalar.(vm.Object); foreign || w.scalars.Encode(scalar) != nil {
		w.Fail("JSON cannot hold %s; convert it to a string, a finite number or a table first", bind.Describe(v))
	}
	if text, ok := v.AsString(); ok {
		w.VM.Charge(len(text) / 4)
	}
	w.out.Truncate(w.out.Len() - 1) // the encoder's newline
	if w.out.Len() > vm.MaxString {
		w.Fail("the text would be over %d bytes", vm.MaxString)
	}
}

func (w *jsonWriter) writeTable(table vm.Value, depth int) {
	if depth >= maxJSONDepth {
		w.Fail("a table contains itself, or nests more than %d deep", maxJSONDepth)
	}
	if elements, err := bind.ListOf("", table); err == nil {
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
	for key, v := range bind.Pairs(table) {
		if key.Type() != vm.KindString {
			w.Fail("a table has %s as a key; make it a list with no gaps, or use only strings", bind.Describe(key))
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

func decodeJSON(c bind.Call) int {
	text := strings.TrimPrefix(c.String(1), "\ufeff")
	c.Charge(len(text))
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		c.Fail("the text is UTF-16; read it with umg.readFile(path, { text = true })")
	}
	var mistake *json.SyntaxError
	if errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &mistake) {
		c.Fail("line %d: %v", 1+strings.Count(text[:mistake.Offset], "\n"), mistake)
	}
	return c.Return(readJSON(c, json.NewDecoder(strings.NewReader(text)), 0))
}

// readJSON goes token by token, which keeps an object's keys in order.
func readJSON(c bind.Call, in *json.Decoder, depth int) vm.Value {
	c.Charge(jsonValueCost)
	token, err := in.Token()
	c.Check(err)
	opening, nested := token.(json.Delim)
	if !nested {
		return bind.ReplyValue([]any{token}, 0)
	}
	if depth >= maxJSONDepth {
		c.Fail("the text nests more than %d deep", maxJSONDepth)
	}
	table := c.NewTable(0, 0)
	for i := 1; in.More(); i++ {
		key := vm.Int(i)
		if opening == '{' {
			key = readJSON(c, in, depth)
		}
		table.Set(key, readJSON(c, in, depth+1))
	}
	_, err = in.Token()
	c.Check(err)
	return table.Value()
}
