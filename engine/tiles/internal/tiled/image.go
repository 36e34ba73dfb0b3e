package tiled

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
)

// clearedImage is an image with one colour made clear.
type clearedImage struct {
	image *image.RGBA
	clear color.NRGBA
}

// readImage gives nil for no element, and for one that names no image.
func (r *reader) readImage(e *element) *image.RGBA {
	var img *image.RGBA
	switch {
	case e == nil:
		return nil
	case e.text("source", "") != "":
		img = r.imageFile(e)
	case e.child("data") != nil:
		img = r.embeddedImage(e.child("data"))
	default:
		return nil
	}
	key := clearedImage{img, e.color("trans", color.NRGBA{})}
	if key.clear.A == 0 {
		return img
	}
	if r.cleared[key] == nil {
		r.cleared[key] = r.withClear(e, img, key.clear)
	}
	return r.cleared[key]
}

func (r *reader) imageFile(e *element) *image.RGBA {
	file := r.locate(e, "image", e.text("source", ""))
	img, err := r.Image(file)
	if err != nil {
		unreadable(e.Position, "image", file, err)
	}
	return img
}

func (r *reader) embeddedImage(data *element) *image.RGBA {
	raw := data.base64()
	size, _, err := image.DecodeConfig(bytes.NewReader(raw))
	var decoded image.Image
	var img *image.RGBA
	if err == nil {
		img = r.newImage(data, image.Pt(size.Width, size.Height))
		decoded, _, err = image.Decode(bytes.NewReader(raw))
	}
	if err != nil {
		data.failf("the image that is embedded here is not a sound PNG or JPEG (%v); keep it as a PNG file, and choose that in Tiled", err)
	}
	draw.Draw(img, img.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return img
}

func (r *reader) withClear(e *element, img *image.RGBA, unwanted color.NRGBA) *image.RGBA {
	cleared := r.newImage(e, img.Rect.Size())
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if pixel := img.RGBAAt(x, y); pixel != color.RGBA(unwanted) {
				cleared.SetRGBA(x, y, pixel)
			}
		}
	}
	return cleared
}

func (r *reader) newImage(e *element, size image.Point) *image.RGBA {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxImageSide {
		e.failf("the image is %d×%d pixels; make each side from 1 to %d", size.X, size.Y, maxImageSide)
	}
	r.pixels += size.X * size.Y
	if r.pixels > maxOwnPixels {
		e.failf("the images that are embedded or have a transparent colour come to over %d megapixels; use PNG files with transparency", maxOwnPixels>>20)
	}
	return image.NewRGBA(image.Rectangle{Max: size})
}
