package tiled

import (
	"fmt"
	"image/color"
	"math"
	"strings"
)

// Properties have different names. They may be shared, and so are never changed.
type Properties []Property

// Property is a custom property.
type Property struct {
	Position
	Name string
	// Value is a string, a float64, a bool, an [ObjectID], the [Properties] of a
	// class, a []any of these, or nil for a colour, file or object that is unset.
	// A colour is "#rrggbb" or "#rrggbbaa", and a file is a path from the mod's own folder.
	Value any
}

// ObjectID refers to an object of the same map.
type ObjectID int

// Find returns the property with a name, or nil.
func (p Properties) Find(name string) *Property {
	for i := range p {
		if p[i].Name == name {
			return &p[i]
		}
	}
	return nil
}

// Is says whether a property is true. Old files have only the string "true".
func (p Properties) Is(name string) bool {
	found := p.Find(name)
	if found == nil {
		return false
	}
	switch value := found.Value.(type) {
	case bool:
		return value
	case float64:
		return value != 0
	case string:
		return !strings.EqualFold(value, "false") && value != "0"
	}
	return true
}

// over returns p laid over those that it inherits. The members of a class merge too.
func (r *reader) over(at Position, p, inherited Properties) Properties {
	r.countProperties(at, weight(inherited)-1)
	if len(p) == 0 {
		return inherited
	}
	merged := make(Properties, 0, len(p)+len(inherited))
	places := map[string]int{}
	for _, list := range []Properties{inherited, p} {
		for _, property := range list {
			place, replaces := places[property.Name]
			if !replaces {
				places[property.Name] = len(merged)
				merged = append(merged, property)
				continue
			}
			members, isClass := property.Value.(Properties)
			if below, wasClass := merged[place].Value.(Properties); isClass && wasClass {
				property.Value = r.over(at, members, below)
			}
			merged[place] = property
		}
	}
	if len(merged) > maxOwnProperties {
		at.failf("this has more than %d properties; keep such data in Lua", maxOwnProperties)
	}
	return merged
}

func (r *reader) countProperties(at Position, more int) {
	r.properties += more
	if r.properties > maxProperties {
		at.failf("the map has more than %d properties, counting those from templates and tiles at each use; use fewer", maxProperties)
	}
}

func (r *reader) readProperties(owner *element) Properties {
	var list Properties
	for e := range owner.child("properties").all("property") {
		list = append(list, Property{e.Position, e.text("name", ""), r.readValue(e)})
	}
	return r.over(owner.Position, list, nil)
}

func (r *reader) readValue(e *element) any {
	text := e.text("value", string(e.content))
	switch e.text("type", "string") {
	case "int", "float":
		x, ok := parseNumber(text)
		if !ok {
			e.wrong("value", "a number")
		}
		return x
	case "bool":
		return e.flag("value", false)
	case "color":
		return colorValue(e)
	case "file":
		return fileValue(e, text)
	case "object":
		if id := e.whole("value", 0); id > 0 {
			return ObjectID(id)
		}
		return nil
	case "class":
		return r.readProperties(e)
	case "list":
		list := []any{}
		for item := range e.all("item") {
			list = append(list, r.readValue(item))
		}
		return list
	}
	return text
}

func colorValue(e *element) any {
	if e.text("value", "") == "" {
		return nil
	}
	c := e.color("value", color.NRGBA{})
	if c.A == math.MaxUint8 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func fileValue(e *element, written string) any {
	if written == "" {
		return nil
	}
	if file, inside := e.resolve(written); inside {
		return file
	}
	return written
}

// weight counts a value and all that is inside it.
func weight(value any) int {
	const bytesPerProperty = 64
	sum := 1
	switch value := value.(type) {
	case string:
		sum += len(value) / bytesPerProperty
	case Properties:
		for _, member := range value {
			sum += len(member.Name)/bytesPerProperty + weight(member.Value)
		}
	case []any:
		for _, item := range value {
			sum += weight(item)
		}
	}
	return sum
}
