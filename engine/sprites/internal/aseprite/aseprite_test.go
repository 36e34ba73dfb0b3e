package aseprite

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var (
	red   = [4]byte{255, 0, 0, 255}
	green = [4]byte{0, 255, 0, 255}
	blue  = [4]byte{0, 0, 255, 255}
)

// spell writes out each frame's canvas: R, G, B, a dot for clear, or else the premultiplied bytes.
func spell(sheet *Sheet) string {
	names := map[color.RGBA]string{{}: ".", {255, 0, 0, 255}: "R", {0, 255, 0, 255}: "G", {0, 0, 255, 255}: "B"}
	var frames []string
	for _, f := range sheet.Frames {
		rows := make([]string, f.Canvas.Y)
		for at := range f.Canvas.X * f.Canvas.Y {
			var c color.RGBA
			if f.Image != nil {
				c = f.Image.RGBAAt(at%f.Canvas.X-f.Offset.X, at/f.Canvas.X-f.Offset.Y)
			}
			name, named := names[c]
			if !named {
				name = fmt.Sprintf("[%02x%02x%02x%02x]", c.R, c.G, c.B, c.A)
			}
			rows[at/f.Canvas.X] += name
		}
		frames = append(frames, strings.Join(rows, "/"))
	}
	return strings.Join(frames, " ")
}

type picture struct {
	name, want string
	file       []byte
}

