package aseprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	exportAgain = "export it again with File > Export Sprite Sheet"
	// maxExportSize is several times what the most frames, tags and layers take.
	maxExportSize = 16 << 20
)

// Export is the JSON half of an exported sheet.
type Export struct {
	Frames frameList
	Meta   struct {
		// Image is the other half, as the file names it. It may be "".
		Image     string
		FrameTags []exportedTag
		Slices    []struct{ Keys []exportedKey }
	}
}

type box struct{ X, Y, W, H int32 }

func (b box) corner() image.Point { return image.Pt(int(b.X), int(b.Y)) }
func (b box) size() image.Point   { return image.Pt(int(b.W), int(b.H)) }

type exportedFrame struct {
	Frame                        *box
	SpriteSourceSize, SourceSize box
	Rotated                      bool
	Duration                     uint16
}

type exportedTag struct {
	Name, Direction string
	From, To        int
	Repeat          json.Number // Aseprite writes a string
}

type exportedKey struct {
	Frame  int
	Bounds box
	Pivot  *box
}

// frameList is a list or an object. In an object the order of the keys is that of the frames.
type frameList []exportedFrame

func (l *frameList) UnmarshalJSON(data []byte) error {
	in := json.NewDecoder(bytes.NewReader(data))
	opening, _ := in.Token() // the text has been checked
	for in.More() {
		if len(*l) == MaxFrames {
			return tooMany("frames", MaxFrames)
		}
		if opening == json.Delim('{') {
			_, _ = in.Token()
		}
		var frame exportedFrame
		if err := in.Decode(&frame); err != nil {
			return fmt.Errorf("frame %d: %s", len(*l)+1, misfit(err))
		}
		*l = append(*l, frame)
	}
	return nil
}

func misfit(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%s cannot be this %.40s; %s", cmp.Or(wrong.Field, "it"), wrong.Value, exportAgain)
	}
	return err.Error()
}

// asUTF8 follows a byte-order mark, if there is one.
func asUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data) // these decoders never fail
	return text
}

// IsExport tells a sheet's JSON from a mod's other JSON, even if it is broken.
func IsExport(data []byte) bool {
	text := asUTF8(data)
	has := func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`"`)) }
	return has("frames") && has("frame") && has("sourceSize")
}

// LineError is a fault at a line of an export.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string { return e.Message }

// ParseExport reads the hash form or the array form.
func ParseExport(data []byte) (*Export, error) {
	if len(data) > maxExportSize {
		return nil, tooMany("MB of text", maxExportSize>>20)
	}
	text := asUTF8(data)
	at := func(offset int64, message string) error {
		return &LineError{1 + bytes.Count(text[:min(max(offset-1, 0), int64(len(text)))], []byte("\n")), message}
	}
	var e Export
	err := json.Unmarshal(text, &e)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, at(syntax.Offset, fmt.Sprintf("this is not JSON (%v); %s", syntax, exportAgain))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, at(wrong.Offset, misfit(wrong))
	}
	switch {
	case err != nil:
		return nil, err
	case len(e.Frames) == 0:
		return nil, errors.New("it has no frames; " + exportAgain)
	case len(e.Meta.FrameTags) > MaxTags:
		return nil, tooMany("tags", MaxTags)
	case len(e.Meta.Slices) > maxSlices:
		return nil, tooMany("slices", maxSlices)
	}
	return &e, nil
}

// Cut takes the frames out of the export's image.
func (e *Export) Cut(source *image.RGBA) (*Sheet, error) {
	tags, err := e.tags()
	if err != nil {
		return nil, err
	}
	if err := e.checkFrames(source.Rect); err != nil {
		return nil, err
	}
	sheet := &Sheet{Tags: tags}
	images := map[box]*image.RGBA{} // identical frames share a rectangle
	for _, f := range e.Frames {
		if part := *f.Frame; images[part] == nil && part.W > 0 && part.H > 0 {
			images[part] = Crop(source, part.corner(), part.size())
		}
		sheet.Frames = append(sheet.Frames, Frame{
			Image: images[*f.Frame], Offset: f.offset(), Canvas: cmp.Or(f.SourceSize.size(), f.Frame.size()),
			Milliseconds: cmp.Or(int(f.Duration), defaultMilliseconds),
		})
	}
	sheet.applyPivots(e.slices())
	return sheet, nil
}

// offset allows for Inner Padding, which is part of the frame's rectangle but not of the sprite's.
func (f exportedFrame) offset() image.Point {
	if f.SpriteSourceSize == (box{}) {
		return image.Point{}
	}
	padding := f.Frame.size().Sub(f.SpriteSourceSize.size()).Div(2)
	return f.SpriteSourceSize.corner().Sub(padding)
}

func (e *Export) checkFrames(whole image.Rectangle) error {
	pixels := 0
	for i, f := range e.Frames {
		if f.Frame == nil {
			return fmt.Errorf(`frame %d has no "frame" to say where it is; %s`, i+1, exportAgain)
		}
		if f.Rotated {
			return fmt.Errorf("frame %d is stored on its side; pack the sheet again without rotation", i+1)
		}
		part := image.Rectangle{Max: f.Frame.size()}.Add(f.Frame.corner())
		if min(f.Frame.W, f.Frame.H) < 0 || !part.In(whole) {
			return fmt.Errorf("frame %d lies outside the image, which is %d×%d pixels; export the image and the JSON together", i+1, whole.Dx(), whole.Dy())
		}
		pixels += area(part)
	}
	if pixels > MaxPixels {
		return errTooManyPixels
	}
	return nil
}

func (e *Export) tags() (tags []Tag, _ error) {
	for _, t := range e.Meta.FrameTags {
		direction := slices.Index(directions, cmp.Or(t.Direction, directions[0]))
		passes, err := strconv.ParseUint(cmp.Or(t.Repeat.String(), "0"), 10, 16)
		switch {
		case t.From < 0 || t.From > t.To || t.To >= len(e.Frames):
			return nil, fmt.Errorf("the tag %.60q runs from frame %d to %d, but there are %d; export all frames, without Ignore Empty", t.Name, t.From+1, t.To+1, len(e.Frames))
		case direction < 0:
			return nil, fmt.Errorf("the tag %.60q has the unknown direction %.40q; %s", t.Name, t.Direction, exportAgain)
		case err != nil:
			return nil, fmt.Errorf("the tag %.60q cannot repeat %.40s times; %s", t.Name, t.Repeat, exportAgain)
		}
		tag := Tag{Name: t.Name, From: t.From, To: t.To, Passes: int(passes)}
		tag.setDirection(direction)
		tags = append(tags, tag)
	}
	return tags, nil
}

func (e *Export) slices() (all [][]sliceKey) {
	for _, slice := range e.Meta.Slices {
		keys := make([]sliceKey, len(slice.Keys))
		for i, key := range slice.Keys {
			keys[i].frame = key.Frame
			if key.Pivot != nil && key.Bounds.W != 0 {
				keys[i].pivot = new(key.Bounds.corner().Add(key.Pivot.corner()))
			}
		}
		all = append(all, keys)
	}
	return all
}
