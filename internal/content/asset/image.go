package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
)

const (
	// maxSide is the largest texture that every graphics card takes.
	maxSide = 4096
	// MaxPixels bounds the images of one library, taken together.
	MaxPixels = 64 << 20
)

// Image is a decoded picture. It never changes.
type Image struct {
	// Name is the file's name without its extension.
	Name   string
	Pixels *image.RGBA
}

// Size returns the width and height in pixels.
func (i *Image) Size() (width, height int) { return i.Pixels.Rect.Dx(), i.Pixels.Rect.Dy() }

// Placeholder stands in for an image that is missing.
var Placeholder = checkerboard()

func checkerboard() *Image {
	const side, square = 16, 4
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	for at := range side * side {
		shade := byte(255 * ((at%side/square + at/side/square) % 2))
		copy(pixels.Pix[4*at:], []byte{shade, 0, shade, 255})
	}
	return &Image{Name: "?", Pixels: pixels}
}

// admitImage counts an image against the limits, without decoding its pixels.
func (l *Library) admitImage(f file) error {
	source, err := f.root.Open(f.path)
	if err != nil {
		return err
	}
	defer source.Close()
	pixels, err := measure(source)
	l.pixels += pixels
	if l.pixels > MaxPixels {
		return fmt.Errorf("with this image the mods have over %d megapixels of images; use fewer or smaller ones", MaxPixels>>20)
	}
	return err
}

func measure(source io.Reader) (pixels int, err error) {
	size, _, err := image.DecodeConfig(source)
	if err != nil {
		return 0, unreadableImage(err)
	}
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxSide {
		return 0, fmt.Errorf("the image is %d×%d pixels; make each side from 1 to %d", size.Width, size.Height, maxSide)
	}
	return size.Width * size.Height, nil
}

// DecodeImage reads a PNG or a JPEG that is within the limits.
func DecodeImage(name string, data []byte) (*Image, error) {
	// The file may have changed since it was admitted.
	if _, err := measure(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadableImage(err)
	}
	pixels := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return &Image{Name: name, Pixels: upright(pixels, data)}, nil
}

func unreadableImage(cause error) error {
	if errors.Is(cause, image.ErrFormat) {
		return errors.New("this is not a PNG or JPEG image; export it as one")
	}
	return fmt.Errorf("the image is damaged (%w); export it again", cause)
}
