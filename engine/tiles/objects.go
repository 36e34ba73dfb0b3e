package tiles

import (
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// maxWalls is the most boxes that a map's solid objects may come to.
const maxWalls = 200_000

// mapObject is an object of a map's file.
type mapObject struct {
	*tiled.Object
	layer *tiled.Layer
	// key names it in a save: its id or, in an old file that has none, minus its place.
	key int
	// spawns is the type that its class names, or nil.
	spawns *ecs.Type
}

// place turns a point that is measured from the object into one that is measured from Tiled's 0, 0.
func (o *mapObject) place(p tiled.Point) tiled.Point {
	return sum(o.Place(p), o.layer.Offset)
}

func (o *mapObject) centre() tiled.Point { return o.place(o.Frame().Centre()) }

func sum(a, b tiled.Point) tiled.Point { return tiled.Point{X: a.X + b.X, Y: a.Y + b.Y} }

func (t *tiles) listObjects(f *mapFile) error {
	f.byKey = map[int]*mapObject{}
	types := map[string]*ecs.Type{"": nil}
	for _, each := range f.Layers {
		for _, object := range each.Objects {
			if _, known := types[object.Class]; !known {
				found, err := t.typeNamed(f.mod, object.Class)
				if err != nil {
					return object.Errorf("%v", err)
				}
				types[object.Class] = found
			}
			o := &mapObject{Object: object, layer: each, key: object.ID, spawns: types[object.Class]}
			if o.key == 0 || f.byKey[o.key] != nil {
				o.key = -1 - len(f.objects)
			}
			f.objects = append(f.objects, o)
			f.byKey[o.key] = o
			if err := f.addWalls(o); err != nil {
				return err
			}
		}
	}
	return nil
}

// typeNamed prefers the map's own mod, as umg.entities does. It gives nil for a class that names no type.
func (t *tiles) typeNamed(mod, class string) (*ecs.Type, error) {
	found, err := t.world.FindType(mod + ":" + class)
	if err != nil {
		found, err = t.world.FindType(class)
	}
	if err != nil && strings.HasPrefix(err.Error(), "no entity type") {
		return nil, nil
	}
	return found, err
}

// addWalls makes a solid object a part of the map, unless it is to be an entity.
func (f *mapFile) addWalls(o *mapObject) error {
	inSolidLayer := o.layer.Properties.Is("solid") && o.Properties.Find("solid") == nil
	if o.spawns != nil || !inSolidLayer && !isSolid(o.Properties, &o.Tile) {
		return nil
	}
	boxes, err := o.Boxes()
	corner := f.layout.firstCorner()
	for _, b := range boxes {
		f.layout.walls = append(f.layout.walls, rect{b.X + o.layer.Offset.X - corner.X, b.Y + o.layer.Offset.Y - corner.Y, b.W, b.H})
	}
	if len(f.layout.walls) > maxWalls {
		return o.Errorf("the solid objects come to more than %d boxes; use a solid tile layer for some", maxWalls)
	}
	return err
}

// object is what tiles.objects gives.
type object struct {
	ID         int        `lua:"id" doc:"Its id in Tiled, which is what a property of type object holds."`
	Name       string     `doc:"It is empty if the object has none."`
	Class      string     `doc:"Its own, or else its template's or its tile's."`
	Layer      string     `doc:"The name of its layer."`
	Shape      string     `doc:"One of rectangle, ellipse, capsule, point, polygon, polyline, text and tile."`
	X          float64    `doc:"Its centre, in the world."`
	Y          float64    `doc:"Its centre, in the world."`
	W          float64    `doc:"Its width, before it is turned."`
	H          float64    `doc:"Its height, before it is turned."`
	Rot        float64    `doc:"How far it is turned, in radians."`
	Points     *[]corner  `doc:"The corners of a polygon or a polyline, in the world."`
	Text       *string    `doc:"The words of a text object."`
	Properties ecs.Value  `doc:"A table of its custom properties."`
	Entity     ecs.Entity `lua:"entity,optional" doc:"What was spawned for it, if that still exists."`
}

type corner struct{ X, Y float64 }

func (t *tiles) objects(e ecs.Entity) ([]object, error) {
	m, f, err := t.fileOf(e)
	if f == nil {
		return nil, err
	}
	zero, spawned := t.zeroOf(m), t.spawnedBy(e)
	list := make([]object, 0, len(f.objects))
	for _, o := range f.objects {
		if t.host.Spend(1 + len(o.Points) + len(o.Properties)) {
			break
		}
		shown := o.describe(zero)
		shown.Properties = t.plainValue(o.Properties, objectNumber)
		shown.Entity = spawned[o.key].entity
		list = append(list, shown)
	}
	return list, nil
}

func (o *mapObject) describe(zero tiled.Point) object {
	centre, frame := sum(zero, o.centre()), o.Frame()
	shown := object{
		ID: o.ID, Name: o.Name, Class: o.Class, Layer: o.layer.Name, Shape: o.Shape.String(),
		X: centre.X, Y: centre.Y, W: frame.W, H: frame.H, Rot: o.Radians(),
	}
	switch o.Shape {
	case tiled.Polygon, tiled.Polyline:
		corners := make([]corner, len(o.Points))
		for i, p := range o.Points {
			corners[i] = corner(sum(zero, o.place(p)))
		}
		shown.Points = &corners
	case tiled.Words:
		shown.Text = &o.Text.Words
	}
	return shown
}
