package window

import (
	_ "embed"
	"image"
	"image/color"
	imagedraw "image/draw"
	"sync"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/draw"
)

// This fails to compile if the two vertices differ in size; a test checks their fields.
var _ [unsafe.Sizeof(ebiten.Vertex{})]byte = [unsafe.Sizeof(draw.Vertex{})]byte{}

var (
	//go:embed sample.kage
	sampleSource string
	//go:embed plain.kage
	plainSource string
	//go:embed filtered.kage
	filteredSource string

	plainShader, filteredShader = shaderOf(plainSource), shaderOf(filteredSource)
)

func shaderOf(fragment string) func() *ebiten.Shader {
	return sync.OnceValue(func() *ebiten.Shader { return native.Must(ebiten.NewShader([]byte(sampleSource + fragment))) })
}

// painter sends a canvas to the graphics card, and holds a texture for each page.
type painter map[*draw.Page]*ebiten.Image

func (p painter) paint(frame *ebiten.Image, canvas *draw.Canvas) {
	flood(frame, canvas.Background())
	for page := range canvas.Scratch() {
		flood(p.texture(page), page.Ground)
	}
	for batch := range canvas.Batches() {
		p.paintBatch(frame, &batch)
	}
	for page, texture := range p {
		if page.Retired {
			texture.Deallocate()
			page.Fetch = nil
			delete(p, page)
		}
	}
}

func flood(texture *ebiten.Image, with draw.Color) {
	texture.Fill(color.RGBA{byte(with.R*255 + 0.5), byte(with.G*255 + 0.5), byte(with.B*255 + 0.5), byte(with.A*255 + 0.5)})
}

func (p painter) paintBatch(on *ebiten.Image, batch *draw.Batch) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: blends[batch.Blend]}
	options.Images[0] = p.texture(batch.Page)
	if batch.Target == nil {
		options.Blend = keepingAlpha(options.Blend)
	} else {
		on = p.target(batch.Target)
	}
	shader := plainShader
	if f := batch.Filter; f != (draw.Filter{}) || batch.Blend == draw.Darken {
		shader = filteredShader
		options.Uniforms = map[string]any{"Smooth": flag(f.Smooth), "Spread": f.Spread, "Grey": f.Grey, "Whiten": flag(batch.Blend == draw.Darken)}
	}
	vertices := unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(batch.Vertices))), len(batch.Vertices))
	on.SubImage(batch.Scissor).(*ebiten.Image).DrawTrianglesShader32(vertices, batch.Indices, shader(), &options)
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// target is texture for a page that is about to be painted on.
func (p painter) target(page *draw.Page) *ebiten.Image {
	texture := p.texture(page)
	if page.Fetch == nil && page.Pixels.Pix != nil {
		page.Fetch = func() {
			// Ebitengine panics once its loop has ended, and cannot be asked if it has. The page then stays as it was.
			defer func() { _ = recover() }()
			texture.ReadPixels(page.Pixels.Pix)
		}
	}
	return texture
}

// fetch takes back all that only the card has, so that a save can be made after the window has gone.
func (p painter) fetch() {
	for page := range p {
		page.Current()
	}
}

// texture returns the card's copy of a page, brought up to date.
func (p painter) texture(page *draw.Page) *ebiten.Image {
	texture := p[page]
	if texture == nil {
		texture = ebiten.NewImageWithOptions(page.Pixels.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		p[page] = texture
	}
	if !page.Changed.Empty() {
		part := image.NewRGBA(page.Changed)
		imagedraw.Draw(part, part.Rect, page.Pixels, part.Rect.Min, imagedraw.Src)
		texture.SubImage(part.Rect).(*ebiten.Image).WritePixels(part.Pix)
		page.Changed = image.Rectangle{}
	}
	return texture
}
