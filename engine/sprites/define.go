package sprites

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/sprites/internal/aseprite"
)

const (
	defaultFPS = 10
	minFPS     = 0.001
	maxFPS     = 1000
)

// definition is what sprites.define is given.
type definition struct {
	Image   string                   `lua:"image,optional" doc:"The image to cut up. Frames count from 1, along each row and then down."`
	Width   *uint16                  `doc:"Of one frame, in pixels. The default is the image's."`
	Height  *uint16                  `doc:"Of one frame, in pixels. The default is the image's."`
	Margin  uint16                   `lua:"margin,optional" doc:"The pixels above and to the left of the first frame."`
	Spacing uint16                   `lua:"spacing,optional" doc:"The pixels between frames."`
	Sheet   string                   `lua:"sheet,optional" doc:"In place of an image: a sheet, such as an Aseprite file, whose frames and tags to start from."`
	FPS     *float64                 `lua:"fps" doc:"Frames a second, for tags that give none. The default for an image is 10."`
	Tags    map[string]tagDefinition `lua:"tags,optional" doc:"The animations, by name."`
}

type tagDefinition struct {
	From     *int     `doc:"The first frame. With neither from nor to, the tag has every frame."`
	To       *int     `doc:"The last frame; by default the first. If it is below from, the tag runs backward."`
	FPS      *float64 `lua:"fps" doc:"Frames a second."`
	Loop     *bool    `doc:"The default is true. If false, the tag plays once and animationEnded is called."`
	PingPong *bool    `doc:"Plays there and back."`
}

func (s *sprites) declareDefine() {
	s.host.Func(native.Func{Name: "define", Params: []string{"name", "sheet"}, Writes: true, Go: s.defineAndKeep,
		Doc: "Cuts an image into a grid of frames, and names the sheet for the sprite component. A name that is taken is given to the new sheet."})
	s.keepDefinitions()
}

func (s *sprites) define(name string, d definition) error {
	if name == "" {
		return errors.New("give the sheet a name")
	}
	if len(d.Tags) > aseprite.MaxTags {
		return fmt.Errorf("the sheet has over %d tags; split it", aseprite.MaxTags)
	}
	sheet, err := s.framesOf(name, d)
	if err != nil {
		return err
	}
	for _, tagName := range slices.Sorted(maps.Keys(d.Tags)) {
		if err := sheet.defineTag(tagName, d.Tags[tagName]); err != nil {
			return fmt.Errorf("tag %.60q: %w", tagName, err)
		}
	}
	s.host.Spend(sheet.pixels/16 + sheet.steps())
	if err := s.admit(sheet, s.defined[name]); err != nil {
		return err
	}
	s.defined[name] = sheet
	clear(s.recentSheets[:])
	return nil
}

// framesOf returns the sheet of a definition, before its own tags are added.
func (s *sprites) framesOf(name string, d definition) (*sheet, error) {
	ticks, err := ticksAt(d.FPS)
	if err != nil {
		return nil, err
	}
	isGrid := d.Image != "" || d.Width != nil || d.Height != nil || d.Margin != 0 || d.Spacing != 0
	switch {
	case d.Sheet != "" && isGrid:
		return nil, errors.New("a sheet has its frames already; give either sheet, or image with width and height")
	case d.Sheet != "":
		source, err := s.sheetNamed(d.Sheet)
		if err != nil {
			return nil, err
		}
		return source.copyAs(name, ticks), nil
	case d.Image == "":
		return nil, errors.New(`say what to cut up, as in { image = "hero", width = 16, height = 16 }`)
	}
	source, err := s.host.Image(d.Image)
	if err != nil {
		if _, missing := s.fileNamed(d.Image); missing == nil {
			return nil, fmt.Errorf("%.60q has its frames already; write sheet in place of image, width and height", d.Image)
		}
		return nil, err
	}
	pictures, err := d.cutGrid(source)
	if err != nil {
		return nil, err
	}
	return newSheet(name, pictures, slices.Repeat([]float64{cmp.Or(ticks, native.TickRate/defaultFPS)}, len(pictures))), nil
}

