package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

const sampler = "../../testdata/sampler"

// read takes the name and text of each file by turns, the map's first. Every image is 64 pixels square.
func read(files ...string) (*Map, error) {
	tree := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		tree[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return Read(sourceOf(tree), files[0])
}

var anyImage = image.NewRGBA(image.Rect(0, 0, 64, 64))

func sourceOf(files fs.FS) Source {
	return Source{Name: "mod", Files: files, Image: func(path string) (*image.RGBA, error) {
		if strings.Contains(path, "missing") {
			return nil, fs.ErrNotExist
		}
		return anyImage, nil
	}}
}

func mustRead(t *testing.T, files ...string) *Map {
	t.Helper()
	m, err := read(files...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const sheet = `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="s.png"/></tileset>`

// tmx puts its content on line 2.
func tmx(content string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">` + sheet + "\n" + content + "</map>"
}

func tmj(layers string) string {
	return `{"orientation":"orthogonal","width":2,"height":2,"tilewidth":16,"tileheight":16,"type":"map",
	"layers":[` + layers + `],"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"s.png"}]}`
}

func layerOf(data string) string { return `<layer width="2" height="2">` + data + `</layer>` }

func packed(compression string, gids ...GID) string {
	var raw bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&raw)
	case "gzip":
		w = gzip.NewWriter(&raw)
	case "zstd":
		w, _ = zstd.NewWriter(&raw)
	default:
		_ = binary.Write(&raw, binary.LittleEndian, gids)
		return base64.StdEncoding.EncodeToString(raw.Bytes())
	}
	_ = binary.Write(w, binary.LittleEndian, gids)
	w.Close()
	return base64.StdEncoding.EncodeToString(raw.Bytes())
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	saved, want := []GID{1, 0, FlipX | FlipDiagonal | 16, hexagonalTurn | 2}, []GID{1, 0, FlipX | FlipDiagonal | 16, 2}
	csv := "1,0,\r\n2684354576, 268435458"
	files := []string{
		tmx(layerOf(`<data encoding="csv">` + csv + `</data>`)),
		tmx(layerOf(`<data><tile gid="1"/><tile/><tile gid="2684354576"/> <tile gid="268435458"/></data>`)),
		tmj(`{"type":"tilelayer","width":2,"height":2,"data":[` + csv + `.0]}`),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		text := packed(compression, saved...)
		files = append(files,
			tmx(layerOf(fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n  %s\n  %s\n</data>", compression, text[:4], text[4:]))),
			tmj(fmt.Sprintf(`{"type":"tilelayer","width":2,"height":2,"encoding":"base64","compression":%q,"data":"%s"}`,
				compression, strings.ReplaceAll(text, "/", `\/`))))
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + files[0])
	for _, file := range append(files, "\ufeff"+files[0], "\ufeff"+files[2], wide) {
		if got := mustRead(t, "m", file).Layers[0].Chunks[0].GIDs; !slices.Equal(got, want) {
			t.Errorf("got %v from %s", got, file)
		}
	}
}

func TestInfiniteMapsAreAsLargeAsTheirChunks(t *testing.T) {
	a, b := packed("zstd", 1, 2), packed("zstd", 3, 4)
	for _, file := range []string{
		strings.Replace(tmx(layerOf(`<data encoding="base64" compression="zstd"><chunk x="-16" y="-3" width="2" height="1">`+a+
			`</chunk><chunk x="-4" y="-2" width="1" height="2">`+b+`</chunk></data>`)+layerOf(`<data encoding="csv"/>`)), "<map", `<map infinite="1"`, 1),
		`{"infinite":true,` + tmj(`{"type":"tilelayer","chunks":[{"x":-16,"y":-3,"width":2,"height":1,"data":[1,2]},
			{"x":-4,"y":-2,"width":1,"height":2,"data":[3,4]}]},{"type":"tilelayer","chunks":[]}`)[1:],
	} {
		m := mustRead(t, "m", file)
		if m.Cells != image.Rect(-16, -3, -3, 0) || !slices.Equal(m.Layers[0].Chunks[1].GIDs, []GID{3, 4}) || m.Layers[1].Chunks != nil {
			t.Errorf("got %v and %+v from %s", m.Cells, m.Layers[0].Chunks, file)
		}
	}
}

func plain(value any) any {
	properties, isClass := value.(Properties)
	if !isClass {
		return value
	}
	fields := map[string]any{}
	for _, p := range properties {
		fields[p.Name] = plain(p.Value)
	}
	return fields
}

func TestTypedProperties(t *testing.T) {
	want := map[string]any{
		"n": 3.0, "tint": "#ff000080", "art": "art/a.png", "door": ObjectID(4), "none": nil,
		"gun": map[string]any{"data": "x", "on": true, "shot": map[string]any{"speed": 2.5}}, "loot": []any{1.0, "key"},
	}
	for _, file := range []string{
		tmx(`<properties><property name="n" type="int" value="3"/><property name="tint" type="color" value="#80ff0000"/>
			<property name="art" type="file" value="..\art\a.png"/><property name="door" type="object" value="4"/><property name="none" type="object" value="0"/>
			<property name="gun" type="class" propertytype="Gun"><properties><property name="data" value="x"/><property name="on" type="bool" value="true"/>
			<property name="shot" type="class"><properties><property name="speed" type="float" value="2.5"/></properties></property></properties></property>
			<property name="loot" type="list"><item type="int" value="1"/><item value="key"/></property></properties>`),
		`{"properties":[{"name":"n","type":"int","value":3},{"name":"tint","type":"color","value":"#80ff0000"},
			{"name":"art","type":"file","value":"..\/art\/a.png"},{"name":"door","type":"object","value":4},{"name":"none","type":"object","value":0},
			{"name":"gun","type":"class","value":{"data":"x","on":true,"shot":{"speed":2.5}}},
			{"name":"loot","type":"list","value":[{"type":"int","value":1},{"type":"string","value":"key"}]}],` + tmj("")[1:],
	} {
		if got := plain(mustRead(t, "maps/m", file).Properties); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v from %s", got, file)
		}
	}
}

func TestJSONTilesetsAndTemplatesOldAndNew(t *testing.T) {
	m := mustRead(t, "m.tmx", tmx(`<objectgroup><object id="1" template="t/a.tj" x="8" y="40" width="4"/></objectgroup>`),
		"t/a.tj", `{"type":"template","tileset":{"firstgid":5,"source":"../old.json"},"object":{"gid":6,"width":9,"height":10,"rotation":90}}`,
		"old.json", `{"image":"s.png","tilewidth":8,"tileheight":8,"margin":1,"spacing":2,"objectalignment":"center","tiles":{"1":{"class":"bat"}},
			"tileproperties":{"1":{"hp":"4","solid":"true"}},"tilepropertytypes":{"1":{"hp":"int"}}}`)
	o := m.Layers[0].Objects[0]
	got := fmt.Sprint(o.Class, o.Size, o.Tile.Part, o.Place(o.Frame().Centre()), o.Properties.Find("hp").Value == 4.0, o.Properties.Is("solid"))
	if got != "bat{4 10} (11,1)-(19,9) {8 40} true true" {
		t.Error(got)
	}
}

func TestAnEmbeddedImage(t *testing.T) {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 5)))
	m := mustRead(t, "m", tmx(`<imagelayer><image format="png" trans="#000000"><data encoding="base64">`+
		base64.StdEncoding.EncodeToString(file.Bytes())+`</data></image></imagelayer>`))
	if img := m.Layers[0].Image; img.Rect != image.Rect(0, 0, 3, 5) || img.RGBAAt(1, 1).A != 0 {
		t.Errorf("got %v", img)
	}
}

