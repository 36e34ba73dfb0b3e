package menu

import (
	"strings"
	"unicode"

	"github.com/umg/umg/internal/media/input"
)

// controlLabels are those that cannot be made from a control's name.
var controlLabels = map[string]string{
	"return": "Enter", "escape": "Esc", "kpenter": "Num Enter", "application": "Menu", "nonusbackslash": "<",
	"up": "Up arrow", "down": "Down arrow", "left": "Left arrow", "right": "Right arrow",
	"pageup": "Page Up", "pagedown": "Page Down", "capslock": "Caps Lock", "numlock": "Num Lock",
	"scrolllock": "Scroll Lock", "printscreen": "Print Screen",
	"lshift": "Left Shift", "lctrl": "Left Ctrl", "lalt": "Left Alt", "lgui": "Left Meta",
	"rshift": "Right Shift", "rctrl": "Right Ctrl", "ralt": "Right Alt", "rgui": "Right Meta",
	"mouse1": "Left click", "mouse2": "Right click", "mouse3": "Middle click", "mouse4": "Mouse 4", "mouse5": "Mouse 5",
	"pad:leftshoulder": "Pad LB", "pad:rightshoulder": "Pad RB", "pad:triggerleft": "Pad LT", "pad:triggerright": "Pad RT",
	"pad:leftstick": "L stick press", "pad:rightstick": "R stick press",
	"pad:dpup": "D-pad ↑", "pad:dpdown": "D-pad ↓", "pad:dpleft": "D-pad ←", "pad:dpright": "D-pad →",
	"pad:lefty-": "L stick ↑", "pad:lefty+": "L stick ↓", "pad:leftx-": "L stick ←", "pad:leftx+": "L stick →",
	"pad:righty-": "R stick ↑", "pad:righty+": "R stick ↓", "pad:rightx-": "R stick ←", "pad:rightx+": "R stick →",
}

// controlLabel is what is printed on a control. A key's name is only its place on a US keyboard.
func (m *Menu) controlLabel(control string) string {
	typesLetter := len(control) == 1 || control == "nonusbackslash"
	if m.KeyLetter != nil && typesLetter {
		if letter := m.KeyLetter(control); letter != "" {
			return capitalised(letter)
		}
	}
	if label, ok := controlLabels[control]; ok {
		return label
	}
	if button, ok := strings.CutPrefix(control, "pad:"); ok {
		return "Pad " + capitalised(button)
	}
	if key, ok := strings.CutPrefix(control, "kp"); ok && input.IsKey(control) {
		return "Num " + key
	}
	return capitalised(control)
}

// actionLabel turns "rollLeft" or "roll_left" into "Roll left".
func actionLabel(name string) string {
	var label strings.Builder
	var last rune
	for _, letter := range strings.NewReplacer("_", " ", "ui:", "menu ", ":", " ").Replace(name) {
		if unicode.IsUpper(letter) && unicode.IsLower(last) {
			label.WriteString(" " + string(unicode.ToLower(letter)))
		} else {
			label.WriteRune(letter)
		}
		last = letter
	}
	return capitalised(label.String())
}

func capitalised(text string) string {
	for _, first := range text {
		return strings.Replace(text, string(first), string(unicode.ToUpper(first)), 1)
	}
	return ""
}
