package save

import "github.com/umg/umg/internal/media/draw"

// Picture is what play has changed of how the game is shown.
type Picture struct {
	Resolution *draw.Resolution `cbor:"resolution,omitempty"`
	Effects    *draw.Effects    `cbor:"effects,omitempty"`
	Images     []Image          `cbor:"images,omitempty"`
}

// Image is one that a mod has drawn. Its pixels are rows of red, green, blue and
// alpha, with the colours multiplied by the alpha.
type Image struct {
	Name   string `cbor:"name"`
	Width  int    `cbor:"width"`
	Height int    `cbor:"height"`
	Pixels []byte `cbor:"pixels"`
}
