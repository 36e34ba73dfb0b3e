package tiled

import (
	"image"
	"image/color"
)

// Kind is what a layer holds.
type Kind uint8

// The kinds of layer.
const (
	Tiles Kind = iota
	Objects
	Picture
	group
)

var kinds = map[string]Kind{"layer": Tiles, "objectgroup": Objects, "imagelayer": Picture, "group": group}

// Layer is a layer, with all that it takes from the groups round it.
type Layer struct {
	Position
	Kind    Kind
	Name    string
	Visible bool
	// Tint is red, green, blue and opacity, from 0 to 1.
	Tint             [4]float64
	Additive         bool
	Offset, Parallax Point
	Properties       Properties

	Chunks []Chunk

	// Objects are in the file's order. TopDown says to draw them by rising y.
	Objects []*Object
	TopDown bool

	// Image may be nil.
	Image            *image.RGBA
	RepeatX, RepeatY bool
}

// topGroup is what the map's own layers are in.
var topGroup = Layer{Visible: true, Tint: [4]float64{1, 1, 1, 1}, Parallax: Point{1, 1}}

func (r *reader) readLayers(m *Map, parent *element, within *Layer, depth int) {
	for _, e := range parent.children {
		kind, isLayer := kinds[e.name]
		if !isLayer {
			continue
		}
		if depth > maxGroups {
			e.failf("this layer is inside more than %d groups; move it out of some", maxGroups)
		}
		if len(m.Layers) == maxLayers {
			e.failf("a map may have %d layers; merge some", maxLayers)
		}
		layer := r.readLayer(e, kind, within)
		switch kind {
		case group:
			r.readLayers(m, e, layer, depth+1)
			continue
		case Tiles:
			layer.Chunks = r.readChunks(m, e)
		case Objects:
			layer.TopDown = e.choice("draworder", "topdown", "index") == 0
			layer.Objects = r.readObjects(e, m.Tilesets)
		case Picture:
			layer.Image = r.readImage(e.child("image"))
			layer.RepeatX, layer.RepeatY = e.flag("repeatx", false), e.flag("repeaty", false)
		}
		m.Layers = append(m.Layers, layer)
	}
}

// readLayer reads what every kind of layer has.
func (r *reader) readLayer(e *element, kind Kind, within *Layer) *Layer {
	offset := Point{e.number("offsetx", 0), e.number("offsety", 0)}
	if kind == Picture && !e.has("offsetx") {
		offset = Point{e.number("x", 0), e.number("y", 0)} // as very old files have it
	}
	layer := &Layer{
		Position: e.Position, Kind: kind, Name: e.text("name", ""),
		Visible:    within.Visible && e.flag("visible", true),
		Offset:     Point{within.Offset.X + offset.X, within.Offset.Y + offset.Y},
		Parallax:   Point{within.Parallax.X * e.number("parallaxx", 1), within.Parallax.Y * e.number("parallaxy", 1)},
		Properties: r.over(e.Position, r.readProperties(e), within.Properties),
	}
	tint := e.color("tintcolor", color.NRGBA{255, 255, 255, 255})
	for i, part := range [4]byte{tint.R, tint.G, tint.B, tint.A} {
		layer.Tint[i] = within.Tint[i] * float64(part) / 255
	}
	layer.Tint[3] *= e.number("opacity", 1)
	mode := e.text("mode", "normal")
	if mode != "normal" && mode != "add" && layer.Visible {
		e.failf("the layer %.60q has the blend mode %.20q, which umg lacks; in Tiled, set its Mode to Normal or Add", layer.Name, mode)
	}
	layer.Additive = within.Additive || mode == "add"
	return layer
}
