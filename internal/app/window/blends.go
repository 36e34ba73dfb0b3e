package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/media/draw"
)

// blends is the twin of draw.Blend's apply.
var blends = [...]ebiten.Blend{
	draw.Alpha: ebiten.BlendSourceOver,
	draw.Subtract: keepingAlpha(ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOne,
		BlendOperationRGB: ebiten.BlendOperationReverseSubtract,
	}),
	draw.Multiply: keepingAlpha(ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceAlpha,
	}),
	draw.Lighten: unscaled(ebiten.BlendOperationMax),
	draw.Darken:  keepingAlpha(unscaled(ebiten.BlendOperationMin)),
	draw.Screen: {
		BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceColor,
		BlendFactorSourceAlpha: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOneMinusSourceAlpha,
	},
	draw.Replace: ebiten.BlendCopy,
	draw.Erase:   ebiten.BlendDestinationOut,
}

func unscaled(operation ebiten.BlendOperation) ebiten.Blend {
	blend := ebiten.BlendLighter // whose factors are all one
	blend.BlendOperationRGB, blend.BlendOperationAlpha = operation, operation
	return blend
}

func keepingAlpha(blend ebiten.Blend) ebiten.Blend {
	blend.BlendFactorSourceAlpha, blend.BlendFactorDestinationAlpha = ebiten.BlendFactorZero, ebiten.BlendFactorOne
	blend.BlendOperationAlpha = ebiten.BlendOperationAdd
	return blend
}
