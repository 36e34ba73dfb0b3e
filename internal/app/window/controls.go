package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/media/input"
)

// keys has Ebitengine's key for each of input.Keys.
var keys = func() map[string]ebiten.Key {
	byName := map[string]ebiten.Key{
		"return": ebiten.KeyEnter, "application": ebiten.KeyContextMenu, "nonusbackslash": ebiten.KeyIntlBackslash,
		"lshift": ebiten.KeyShiftLeft, "rshift": ebiten.KeyShiftRight, "lctrl": ebiten.KeyControlLeft, "rctrl": ebiten.KeyControlRight,
		"lalt": ebiten.KeyAltLeft, "ralt": ebiten.KeyAltRight, "lgui": ebiten.KeyMetaLeft, "rgui": ebiten.KeyMetaRight,
		"-": ebiten.KeyMinus, "=": ebiten.KeyEqual, "[": ebiten.KeyBracketLeft, "]": ebiten.KeyBracketRight,
		`\`: ebiten.KeyBackslash, ";": ebiten.KeySemicolon, "'": ebiten.KeyQuote, ",": ebiten.KeyComma,
		".": ebiten.KeyPeriod, "/": ebiten.KeySlash, "`": ebiten.KeyBackquote,
		"kp.": ebiten.KeyNumpadDecimal, "kp/": ebiten.KeyNumpadDivide, "kp*": ebiten.KeyNumpadMultiply,
		"kp-": ebiten.KeyNumpadSubtract, "kp+": ebiten.KeyNumpadAdd, "kp=": ebiten.KeyNumpadEqual,
	}
	// The rest are spelt as Ebitengine spells them.
	for _, name := range input.Keys {
		var key ebiten.Key
		if _, listed := byName[name]; !listed && key.UnmarshalText([]byte(name)) == nil {
			byName[name] = key
		}
	}
	return byName
}()

// mouseButtons follows input.MouseButtons.
var mouseButtons = [...]ebiten.MouseButton{
	ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle, ebiten.MouseButton3, ebiten.MouseButton4,
}

var padButtons = map[string]ebiten.StandardGamepadButton{
	"pad:a":             ebiten.StandardGamepadButtonRightBottom,
	"pad:b":             ebiten.StandardGamepadButtonRightRight,
	"pad:x":             ebiten.StandardGamepadButtonRightLeft,
	"pad:y":             ebiten.StandardGamepadButtonRightTop,
	"pad:leftshoulder":  ebiten.StandardGamepadButtonFrontTopLeft,
	"pad:rightshoulder": ebiten.StandardGamepadButtonFrontTopRight,
	"pad:back":          ebiten.StandardGamepadButtonCenterLeft,
	"pad:start":         ebiten.StandardGamepadButtonCenterRight,
	"pad:guide":         ebiten.StandardGamepadButtonCenterCenter,
	"pad:leftstick":     ebiten.StandardGamepadButtonLeftStick,
	"pad:rightstick":    ebiten.StandardGamepadButtonRightStick,
	"pad:dpup":          ebiten.StandardGamepadButtonLeftTop,
	"pad:dpdown":        ebiten.StandardGamepadButtonLeftBottom,
	"pad:dpleft":        ebiten.StandardGamepadButtonLeftLeft,
	"pad:dpright":       ebiten.StandardGamepadButtonLeftRight,
}
