package widgets

import (
	"bytes"
	"image"
	"image/png"

	xdraw "golang.org/x/image/draw"

	"github.com/umg/umg/internal/content/asset"
)

// maxPictureSide bounds the work that a stranger's icon or thumbnail can ask for.
const maxPictureSide = 2048

// DecodePicture reads a PNG, and shrinks it if a side is over longest. What
// cannot be read gives nil, since a screen can do without a picture.
func DecodePicture(data []byte, longest int) *asset.Image {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	side := max(size.Width, size.Height)
	if err != nil || side > maxPictureSide {
		return nil
	}
	source, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	fit := func(length int) int { return max(1, length*min(side, longest)/side) }
	pixels := image.NewRGBA(image.Rect(0, 0, fit(size.Width), fit(size.Height)))
	xdraw.BiLinear.Scale(pixels, pixels.Rect, source, source.Bounds(), xdraw.Src, nil)
	return &asset.Image{Name: "picture", Pixels: pixels}
}

// Picture fills an area with the middle of an image.
func (ui Painter) Picture(picture *asset.Image, area Box) {
	defer ui.Restore(ui.Isolate())
	width, height := picture.Size()
	scale := max(area.W/float64(width), area.H/float64(height))
	x, y := area.Centre()
	sprite := ui.Sprite(picture)
	ui.Clip(area.X, area.Y, area.W, area.H)
	ui.SetColor(RGB(0xffffff))
	ui.Stamp(&sprite, x, y, 0, scale, scale)
}
