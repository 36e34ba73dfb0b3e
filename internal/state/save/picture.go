package save

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/umg/umg/internal/media/draw"
)

// Picture is what play has changed of how the game is shown.
type Picture struct {
	Resolution *draw.Resolution `cbor:"resolution,omitempty"`
	Effects    *draw.Effects    `cbor:"effects,omitempty"`
	Images     []Image          `cbor:"images,omitempty"`
}

// Image is one that a mod has drawn.
type Image struct {
	Name   string `cbor:"name"`
	Width  int    `cbor:"width"`
	Height int    `cbor:"height"`
	// Copied is rows of red, green, blue and alpha, with the colours multiplied by
	// the alpha. Completing the save turns it into Deflated.
	Copied   []byte `cbor:"-"`
	Deflated []byte `cbor:"pixels"`
}

func (p *Picture) complete() {
	for i := range p.Images {
		if img := &p.Images[i]; img.Copied != nil {
			var deflated bytes.Buffer
			w, _ := flate.NewWriter(&deflated, flate.BestSpeed) // neither the level nor the buffer can fail
			_, _ = w.Write(img.Copied)
			_ = w.Close()
			img.Copied, img.Deflated = nil, deflated.Bytes()
		}
	}
}

// Pixels reads the rows, in whichever form they are.
func (i *Image) Pixels() io.Reader {
	if i.Copied != nil {
		return bytes.NewReader(i.Copied)
	}
	return flate.NewReader(bytes.NewReader(i.Deflated))
}
