package tiled

import (
	"cmp"
	"image/color"
	"math"
	"strings"
)

// Shape is the form of an object.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Dot
	Polygon
	Polyline
	Words
	TileShape
)

var shapeNames = [...]string{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"}

func (s Shape) String() string { return shapeNames[s] }

// Object is an object, with all that it takes from its template and its tile.
type Object struct {
	Position
	ID          int
	Name, Class string
	// At is the point that it turns about, and that Points are measured from.
	At, Size Point
	// Degrees turn it clockwise.
	Degrees    float64
	Visible    bool
	Opacity    float64
	Properties Properties

	Shape  Shape
	Points []Point
	Text   *Text
	Tile   Tile
	// GID has the flips of the tile. Its number may be the template's.
	GID GID
}

// Text is the words of a text object, and how they are set in its box.
type Text struct {
	Words      string
	Size       float64
	Color      color.NRGBA
	Mono, Bold bool
	Wrap       bool
	// Align is where the words lie in the room that is left, from 0 to 1 on each axis.
	Align Point
}

var plainObject = Object{Visible: true, Opacity: 1}

func (r *reader) readObjects(layer *element, sets []Placed) (objects []*Object) {
	for e := range layer.all("object") {
		r.objects++
		if r.objects > maxObjects {
			e.failf("a map may have %d objects, its tiles' collision shapes included; split the map, or use a tile layer for some", maxObjects)
		}
		base := &plainObject
		if e.text("template", "") != "" {
			base = r.readTemplate(e)
		}
		o := r.readObject(e, base, sets)
		r.countProperties(e.Position, len(base.Points))
		if o.Shape == TileShape {
			o.Class = cmp.Or(o.Class, o.Tile.Class)
			o.Properties = r.over(e.Position, o.Properties, o.Tile.Properties)
			o.Size = Point{cmp.Or(o.Size.X, o.Tile.size().X), cmp.Or(o.Size.Y, o.Tile.size().Y)}
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *reader) readTemplate(instance *element) *Object {
	file := r.locate(instance, "template", instance.text("template", ""))
	if known := r.templates[file]; known != nil {
		return known
	}
	// Only a collision shape in a template's tileset could make a chain, or a cycle.
	if r.inTemplate {
		instance.failf("this shape is in a template's tileset, and so may not come from a template itself; detach it from %.200q in Tiled", file)
	}
	root := r.open(instance.Position, file, "template")
	e := root.child("object")
	if e == nil || e.has("template") {
		root.failf("a template must hold one object, which is not made from a template itself; %s", saveAgain)
	}
	var sets []Placed
	if set := root.child("tileset"); set != nil {
		r.inTemplate = true
		sets = append(sets, r.placeTileset(set))
		r.inTemplate = false
	}
	r.templates[file] = r.readObject(e, &plainObject, sets)
	return r.templates[file]
}

// readObject returns base, with whatever e states in place of its own.
func (r *reader) readObject(e *element, base *Object, sets []Placed) *Object {
	o := *base
	o.Position = e.Position
	o.ID = e.count("id", 0)
	o.Name = e.text("name", o.Name)
	o.Class = cmp.Or(e.class(), o.Class)
	o.At = Point{e.number("x", 0), e.number("y", 0)}
	o.Size = Point{e.number("width", o.Size.X), e.number("height", o.Size.Y)}
	o.Degrees = e.number("rotation", o.Degrees)
	o.Visible = e.flag("visible", o.Visible)
	o.Opacity = e.number("opacity", o.Opacity)
	o.Properties = r.over(e.Position, r.readProperties(e), o.Properties)
	o.readShape(e)
	if gid := parseGID(e.Position, []byte(e.text("gid", "0"))); gid.Number() != 0 {
		o.Shape = TileShape
		o.GID = gid
		o.Tile = Find(sets, gid.Number())
		if o.Tile.Image == nil {
			e.failf("this object shows tile %d, which none of the tilesets has; delete it in Tiled, or restore the tile", gid.Number())
		}
	}
	return &o
}

func (o *Object) readShape(e *element) {
	for shape := Ellipse; shape < TileShape; shape++ {
		child := e.child(shape.String())
		if child == nil {
			continue
		}
		o.Shape = shape
		o.Points = nil
		switch shape {
		case Polygon, Polyline:
			o.Points = readPoints(child)
		case Words:
			o.Text = readText(child)
		}
	}
}

func readPoints(e *element) (points []Point) {
	for pair := range strings.FieldsSeq(e.text("points", "")) {
		left, right, _ := strings.Cut(pair, ",")
		x, isX := parseNumber(left)
		y, isY := parseNumber(right)
		if !isX || !isY || math.Abs(x)+math.Abs(y) > farthest {
			e.failf("%.40q is not a point such as 8,-3.5; correct it, or %s", pair, saveAgain)
		}
		points = append(points, Point{x, y})
	}
	return points
}

func readText(e *element) *Text {
	family := strings.ToLower(e.text("fontfamily", ""))
	return &Text{
		Words: string(e.content),
		Size:  float64(e.count("pixelsize", 16)),
		Color: e.color("color", color.NRGBA{A: 255}),
		Mono:  strings.Contains(family, "mono") || strings.Contains(family, "courier"),
		Bold:  e.flag("bold", false),
		Wrap:  e.flag("wrap", false),
		Align: Point{
			float64(e.choice("halign", "left", "center", "right", "justify")%3) / 2,
			float64(e.choice("valign", "top", "center", "bottom")) / 2,
		},
	}
}
