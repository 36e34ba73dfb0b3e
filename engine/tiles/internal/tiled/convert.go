package tiled

import "strings"

// This file turns JSON into the elements that XML would have given.

// layerNames is the element for each type of layer.
var layerNames = map[string]string{"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

// listNames is the element for each item of a list.
var listNames = map[string]string{"tilesets": "tileset", "objects": "object"}

func (d *document) newElement(name string, v *value, attributes ...attribute) *element {
	return &element{Position: Position{d.at.File, v.line}, path: d.path, name: name, attributes: attributes}
}

func (e *element) add(child *element) *element {
	e.children = append(e.children, child)
	return child
}

func (d *document) convert(name string, v *value) *element {
	e := d.newElement(name, v)
	if v.kind != objectValue {
		e.failf("this %.30s must be written between { and }; %s", name, saveAgain)
	}
	if len(v.items) > maxAttributes {
		e.failf("this %.30s has more than %d keys; %s", name, maxAttributes, saveAgain)
	}
	for _, member := range v.items {
		if member.kind != nullValue {
			d.convertMember(e, v, member)
		}
	}
	return e
}

func (d *document) convertMember(e *element, v, member *value) {
	switch key := member.key; key {
	case "layers":
		for _, layer := range member.items {
			e.add(d.convertLayer(layer))
		}
	case "tilesets", "objects":
		for _, item := range member.items {
			e.add(d.convert(listNames[key], item))
		}
	case "animation":
		frames := e.add(d.newElement(key, member))
		for _, frame := range member.items {
			frames.add(d.convert("frame", frame))
		}
	case "tileset", "object", "objectgroup", "tileoffset":
		e.add(d.convert(key, member))
	case "tiles":
		d.convertTiles(e, member)
	case "tileproperties":
		d.convertOldTileProperties(e, member, v.get("tilepropertytypes"))
	case "data", "chunks":
		d.convertData(e, v, member)
	case "image":
		e.add(d.newElement(key, member, attribute{"source", member.text}, attribute{"trans", v.get("transparentcolor").scalar()}))
	case "properties":
		e.add(d.convertProperties(member, v.get("propertytypes")))
	case "ellipse", "capsule", "point":
		if member.text == "true" {
			e.add(d.newElement(key, member))
		}
	case "polygon", "polyline":
		e.add(d.newElement(key, member, attribute{"points", pointsText(member)}))
	case "text":
		if e.name == "text" {
			e.content = []byte(member.text)
		} else {
			e.add(d.convert(key, member))
		}
	default:
		e.attributes = append(e.attributes, attribute{key, member.text})
	}
}

func (d *document) convertLayer(v *value) *element {
	kind := v.get("type").scalar()
	if layerNames[kind] == "" {
		d.newElement("layer", v).failf("this layer's type must be tilelayer, objectgroup, imagelayer or group, not %.40q; correct it, or %s", kind, saveAgain)
	}
	return d.convert(layerNames[kind], v)
}

func pointsText(list *value) string {
	var text strings.Builder
	for _, point := range list.items {
		text.WriteString(point.get("x").scalar() + "," + point.get("y").scalar() + " ")
	}
	return text.String()
}

// convertTiles takes a list or, from before Tiled 1.2, an object keyed by id.
func (d *document) convertTiles(tileset *element, tiles *value) {
	for _, item := range tiles.items {
		tile := tileset.add(d.convert("tile", item))
		if tiles.kind == objectValue {
			tile.attributes = append(tile.attributes, attribute{"id", item.key})
		}
	}
}

func (d *document) convertOldTileProperties(tileset *element, byID, types *value) {
	typesByID := types.byKey()
	for _, properties := range byID.items {
		tile := tileset.add(d.newElement("tile", properties, attribute{"id", properties.key}))
		tile.add(d.convertProperties(properties, typesByID[properties.key]))
	}
}

func (v *value) byKey() map[string]*value {
	members := map[string]*value{}
	for _, member := range v.all() {
		members[member.key] = member
	}
	return members
}

func (d *document) convertData(e *element, v, member *value) {
	if e.name == "chunk" {
		e.content = []byte(member.text)
		return
	}
	data := e.add(d.newElement("data", member,
		attribute{"encoding", v.get("encoding").scalar()}, attribute{"compression", v.get("compression").scalar()}))
	data.content = []byte(member.text)
	for _, chunk := range member.items {
		data.add(d.convert("chunk", chunk))
	}
}

// convertProperties takes a list of properties, or an object of bare values: the
// members of a class, or properties from before Tiled 1.2, whose types come apart.
func (d *document) convertProperties(v, types *value) *element {
	properties := d.newElement("properties", v)
	typesByName := types.byKey()
	for _, item := range v.items {
		if v.kind == objectValue {
			properties.add(d.convertProperty("property", item.key, typesByName[item.key].scalar(), item))
		} else {
			properties.add(d.convertTyped("property", item))
		}
	}
	return properties
}

// convertTyped takes { name, type, value }, or a bare value.
func (d *document) convertTyped(tag string, v *value) *element {
	if held := v.get("value"); held != nil {
		return d.convertProperty(tag, v.get("name").scalar(), v.get("type").scalar(), held)
	}
	return d.convertProperty(tag, v.get("name").scalar(), v.get("type").scalar(), &value{line: v.line, kind: v.kind, text: v.text})
}

func (d *document) convertProperty(tag, name, kind string, v *value) *element {
	if kind == "" {
		kind = propertyTypes[v.kind]
	}
	e := d.newElement(tag, v, attribute{"name", name}, attribute{"type", kind}, attribute{"value", v.text})
	switch v.kind {
	case objectValue:
		e.add(d.convertProperties(v, nil))
	case listValue:
		for _, item := range v.items {
			e.add(d.convertTyped("item", item))
		}
	}
	return e
}