// ticksAt returns how long a frame lasts at a rate, or 0 if none was given.
func ticksAt(fps *float64) (float64, error) {
	if fps == nil {
		return 0, nil
	}
	if !(*fps >= minFPS && *fps <= maxFPS) {
		return 0, fmt.Errorf("fps must be from %v to %v, not %v; to hold a frame, set the sprite's speed to 0", minFPS, maxFPS, *fps)
	}
	return native.TickRate / *fps, nil
}

// cutGrid leaves out what remains at the right and the bottom, where that is less than a frame.
func (d definition) cutGrid(source *image.RGBA) ([]native.Picture, error) {
	whole, margin := source.Rect.Size(), int(d.Margin)
	size := whole.Sub(image.Pt(2*margin, 2*margin))
	if d.Width != nil {
		size.X = int(*d.Width)
	}
	if d.Height != nil {
		size.Y = int(*d.Height)
	}
	if min(size.X, size.Y) < 1 || margin+size.X > whole.X || margin+size.Y > whole.Y {
		return nil, fmt.Errorf("the image %q is %d×%d pixels, and cannot be cut into frames of %d×%d; give the size of one frame", d.Image, whole.X, whole.Y, size.X, size.Y)
	}
	stride := size.Add(image.Pt(int(d.Spacing), int(d.Spacing)))
	columns, rows := (whole.X-margin-size.X)/stride.X+1, (whole.Y-margin-size.Y)/stride.Y+1
	if columns*rows > aseprite.MaxFrames {
		return nil, fmt.Errorf("frames of %d×%d pixels cut the image %q into %d, and a sheet may have %d; check width and height, or split the image",
			size.X, size.Y, d.Image, columns*rows, aseprite.MaxFrames)
	}
	frame := image.Rectangle{Max: size}
	pictures := make([]native.Picture, columns*rows)
	for i := range pictures {
		corner := image.Pt(margin+i%columns*stride.X, margin+i/columns*stride.Y)
		pictures[i] = native.Picture{Image: aseprite.Crop(source, corner, size), Frame: frame, Pivot: middle(frame)}
	}
	return pictures, nil
}

// copyAs returns a sheet with the same images and tags. Unless ticks is 0, it replaces the frames' times.
func (s *sheet) copyAs(name string, ticks float64) *sheet {
	pictures := make([]native.Picture, len(s.pictures))
	for i, p := range s.pictures {
		pictures[i] = native.Picture{Image: p.Image, Frame: p.Frame, Pivot: p.Pivot}
	}
	times := s.ticks
	if ticks > 0 {
		times = slices.Repeat([]float64{ticks}, len(times))
	}
	copied := newSheet(name, pictures, times)
	for tagName, clip := range s.tags {
		copied.tags[tagName] = newClip(clip.tag, times)
	}
	return copied
}

// defineTag adds a tag, or changes the parts of one that are given.
func (s *sheet) defineTag(name string, d tagDefinition) error {
	t := s.whole.tag
	if known := s.tags[tagKey(name)]; known != nil {
		t = known.tag
	}
	for _, frame := range []*int{d.From, d.To} {
		if frame != nil && (*frame < 1 || *frame > len(s.pictures)) {
			return fmt.Errorf("there is no frame %d; the sheet has frames 1 to %d", *frame, len(s.pictures))
		}
	}
	if d.From != nil {
		t.from, t.to = *d.From-1, *d.From-1
	}
	if d.To != nil {
		t.to = *d.To - 1
	}
	if d.PingPong != nil {
		t.pingPong = *d.PingPong
	}
	switch {
	case d.Loop == nil:
	case *d.Loop:
		t.passes = 0
	case t.pingPong:
		t.passes = 2
	default:
		t.passes = 1
	}
	ticks, err := ticksAt(d.FPS)
	t.ticks = cmp.Or(ticks, t.ticks)
	s.tags[tagKey(name)] = newClip(t, s.ticks)
	return err
}