func pictures() []picture {
	const groupLayer = 1
	member := layerSpec{flags: visibleFlag, level: 1, opacity: 255}.chunk()
	fadedGroup := frameOf(0, layerSpec{flags: visibleFlag, kind: groupLayer, opacity: 128}.chunk(), member, member,
		celSpec{layer: 1}.of(red), celSpec{layer: 2}.of(green))
	indexes := celSpec{}.chunk(rawCel, 3, 1, []byte{0, 1, 2})
	palette := sized(paletteChunk, int32(3), int32(0), int32(2), pad(8), 0, red, 1, green, "named", 0, blue)
	threeIndexed := header{width: 3, height: 1, bits: 8, transparent: 1}
	tiles := deflated(pack(pad(16), red, green, blue, pad(4)))
	const xFlip, yFlip, diagonal = 1 << 31, 1 << 30, 1 << 29
	return []picture{
		{"layers, and cels over the edge", "RBG.", row(4).file(frameOf(0, plainLayer, plainLayer,
			celSpec{x: -1}.of(green, red, red, green), celSpec{layer: 1, x: 1}.of(blue)))},
		{"nothing carries over but a link", "R. .. .R", row(2).file(frameOf(0, plainLayer, celSpec{}.of(red)),
			frameOf(0), frameOf(0, celSpec{x: 1}.chunk(linkedCel, 0)))},
		{"hidden layers, hidden groups and references", "...G", row(4).file(frameOf(0,
			layerSpec{opacity: 255}.chunk(), layerSpec{kind: groupLayer}.chunk(), member, layerSpec{flags: visibleFlag | referenceFlag, opacity: 255}.chunk(), plainLayer,
			celSpec{}.of(red), celSpec{layer: 2, x: 1}.of(red), celSpec{layer: 3, x: 2}.of(red), celSpec{layer: 4, x: 3}.of(green)))},
		{"z lifts a cel", "R", row(1).file(frameOf(0, plainLayer, plainLayer, celSpec{z: 1}.of(red), celSpec{layer: 1}.of(green)))},
		{"opacities multiply", "[40000040]", row(1).file(frameOf(0, layerSpec{flags: visibleFlag, opacity: 128}.chunk(), celSpec{fade: 127}.of(red)))},
		{"an early file's layers have no opacity", "R", header{1, 1, 32, 0, 0}.file(frameOf(0, layerSpec{flags: visibleFlag}.chunk(), celSpec{}.of(red)))},
		{"a group's opacity is ignored", "G", row(1).file(fadedGroup)},
		{"unless groups are composed", "[00800080]", header{1, 1, 32, layersHaveOpacity | groupsAreComposed, 0}.file(fadedGroup)},
		{"a blend mode over nothing is normal", "[000000ff]G", row(2).file(frameOf(0, plainLayer, layerSpec{flags: visibleFlag, mode: 1, opacity: 255}.chunk(),
			celSpec{}.of(red), celSpec{layer: 1}.of(green, green)))},
		{"grey", "[404040ff][80808080]", header{2, 1, 16, 0, 0}.file(frameOf(0, plainLayer, celSpec{}.chunk(rawCel, 2, 1, []byte{64, 255, 255, 128})))},
		{"a palette changes from its frame on", "R.B G.B", threeIndexed.file(frameOf(0, palette, plainLayer, indexes),
			frameOf(0, sized(paletteChunk, int32(3), int32(0), int32(0), pad(8), 0, green), celSpec{}.chunk(linkedCel, 0)))},
		{"a background has no clear index", "RGB", threeIndexed.file(frameOf(0, palette, layerSpec{flags: visibleFlag | backgroundFlag}.chunk(), indexes))},
		{"a short palette", "G.R", threeIndexed.file(frameOf(0, sized(shortPaletteChunk, 2, []byte{0, 1, 0, 255, 0, 1, 1, 255, 0, 0}), plainLayer, indexes))},
		{"a six-bit palette", "G.R", threeIndexed.file(frameOf(0, sized(sixBitPaletteChunk, 1, []byte{0, 3, 0, 63, 0, 0, 0, 0, 63, 0, 0}), plainLayer, indexes))},
		{"tiles and their flips", "RGGRB.RBBR../B..BRGG..G..", header{12, 2, 32, 0, 0}.file(frameOf(0,
			sized(tilesetChunk, int32(0), int32(2|4), int32(2), 2, 2, pad(16), "Tiles", int32(len(tiles)), tiles),
			layerSpec{flags: visibleFlag, kind: tilemapLayer}.chunk(),
			celSpec{}.chunk(tilemapCel, 6, 1, 32, []uint32{diagonal - 1, xFlip, yFlip, diagonal}, pad(10),
				deflated(pack([]uint32{1, 1 | xFlip, 1 | yFlip, 1 | diagonal, 1 | diagonal | xFlip, 0})))))},
		{"unknown chunks", "R", row(1).file(frameOf(0, sized(0x2020, pad(9)), plainLayer, sized(0x7777), celSpec{}.of(red)))},
	}
}

