package export

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree"
)

// findIcon reads the file that was given, or else the mod's own, or else draws one.
func findIcon(main *mod.Mod, given, title string) (image.Image, error) {
	name := main.DisplayPath(mod.IconName)
	data, err := main.ReadFile(mod.IconName)
	if given != "" {
		name = "--icon " + given
		data, err = filetree.ReadDiskFile(given)
	} else if errors.Is(err, fs.ErrNotExist) {
		return initialIcon(title)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	icon, err := asset.DecodeImage(name, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return icon.Pixels, nil
}

var iconColours = []color.RGBA{{192, 57, 43, 255}, {211, 84, 0, 255}, {30, 132, 73, 255}, {31, 97, 141, 255}, {108, 52, 131, 255}}

// initialIcon is the title's first letter on a colour.
func initialIcon(title string) (image.Image, error) {
	const side = 512
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: side * 3 / 4, DPI: 72})
	if err != nil {
		return nil, err
	}
	icon := image.NewRGBA(image.Rect(0, 0, side, side))
	colour := iconColours[crc32.ChecksumIEEE([]byte(title))%uint32(len(iconColours))]
	xdraw.Draw(icon, icon.Rect, image.NewUniform(colour), image.Point{}, xdraw.Src)
	initial := []rune(strings.ToUpper(title))[0]
	if bounds, _, ok := face.GlyphBounds(initial); ok {
		centre := bounds.Min.Add(bounds.Max).Div(fixed.I(2))
		pen := font.Drawer{Dst: icon, Src: image.White, Face: face, Dot: fixed.P(side/2, side/2).Sub(centre)}
		pen.DrawString(string(initial))
	}
	return icon, nil
}

// squareIcon fits an icon into a square. Pixel art that is enlarged stays sharp.
func squareIcon(icon image.Image, side int) image.Image {
	size := icon.Bounds().Size()
	longest := max(size.X, size.Y)
	fitted := image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1))
	fitted = fitted.Add(image.Pt(side-fitted.Dx(), side-fitted.Dy()).Div(2))
	var scaler xdraw.Scaler = xdraw.CatmullRom
	if 2*longest <= side {
		scaler = xdraw.NearestNeighbor
	}
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	scaler.Scale(square, fitted, icon, icon.Bounds(), xdraw.Src, nil)
	return square
}

func iconPNG(icon image.Image, side int) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, squareIcon(icon, side)) // it fails only for an empty image or a full disk
	return encoded.Bytes()
}
