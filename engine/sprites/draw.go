package sprites

import (
	"cmp"
	"image"

	"github.com/umg/umg/engine/native"
)

func (s *sprites) declareDrawing() {
	s.host.Func(native.Func{Name: "draw", Params: []string{"sheet", "frame", "x?", "y?", "rot?", "scaleX?", "scaleY?"}, Go: s.drawFrame,
		Doc: "Draws one frame of a sheet as `umg.graphics.draw` does an image, centred on x, y whatever its pivot."})
	s.host.Func(native.Func{Name: "getSize", Params: []string{"sheet", "frame"}, Go: s.frameSize,
		Doc: "Returns the width and height of a frame, in pixels."})
}

func (s *sprites) pictureOf(name string, frame int) (*native.Picture, error) {
	sheet, err := s.sheetNamed(name)
	if err != nil {
		return nil, err
	}
	if err := sheet.checkFrame(float64(frame)); err != nil {
		return nil, err
	}
	return &sheet.pictures[frame-1], nil
}

func (s *sprites) frameSize(name string, frame int) (width, height int, err error) {
	picture, err := s.pictureOf(name, frame)
	if err != nil {
		return 0, 0, err
	}
	return picture.Frame.Dx(), picture.Frame.Dy(), nil
}

func (s *sprites) drawFrame(name string, frame int, x, y, rot float64, scaleX, scaleY *float64) error {
	picture, err := s.pictureOf(name, frame)
	if err != nil || picture.Image == nil {
		return err
	}
	across := *cmp.Or(scaleX, new(1.0))
	down := *cmp.Or(scaleY, &across)
	centre, part := middle(picture.Frame), picture.Image.Rect
	s.host.Paint(func(canvas native.Canvas) {
		canvas.Translate(x, y)
		canvas.Rotate(rot)
		canvas.Scale(across, down)
		canvas.Translate(-centre.X, -centre.Y)
		canvas.Quad(native.Quad{Image: picture.Image, Part: part, Corners: cornersOf(part.Size())})
	})
	return nil
}

func cornersOf(size image.Point) [4]native.Point {
	w, h := float64(size.X), float64(size.Y)
	return [4]native.Point{{}, {X: w}, {Y: h}, {X: w, Y: h}}
}
