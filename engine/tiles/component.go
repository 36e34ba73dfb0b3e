package tiles

import (
	"image"
	"maps"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// The places of the fields in the tilemap component.
const (
	tilesetField = iota
	sourceField
	columnsField
	rowsField
	tileWidthField
	tileHeightField
	layersField
	solidsField
	firstColumnField
	firstRowField
	wallsField
)

// The places of the fields in a layer, and in a solid tile.
const (
	nameField = iota
	solidField
	offsetXField
	offsetYField
	chunksField
)

const (
	tileField = iota
	rectsField
)

func (t *tiles) declareMaps() {
	number := func(name string, allowed *ecs.Range) ecs.Spec {
		return ecs.Spec{Name: name, Kind: ecs.KindNumber, Range: allowed, Hidden: true, Default: ecs.Number(0)}
	}
	list := func(name string, elem ecs.Spec) ecs.Spec {
		return ecs.Spec{Name: name, Kind: ecs.KindList, Elem: &elem, Hidden: true, Default: ecs.List()}
	}
	side, length := &ecs.Range{Max: maxSide, Whole: true}, ecs.Finite()
	first := &ecs.Range{Min: -1 << 30, Max: 1 << 30, Whole: true}
	layer := ecs.Spec{Kind: ecs.KindRecord, Fields: []ecs.Spec{
		nameField:    {Name: "name", Kind: ecs.KindString},
		solidField:   {Name: "solid", Kind: ecs.KindBool},
		offsetXField: number("offsetX", length),
		offsetYField: number("offsetY", length),
		chunksField:  list("chunks", ecs.Spec{Kind: ecs.KindString}),
	}}
	solid := ecs.Spec{Kind: ecs.KindRecord, Fields: []ecs.Spec{
		tileField:  number("tile", &ecs.Range{Max: maxTile, Whole: true}),
		rectsField: list("rects", ecs.Spec{Kind: ecs.KindNumber, Range: length}),
	}}
	t.maps.component = t.host.Component(ecs.Spec{
		Name: "tilemap", Kind: ecs.KindRecord,
		Doc: "Makes an entity a map, whose top left corner is at x, y. It comes from tiles.new or tiles.load.",
		Fields: []ecs.Spec{
			tilesetField:     {Name: "tileset", Kind: ecs.KindString, Optional: true, Doc: "The image that is cut into tiles, numbered from 1."},
			sourceField:      {Name: "source", Kind: ecs.KindString, Optional: true, Hidden: true},
			columnsField:     number("columns", side),
			rowsField:        number("rows", side),
			tileWidthField:   number("tileWidth", length),
			tileHeightField:  number("tileHeight", length),
			layersField:      list("layers", layer),
			solidsField:      list("solids", solid),
			firstColumnField: number("firstColumn", first),
			firstRowField:    number("firstRow", first),
			wallsField:       list("walls", ecs.Spec{Kind: ecs.KindNumber, Range: length}),
		},
	})
	t.maps.layers = t.maps.component.Field("layers")
	t.maps.group = native.Must(t.world.Group(t.maps.component))
	t.maps.open = map[ecs.Entity]*tilemap{}
	t.terrain.journal = t.world.Journal(t.maps.group.Matches, t.maps.layers, t.x.Field(""), t.y.Field(""), t.solid.Field(""))
}

// value returns the layout as a tilemap component.
func (l *layout) value() ecs.Value {
	var layers, solids []ecs.Value
	for i := range l.layers {
		layers = append(layers, l.layers[i].value())
	}
	for _, tile := range slices.Sorted(maps.Keys(l.solids)) {
		solids = append(solids, ecs.Record(ecs.Number(float64(tile)), l.solids[tile].value()))
	}
	return ecs.Record(optionalText(l.tileset), optionalText(l.source),
		ecs.Number(float64(l.columns)), ecs.Number(float64(l.rows)), ecs.Number(l.tileWidth), ecs.Number(l.tileHeight),
		ecs.List(layers...), ecs.List(solids...),
		ecs.Number(float64(l.first.X)), ecs.Number(float64(l.first.Y)), rectsValue(l.walls))
}

func (l *layer) value() ecs.Value {
	return ecs.Record(ecs.String(l.name), ecs.Bool(l.solid), ecs.Number(l.offsetX), ecs.Number(l.offsetY), ecs.List(l.chunks...))
}

// value lists the frame and then the boxes, four numbers each, or nothing for a whole cell.
func (s solidTile) value() ecs.Value {
	if len(s.boxes) == 0 {
		return ecs.List()
	}
	return rectsValue(append([]rect{s.frame}, s.boxes...))
}

func rectsValue(rects []rect) ecs.Value {
	var numbers []ecs.Value
	for _, r := range rects {
		numbers = append(numbers, ecs.Number(r.x), ecs.Number(r.y), ecs.Number(r.w), ecs.Number(r.h))
	}
	return ecs.List(numbers...)
}

func optionalText(text string) ecs.Value {
	if text == "" {
		return ecs.Value{}
	}
	return ecs.String(text)
}

// read undoes value. The layers come apart from the record, as they must be the entity's own.
func (l *layout) read(record, layers ecs.Value) {
	fields := record.Items()
	l.tileset, l.source = fields[tilesetField].Text(), fields[sourceField].Text()
	l.columns, l.rows = int(fields[columnsField].Float()), int(fields[rowsField].Float())
	l.tileWidth, l.tileHeight = fields[tileWidthField].Float(), fields[tileHeightField].Float()
	for _, stored := range layers.Items() {
		l.layers = append(l.layers, readLayer(stored.Items()))
	}
	l.first = image.Pt(int(fields[firstColumnField].Float()), int(fields[firstRowField].Float()))
	l.walls = readRects(fields[wallsField].Items())
	l.solids = map[uint32]solidTile{}
	for _, stored := range fields[solidsField].Items() {
		l.solids[uint32(stored.Items()[tileField].Float())] = readSolid(stored.Items()[rectsField].Items())
	}
}

func readLayer(fields []ecs.Value) layer {
	return layer{
		name: fields[nameField].Text(), solid: fields[solidField].Truthy(),
		offsetX: fields[offsetXField].Float(), offsetY: fields[offsetYField].Float(),
		chunks: fields[chunksField].Items(),
	}
}

func readRects(numbers []ecs.Value) (rects []rect) {
	for ; len(numbers) >= 4; numbers = numbers[4:] {
		rects = append(rects, rect{numbers[0].Float(), numbers[1].Float(), numbers[2].Float(), numbers[3].Float()})
	}
	return rects
}

func readSolid(numbers []ecs.Value) solidTile {
	rects := readRects(numbers)
	if len(rects) == 0 {
		return solidTile{}
	}
	return solidTile{frame: rects[0], boxes: rects[1:]}
}