func TestShapesBecomeBoxes(t *testing.T) {
	for object, want := range map[string]string{
		`<object x="1" y="2" width="3" height="4"/>`:                               "[{1 2 3 4}]",
		`<object x="10" y="2" width="3" height="4" rotation="90"/>`:                "[{6 2 4 3}]",
		`<object x="1" y="1"><polygon points="0,0 4,0 4,5 9,5 9,8 0,8"/></object>`: "[{1 1 4 5} {1 6 9 3}]",
		`<object><polygon points="0,0 4,4 0,4"/></object>`:                         "[{0 0 1 2} {0 2 3 2}]",
		`<object><polyline points="0,0 8,0"/></object>`:                            "[{-0.5 -0.5 9 1}]",
		`<object x="5"><point/></object>`:                                          "[]",
		`<object><polygon points=""/></object>`:                                    "[]",
	} {
		boxes, err := mustRead(t, "m", tmx("<objectgroup>"+object+"</objectgroup>")).Layers[0].Objects[0].Boxes()
		if fmt.Sprint(boxes) != want || err != nil {
			t.Errorf("%s gave %v, %v", object, boxes, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := func(compression string) string {
		return tmx(layerOf(`<data encoding="base64" compression="` + compression + `">` + packed(compression, make([]GID, 1<<20)...) + `</data>`))
	}
	useSet, useTemplate := tmx(`<tileset firstgid="99" source="a"/>`), tmx(`<objectgroup><object template="a"/></objectgroup>`)
	for _, c := range []struct {
		want  string
		files []string
	}{
		{"mod/m:1: this map is isometric", []string{strings.Replace(tmx(""), "orthogonal", "isometric", 1)}},
		{"m:1: the file is empty", []string{" \n"}},
		{"m:1: this is neither XML nor JSON", []string{"return {}"}},
		{"m:2: this is not UTF-8", []string{tmx("<!-- caf\xe9 -->")}},
		{"m:3: the XML is damaged", []string{tmx("\n<<<<<<< HEAD")}},
		{"m:4: the JSON is damaged", []string{tmj("{\"data\":[1,\n2,\n,]}")}},
		{"m:2: the JSON ends too soon", []string{tmj("")[:100]}},
		{`m:2: this layer's type must be`, []string{tmj(`{"type":"TileLayer"}`)}},
		{"m:2: opacity of this layer must be a number", []string{tmx(`<layer opacity="NaN"/>`)}},
		{`m:2: the layer "" has the blend mode "screen"`, []string{tmx(`<group mode="screen"/>`)}},
		{"m:2: compression of this data must be", []string{tmx(layerOf(`<data encoding="base64" compression="lz4"/>`))}},
		{"m:2: the zlib data here is damaged", []string{tmx(layerOf(`<data encoding="base64" compression="zlib">AAAA</data>`))}},
		{`m:4: "-1" is not a tile's number`, []string{tmx(layerOf("<data encoding=\"csv\">\n1,1,\n-1,1</data>"))}},
		{"m:2: there is data for only 3 of", []string{tmx(layerOf(`<data encoding="csv">1,1,1</data>`))}},
		{"m:2: the cell 1, 1 holds tile 17", []string{tmx(layerOf(`<data encoding="csv">1,1,1,17</data>`))}},
		{"m:2: there is data for more than", []string{bomb("gzip")}},
		{"m:2: there is data for more than", []string{bomb("zstd")}},
		{"m:2: the tile layers have more than", []string{tmx(`<layer width="99999999" height="99999999"><data/></layer>`)}},
		{"m:2: this layer is inside more than 32", []string{tmx(strings.Repeat("<group>", 40) + strings.Repeat("</group>", 40))}},
		{"m:2: this is nested more than", []string{tmx(strings.Repeat("<a>", 1000))}},
		{"m:2: this is nested more than", []string{tmj(strings.Repeat("[", 1000))}},
		{`m:2: the tileset "../a.tsx" is outside the mod`, []string{tmx(`<tileset firstgid="99" source="../a.tsx"/>`)}},
		{`m:2: the image "C:\\a.png" is outside the mod`, []string{tmx(`<imagelayer><image source="C:\a.png"/></imagelayer>`)}},
		{`m:2: the template "/a.tx" is outside the mod`, []string{tmx(`<objectgroup><object template="/a.tx"/></objectgroup>`)}},
		{`m:2: the mod has no image "missing.png"`, []string{tmx(`<imagelayer><image source="missing.png"/></imagelayer>`)}},
		{`m:2: the mod has no tileset "a"`, []string{useSet}},
		{`m:2: "a" is not a Tiled tileset`, []string{useSet, "a", useSet}},
		{"a:1: this tileset only refers to another", []string{useSet, "a", `<tileset source="a"/>`}},
		{"a:1: a template must hold one object", []string{useTemplate, "a", `<template><object template="a"/></template>`}},
		{"b:1: this shape is in a template's tileset", []string{useTemplate, "a", `<template><tileset firstgid="1" source="b"/><object/></template>`,
			"b", `<tileset><tile><objectgroup><object template="a"/></objectgroup></tile></tileset>`}},
	} {
		if _, err := read(append([]string{"m"}, c.files...)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %s, got %v", c.want, err)
		}
	}
}

// FuzzRead lets the map and the files that it refers to all vary.
func FuzzRead(f *testing.F) {
	text := func(name string) string {
		data, err := os.ReadFile(sampler + "/assets/" + name)
		if err != nil {
			f.Fatal(err)
		}
		return string(data)
	}
	for _, seed := range []string{text("maps/all.tmx"), text("maps/exported.tmj"),
		tmx(layerOf(`<data encoding="base64" compression="zstd">` + packed("zstd", 1, 2, 3, 4) + `</data>`))} {
		f.Add(seed, text("art/ground.tsx"), text("templates/boss.tx"))
	}
	f.Fuzz(func(t *testing.T, file, tileset, template string) {
		m, err := read("maps/m", file, "art/ground.tsx", tileset, "templates/boss.tx", template)
		if err != nil {
			if mistake := err.(*Error); mistake.File == "" || mistake.Line < 1 {
				t.Errorf("no position: %v", err)
			}
			return
		}
		for _, layer := range m.Layers {
			for _, chunk := range layer.Chunks {
				if !chunk.Cells.In(m.Cells) || len(chunk.GIDs) != chunk.Cells.Dx()*chunk.Cells.Dy() {
					t.Errorf("a chunk of %d cells at %v, in a map of %v", len(chunk.GIDs), chunk.Cells, m.Cells)
				}
			}
			for _, o := range layer.Objects {
				_, _ = o.Boxes()
			}
		}
	})
}
