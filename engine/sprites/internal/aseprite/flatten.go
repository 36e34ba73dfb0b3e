package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

const (
	// maxWork bounds the pixels that are unpacked and painted, over all frames.
	maxWork = 256 << 20
	// slowWork is what a pixel counts as in a group or a tilemap, or with a blend mode.
	slowWork = 4
)

// stack is what one frame paints on the canvas or in one group.
type stack struct {
	entries []entry
	// bounds is the part of the canvas that they cover.
	bounds image.Rectangle
}

// entry is a layer's cel, or a group that is flattened apart.
type entry struct {
	layer   *layer
	cel     cel
	members *stack
}

// flatten checks the whole job against the limits before it paints any of it.
func (f *file) flatten() ([]Frame, error) {
	stacks := make([]*stack, len(f.frames))
	work, pixels := 0, 0
	for i, frame := range f.frames {
		stacks[i] = f.stackOf(frame)
		work += stacks[i].work()
		pixels += area(stacks[i].bounds)
		if pixels > MaxPixels {
			return nil, errTooManyPixels
		}
		if work > maxWork {
			return nil, fmt.Errorf("its layers come to more than the limit of %d megapixels over all frames; flatten them, or split the file", maxWork>>20)
		}
	}
	frames := make([]Frame, len(f.frames))
	for i, frame := range f.frames {
		painted, err := f.paint(stacks[i], frame)
		if err != nil {
			return nil, damaged("in frame %d, %v", i+1, err)
		}
		frames[i] = Frame{Offset: painted.Rect.Min, Canvas: f.canvas, Milliseconds: frame.milliseconds}
		if !painted.Rect.Empty() {
			frames[i].Image = Crop(painted, painted.Rect.Min, painted.Rect.Size())
		}
	}
	return frames, nil
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// stackOf goes from the top layer down, so that a group's members are all known when it is reached.
func (f *file) stackOf(frame *frame) *stack {
	stacks := map[*layer]*stack{nil: {}}
	for _, l := range slices.Backward(f.layers) {
		e := entry{layer: l, cel: frame.cels[l.index]}
		var bounds image.Rectangle
		if e.cel.drawing != nil {
			bounds = e.cel.bounds().Intersect(image.Rectangle{Max: f.canvas})
		} else if stacks[l] != nil {
			e.members = stacks[l]
			bounds = e.members.bounds
		}
		if bounds.Empty() {
			continue
		}
		if stacks[l.group] == nil {
			stacks[l.group] = &stack{}
		}
		s := stacks[l.group]
		s.entries = append(s.entries, e)
		s.bounds = s.bounds.Union(bounds)
	}
	return stacks[nil]
}

func (s *stack) work() (work int) {
	for _, e := range s.entries {
		switch {
		case e.members != nil:
			work += e.members.work() + max(slowWork*area(e.members.bounds), inflateCost)
		case e.layer.mode != normal || e.cel.tiles != nil:
			work += inflateCost + e.cel.cells() + slowWork*area(e.cel.bounds().Intersect(s.bounds))
		default:
			work += inflateCost + e.cel.cells()
		}
	}
	return work
}

func (f *file) paint(s *stack, frame *frame) (*image.NRGBA, error) {
	slices.SortFunc(s.entries, func(a, b entry) int {
		return cmp.Or(a.layer.index+a.cel.z-b.layer.index-b.cel.z, a.cel.z-b.cel.z)
	})
	canvas := image.NewNRGBA(s.bounds)
	for _, e := range s.entries {
		paint := f.paintCel
		if e.members != nil {
			paint = f.paintGroup
		}
		if err := paint(canvas, e, frame); err != nil {
			return nil, err
		}
	}
	return canvas, nil
}

func (f *file) paintGroup(canvas *image.NRGBA, e entry, frame *frame) error {
	flat, err := f.paint(e.members, frame)
	if err != nil {
		return err
	}
	for y := flat.Rect.Min.Y; y < flat.Rect.Max.Y; y++ {
		for x := flat.Rect.Min.X; x < flat.Rect.Max.X; x++ {
			lay(canvas.Pix[canvas.PixOffset(x, y):], flat.NRGBAAt(x, y), e.layer.opacity, e.layer.mode)
		}
	}
	return nil
}

func (f *file) paintCel(canvas *image.NRGBA, e entry, frame *frame) error {
	cells, err := e.cel.unpack()
	if err != nil {
		return fmt.Errorf("the layer %.60q cannot be unpacked", e.layer.name)
	}
	opacity := times(e.cel.opacity, e.layer.opacity)
	within := e.cel.bounds().Intersect(canvas.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			pixel := e.cel.pixel(cells, x-e.cel.corner.X, y-e.cel.corner.Y, f.pixelSize)
			lay(canvas.Pix[canvas.PixOffset(x, y):], f.colorOf(pixel, e.layer, &frame.palette), opacity, e.layer.mode)
		}
	}
	return nil
}
