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

//go:embed painter.kage
var shaderSource []byte

var shader = sync.OnceValue(func() *ebiten.Shader { return native.Must(ebiten.NewShader(shaderSource)) })

// painter sends a canvas to the graphics card, and holds a texture for each page.
type painter map[*draw.Page]*ebiten.Image

func (p painter) paint(target *ebiten.Image, canvas *draw.Canvas) {
	for page, texture := range p {
		if page.Retired {
			texture.Deallocate()
			delete(p, page)
		}
	}
	back := canvas.Background()
	target.Fill(color.RGBA{byte(back.R*255 + 0.5), byte(back.G*255 + 0.5), byte(back.B*255 + 0.5), 255})
	var options ebiten.DrawTrianglesShaderOptions
	for batch := range canvas.Batches() {
		vertices := unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(batch.Vertices))), len(batch.Vertices))
		options.Images[0] = p.texture(batch.Page)
		target.SubImage(batch.Scissor).(*ebiten.Image).DrawTrianglesShader32(vertices, batch.Indices, shader(), &options)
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
