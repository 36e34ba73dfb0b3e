package render

import (
	"cmp"
	"image"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
)

// calmFlash is what is left of a flash for a player who asked for less flashing.
const calmFlash = 0.25

// AddStyle is [native.Host.StyleImages].
func (r *Renderer) AddStyle(style native.ImageStyle) { r.styles = append(r.styles, style) }

// styleColumns is what native modules say about a table's images.
type styleColumns struct {
	pictures                  []*native.Picture // by row, or empty
	originX, originY, ySort   *ecs.Column
	flashColor, flashStrength *ecs.Column
}

func (r *Renderer) styleColumnsOf(table *ecs.Table) (s styleColumns) {
	take := func(column **ecs.Column, field *ecs.Field) {
		if field != nil && table.Column(field) != nil {
			*column = table.Column(field)
		}
	}
	for i := range r.styles {
		style := &r.styles[i]
		take(&s.originX, style.OriginX)
		take(&s.originY, style.OriginY)
		take(&s.ySort, style.YSort)
		take(&s.flashColor, style.FlashColor)
		take(&s.flashStrength, style.FlashStrength)
		if style.Pictures == nil {
			continue
		}
		first := len(r.pictures)
		r.pictures = style.Pictures(table, r.pictures)
		if len(r.pictures)-first == table.Len() {
			s.pictures = r.pictures[first:]
		}
	}
	return s
}

// plain says that the table's images are drawn as they are, about their centres.
func (s *styleColumns) plain() bool {
	return s.pictures == nil && s.originX == nil && s.originY == nil && s.flashStrength == nil
}

// stamp is a picture that is ready to draw.
type stamp struct {
	draw.Sprite
	frame   uint64 // of drawing, in which Sprite is good
	picture *native.Picture
	// toCentre leads from the pivot to the middle of the image.
	toCentre native.Point

	// silhouette is made at the first flash, and again if the image is a target that has since been painted.
	silhouette *native.Picture
	paintings  int
}

// wholePicture returns an image as a picture that turns about its centre.
func wholePicture(img *asset.Image) *native.Picture {
	return &native.Picture{Name: img.Name, Image: img.Pixels, Frame: img.Pixels.Rect, Pivot: centreOf(img.Pixels)}
}

func centreOf(img *image.RGBA) native.Point {
	return native.Point{X: float64(img.Rect.Dx()) / 2, Y: float64(img.Rect.Dy()) / 2}
}

// stampOf returns nil for a picture with no image.
func (r *Renderer) stampOf(p *native.Picture) *stamp {
	if s, drawn := p.Drawn.(*stamp); drawn && s.frame == r.frame {
		return s
	}
	return r.ready(p)
}

// ready finds a picture's place in the atlas, for this frame.
func (r *Renderer) ready(p *native.Picture) *stamp {
	if p.Image == nil {
		return nil
	}
	s, _ := p.Drawn.(*stamp)
	if s == nil {
		centre := centreOf(p.Image)
		s = &stamp{picture: p, toCentre: native.Point{X: centre.X - p.Pivot.X, Y: centre.Y - p.Pivot.Y}}
		p.Drawn = s
	}
	s.frame = r.frame
	s.Sprite = r.canvas.Sprite(&asset.Image{Name: p.Name, Pixels: p.Image})
	return s
}

// drawStyled draws the image of a row whose table is not plain.
func (r *Renderer) drawStyled(t *tableColumns, row int, st *style, at pose) {
	switch s, at := r.place(t, row, st, at); {
	case s == nil:
	case t.styled.flashStrength != nil:
		r.drawFlashing(t, row, s, st, at)
	default:
		r.canvas.Stamp(&s.Sprite, at.x, at.y, at.rot, st.scaleX, st.scaleY)
	}
}

// place returns what a row shows, or nil, and where the middle of that goes.
func (r *Renderer) place(t *tableColumns, row int, st *style, at pose) (*stamp, pose) {
	s := st.image
	if t.styled.pictures != nil {
		s = r.stampOf(cmp.Or(t.styled.pictures[row], r.placeholder))
	}
	if s == nil {
		return nil, at
	}
	if shift := t.styled.toCentre(s, row); shift != (native.Point{}) {
		at = at.shifted(shift.X*st.scaleX, shift.Y*st.scaleY)
	}
	return s, at
}

// toCentre returns the way from the point that sits at x, y to the middle of the image.
func (c *styleColumns) toCentre(s *stamp, row int) native.Point {
	if c.originX == nil || c.originY == nil {
		return s.toCentre
	}
	frame, centre := s.picture.Frame, centreOf(s.picture.Image)
	return native.Point{
		X: centre.X - float64(frame.Min.X) - c.originX.Float(row)*float64(frame.Dx()),
		Y: centre.Y - float64(frame.Min.Y) - c.originY.Float(row)*float64(frame.Dy()),
	}
}

// shifted moves a pose along its own axes.
func (p pose) shifted(right, down float64) pose {
	if p.rot == 0 {
		return pose{p.x + right, p.y + down, 0}
	}
	sin, cos := math.Sincos(p.rot)
	return pose{p.x + right*cos - down*sin, p.y + right*sin + down*cos, p.rot}
}

// drawFlashing lays the image's silhouette over it, since a tint can only darken.
func (r *Renderer) drawFlashing(t *tableColumns, row int, s *stamp, st *style, at pose) {
	canvas, tint := r.canvas, r.canvas.Color()
	flash := draw.White
	if column := t.styled.flashColor; column != nil && column.Get(row).Truthy() {
		flash, _ = r.colorOf(t, column.Get(row))
	}
	cover := flash.A * float32(t.styled.flashStrength.Float(row))
	if canvas.Calm {
		cover *= calmFlash
	}
	flash.A = tint.A * cover
	// The two layers together must be no more opaque than the entity is.
	under := tint
	if tint.A < 1 {
		under.A *= (1 - cover) / (1 - flash.A)
	}
	canvas.SetColor(under)
	canvas.Stamp(&s.Sprite, at.x, at.y, at.rot, st.scaleX, st.scaleY)
	canvas.SetColor(flash)
	canvas.Stamp(&r.silhouetteOf(s).Sprite, at.x, at.y, at.rot, st.scaleX, st.scaleY)
	canvas.SetColor(tint)
}

// silhouetteOf returns a stamp's shape in white.
func (r *Renderer) silhouetteOf(s *stamp) *stamp {
	source := s.picture.Image
	if target := r.canvas.TargetOf(source); target != nil && target.Paintings != s.paintings {
		source = target.Pixels()
		s.silhouette, s.paintings = nil, target.Paintings
	}
	if s.silhouette == nil {
		s.silhouette = &native.Picture{Name: "flash", Image: whitened(source)}
	}
	return r.stampOf(s.silhouette)
}

// whitened keeps only an image's alpha.
func whitened(source *image.RGBA) *image.RGBA {
	white := image.NewRGBA(source.Rect)
	for y := range source.Rect.Dy() {
		from, to := source.Pix[y*source.Stride:], white.Pix[y*white.Stride:][:white.Stride]
		for i := range to {
			to[i] = from[i|3]
		}
	}
	return white
}
