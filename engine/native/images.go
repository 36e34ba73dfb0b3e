package native

import (
	"image"

	"github.com/umg/umg/engine/ecs"
)

// ImageStyle changes how entities' images are drawn. It works on a table at a
// time, so it suits a hundred thousand entities where a [Look] suits a thousand.
// Any part may be left out. Where two styles have a say in a table, the later wins.
type ImageStyle struct {
	// Pictures appends what each row shows in place of its image, or appends
	// nothing to leave the table alone. A nil picture is drawn as a missing image.
	Pictures func(t *ecs.Table, pictures []*Picture) []*Picture
	// OriginX and OriginY hold the point of the image that sits at x, y, as shares
	// of its width and height.
	OriginX, OriginY *ecs.Field
	// YSort is true for entities that, within one depth, are in front when lower in the view.
	YSort *ecs.Field
	// FlashColor holds a colour that covers the image's own, and FlashStrength how fully, from 0 to 1.
	FlashColor, FlashStrength *ecs.Field
}

// Picture is an image with a place in a frame, which is larger if the image was trimmed.
// It must not change once drawn.
type Picture struct {
	// Name is what tests see drawn.
	Name string
	// Image is as a [Quad]'s, or nil for a frame with nothing in it.
	Image *image.RGBA
	// Frame and Pivot are in the image's coordinates. The pivot sits at x, y unless the entity has an origin.
	Frame image.Rectangle
	Pivot Point

	// Drawn is the renderer's note of where the picture is.
	//
	// For the host only.
	Drawn any
}
