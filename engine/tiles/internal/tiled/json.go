package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
)

// value is a JSON value, with its line and the order of its keys.
type value struct {
	line int
	key  string
	kind valueKind
	// text is a scalar as XML would write it.
	text  string
	items []*value
}

type valueKind uint8

const (
	nullValue valueKind = iota
	stringValue
	numberValue
	boolValue
	listValue
	objectValue
)

// propertyTypes is what XML calls each kind of value.
var propertyTypes = [...]string{nullValue: "string", stringValue: "string", numberValue: "float", boolValue: "bool", listValue: "list", objectValue: "class"}

// get returns a member of an object, or nil.
func (v *value) get(key string) *value {
	for _, member := range v.all() {
		if member.key == key {
			return member
		}
	}
	return nil
}

// all and scalar treat a nil value as empty.
func (v *value) all() []*value {
	if v == nil {
		return nil
	}
	return v.items
}

func (v *value) scalar() string {
	if v == nil {
		return ""
	}
	return v.text
}

func (d *document) parseJSON(wanted string) *element {
	decoder := json.NewDecoder(bytes.NewReader(d.data))
	decoder.UseNumber()
	root := d.parseValue(decoder, 0, true)
	kind := root.get("type").scalar()
	if kind == "" {
		kind = wanted // old files do not say
	}
	return d.convert(kind, root)
}

// parseValue leaves a list under "data" as CSV if it may be cells, which can be millions.
func (d *document) parseValue(decoder *json.Decoder, depth int, mayBeCells bool) *value {
	token := d.token(decoder)
	v := &value{line: d.at.Line}
	switch token := token.(type) {
	case string:
		v.kind, v.text = stringValue, token
	case json.Number:
		v.kind, v.text = numberValue, token.String()
	case bool:
		v.kind, v.text = boolValue, strconv.FormatBool(token)
	case json.Delim:
		d.count(depth)
		v.kind = listValue
		if token == '{' {
			v.kind = objectValue
		}
		for decoder.More() {
			v.items = append(v.items, d.parseItem(decoder, v.kind, depth+1, mayBeCells))
			d.checkLength(v)
		}
		d.token(decoder)
	}
	return v
}

func (d *document) parseItem(decoder *json.Decoder, within valueKind, depth int, mayBeCells bool) *value {
	var key string
	if within == objectValue {
		key, _ = d.token(decoder).(string)
	}
	if key == "data" && mayBeCells {
		return d.parseCells(decoder)
	}
	item := d.parseValue(decoder, depth, mayBeCells && key != "properties" && key != "tileproperties")
	item.key = key
	return item
}

// checkLength counts scalars too, a good many to the element, as each takes memory.
func (d *document) checkLength(v *value) {
	const scalarsPerElement = 16
	if len(v.items)%scalarsPerElement == 0 {
		d.count(0)
	}
}

func (d *document) parseCells(decoder *json.Decoder) *value {
	v := &value{line: d.at.Line, key: "data", kind: stringValue}
	var raw json.RawMessage
	d.checkJSON(decoder.Decode(&raw))
	if raw[0] == '"' {
		d.checkJSON(json.Unmarshal(raw, &v.text))
	} else {
		v.text = string(bytes.Trim(raw, "[]"))
	}
	return v
}

func (d *document) token(decoder *json.Decoder) json.Token {
	token, err := decoder.Token()
	d.advance(decoder.InputOffset())
	d.checkJSON(err)
	return token
}

func (d *document) checkJSON(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		d.advance(int64(len(d.data))).failf("the JSON ends too soon; %s", saveAgain)
	}
	// A decoder's offsets are not from the start of the file, as those of Unmarshal are.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(d.data, new(json.RawMessage))); ok {
		d.advance(syntax.Offset - 1)
	}
	d.at.failf("the JSON is damaged (%v); correct it, or %s", err, saveAgain)
}

// IsJSONMap says whether data looks like a map rather than other JSON, however damaged it is.
func IsJSONMap(data []byte) bool {
	data = withoutMark(data)
	has := func(key string) bool { return bytes.Contains(data, []byte(strconv.Quote(key))) }
	return has("orientation") && has("layers") && has("tilewidth") && has("tilesets")
}