func mustRead(t *testing.T, file []byte) *Sheet {
	t.Helper()
	sheet, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestPictures(t *testing.T) {
	for _, p := range pictures() {
		t.Run(p.name, func(t *testing.T) {
			if got := spell(mustRead(t, p.file)); got != p.want {
				t.Errorf("got %s, want %s", got, p.want)
			}
		})
	}
}

// The expected colours are the W3C's formulas for compositing, worked in floating point.
func TestBlendModes(t *testing.T) {
	below, above := [4]byte{200, 100, 50, 255}, [4]byte{60, 180, 220, 255}
	for mode, want := range []rgb{
		{60, 180, 220}, {47, 71, 43}, {213, 209, 227}, {171, 141, 86}, {60, 100, 50}, {200, 180, 220}, {255, 255, 255},
		{21, 35, 17}, {94, 164, 199}, {177, 125, 96}, {140, 80, 170}, {166, 139, 184}, {42, 154, 192}, {205, 98, 45},
		{36, 156, 196}, {224, 124, 74}, {255, 255, 255}, {140, 0, 0}, {255, 142, 58},
	} {
		sheet := mustRead(t, row(1).file(frameOf(0, plainLayer, layerSpec{flags: visibleFlag, mode: mode, opacity: 255}.chunk(),
			celSpec{}.of(below), celSpec{layer: 1}.of(above))))
		for i, got := range sheet.Frames[0].Image.Pix[:3] {
			if miss := int(got) - want[i]; miss < -1 || miss > 1 {
				t.Errorf("mode %d gives %v, want %v", mode, sheet.Frames[0].Image.Pix, want)
			}
		}
	}
}

// expectTiming checks what both forms of one animation must agree on.
func expectTiming(t *testing.T, sheet *Sheet) {
	t.Helper()
	tags := []Tag{{Name: "all", To: 2}, {Name: "back", From: 1, To: 2, Reverse: true, PingPong: true, Passes: 3}}
	if !slices.Equal(sheet.Tags, tags) {
		t.Errorf("the tags are %+v", sheet.Tags)
	}
	pivots, times := []*image.Point{nil, {X: 3, Y: 1}, nil}, []int{80, 250, 80}
	for i, f := range sheet.Frames {
		if !reflect.DeepEqual(f.Pivot, pivots[i]) || f.Milliseconds != times[i] {
			t.Errorf("frame %d has the pivot %v and lasts %d ms", i, f.Pivot, f.Milliseconds)
		}
	}
}

var timedFile = row(4).file(frameOf(0, sized(tagsChunk, 2, pad(8), tagOf("all", 0, 9, 0, 0), tagOf("back", 1, 2, 3, 3)),
	sized(sliceChunk, int32(2), int32(1|2), pad(4), "feet", []int32{1, 1, 0, 3, 1}, pad(16), []int32{2, 1}, int32(2), pad(40))),
	frameOf(250), frameOf(0))

func TestTagsTimesAndPivots(t *testing.T) { expectTiming(t, mustRead(t, timedFile)) }

func TestFaultsAreNamed(t *testing.T) {
	vast := header{maxSide, maxSide, 32, 0, 0}
	full := celSpec{}.chunk(compressedCel, maxSide, maxSide)
	linked := slices.Repeat([][]byte{frameOf(0, celSpec{}.chunk(linkedCel, 0))}, 20)
	flipped := row(1).file(frameOf(0, plainLayer, celSpec{}.of(red)))
	flipped[len(flipped)-1] ^= 1
	for want, file := range map[string][]byte{
		"not an Aseprite file":       []byte("\x89PNG"),
		"cut short in frame 3":       timedFile[:len(timedFile)-1],
		"cannot be unpacked":         flipped,
		"a layer that is not there":  row(1).file(frameOf(0, celSpec{}.of(red))),
		"linked to nothing":          row(1).file(frameOf(0, plainLayer, celSpec{}.chunk(linkedCel, 0))),
		"are not in the file":        row(1).file(frameOf(0, plainLayer, celSpec{}.chunk(tilemapCel, pad(32)))),
		"blend mode":                 row(1).file(frameOf(0, layerSpec{flags: visibleFlag, mode: 19}.chunk())),
		"5000×1 pixels":              row(5000).file(frameOf(0)),
		"4096 frames":                row(1).file(slices.Repeat([][]byte{frameOf(0)}, MaxFrames+1)...),
		"1024 layers":                row(1).file(frameOf(0, slices.Repeat([][]byte{plainLayer}, maxLayers+1)...)),
		"crop the sprite":            row(1).file(frameOf(0, plainLayer, celSpec{}.chunk(compressedCel, 9000, 9000))),
		"64 megapixels of frames":    vast.file(slices.Insert(linked, 0, frameOf(0, plainLayer, full))...),
		"256 megapixels over all fr": row(1).file(slices.Insert(linked, 0, frameOf(0, plainLayer, full))...),
	} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(timedFile)
	for _, p := range pictures() {
		f.Add(p.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if sheet, err := Read(file); err == nil {
			expectWhole(t, sheet)
		}
	})
}

// expectWhole checks what the module relies on.
func expectWhole(t *testing.T, sheet *Sheet) {
	for _, tag := range sheet.Tags {
		if tag.From < 0 || tag.From > tag.To || tag.To >= len(sheet.Frames) {
			t.Errorf("%+v is outside the %d frames", tag, len(sheet.Frames))
		}
	}
	for _, f := range sheet.Frames {
		if f.Milliseconds < 1 || f.Image != nil && (f.Image.Rect.Empty() || f.Image.Rect.Min != image.Point{}) {
			t.Errorf("a frame is %+v", f)
		}
	}
}

const (
	firstFrame  = `"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 3, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 1}, "duration": 80`
	secondFrame = `"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 1}, "duration": 250`
	meta        = `"meta": {"image": "hero.png", "scale": "1",
		"frameTags": [{"name": "all", "from": 0, "to": 2, "direction": "forward"},
			{"name": "back", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "3"}],
		"slices": [{"name": "feet", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 0, "w": 3, "h": 1}, "pivot": {"x": 2, "y": 1}},
			{"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}, "pivot": {"x": 0, "y": 0}}]}]}`

	hashExport  = `{"frames": {"hero 9": {` + firstFrame + `},` + "\n" + `"hero 10": {` + secondFrame + `}, "hero 11": {` + firstFrame + `}}, ` + meta + `}`
	arrayExport = `{"frames": [{` + firstFrame + `}, {` + secondFrame + `}, {` + firstFrame + `}], ` + meta + `}`
)

func cutExport(text string) (*Sheet, error) {
	export, err := ParseExport([]byte(text))
	if err != nil {
		return nil, err
	}
	return export.Cut(&image.RGBA{Pix: pack(red, green, blue), Stride: 12, Rect: image.Rect(0, 0, 3, 1)})
}

func TestExports(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(hashExport)
	for _, text := range []string{hashExport, arrayExport, "\ufeff" + arrayExport, wide, strings.Replace(hashExport, `"3"`, "3", 1)} {
		sheet, err := cutExport(text)
		if err != nil || !IsExport([]byte(text)) {
			t.Fatalf("%q is refused: %v", text, err)
		}
		if got := spell(sheet); got != "...B .RG. ...B" {
			t.Errorf("the frames are %s", got)
		}
		expectTiming(t, sheet)
	}
	if IsExport([]byte(`{"frames": 3, "meta": {}}`)) {
		t.Error("a data file is taken for a sheet")
	}
}

func TestFaultsOfExportsAreNamed(t *testing.T) {
	for _, edit := range [][3]string{
		{`"hero 10":`, `"hero 10"`, "2: this is not JSON"},
		{`"to": 2, "direction": "forward"`, `"to": "2"`, "3: Meta.FrameTags.To cannot be this string"},
		{`"duration": 250`, `"duration": -1`, "frame 2: Duration cannot be this number -1"},
		{`"duration": 250`, `"rotated": true`, "frame 2 is stored on its side"},
		{`"x": 2`, `"x": 3`, "frame 1 lies outside the image"},
		{`"to": 2`, `"to": 3`, "without Ignore Empty"},
		{`"forward"`, `"sideways"`, "unknown direction"},
		{`"3"`, `"-3"`, "cannot repeat -3 times"},
		{`"frames"`, `"other"`, "it has no frames"},
	} {
		_, err := cutExport(strings.Replace(hashExport, edit[0], edit[1], 1))
		message := fmt.Sprint(err)
		if at, ok := errors.AsType[*LineError](err); ok {
			message = fmt.Sprint(at.Line, ": ", message)
		}
		if !strings.Contains(message, edit[2]) {
			t.Errorf("got %q, want %q", message, edit[2])
		}
	}
}

func FuzzExport(f *testing.F) {
	f.Add(hashExport)
	f.Add(arrayExport)
	f.Fuzz(func(t *testing.T, text string) {
		if sheet, err := cutExport(text); err == nil {
			expectWhole(t, sheet)
		}
	})
}
