package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
)

// Keys are the names of the keys, which are LÖVE's. Each stands for a place on a
// US keyboard, so "w" is above "s" whatever the layout.
var Keys = strings.Fields(`a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
	space return escape backspace tab up down left right home end pageup pagedown insert delete
	lshift rshift lctrl rctrl lalt ralt lgui rgui capslock numlock scrolllock printscreen pause application
	- = [ ] \ ; ' , . / ` + "`" + ` f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
	kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp. kp/ kp* kp- kp+ kp= kpenter
	nonusbackslash f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24`)

// MouseButtons are left, right, middle, back and forward.
var MouseButtons = []string{"mouse1", "mouse2", "mouse3", "mouse4", "mouse5"}

// PadButtons are a gamepad's buttons, named as on an Xbox controller.
var PadButtons = strings.Fields(`pad:a pad:b pad:x pad:y pad:leftshoulder pad:rightshoulder pad:back pad:start pad:guide
	pad:leftstick pad:rightstick pad:dpup pad:dpdown pad:dpleft pad:dpright`)

// AxisNames are a gamepad's axes. As a control, a stick's axis ends in + or -.
var AxisNames = [6]string{"pad:leftx", "pad:lefty", "pad:rightx", "pad:righty", "pad:triggerleft", "pad:triggerright"}

// sticks is how many of the axes belong to sticks.
const sticks = 4

// halfAxis is one direction of an axis.
type halfAxis struct {
	axis int
	sign float64
}

var halfAxes = func() map[string]halfAxis {
	halves := map[string]halfAxis{}
	for axis, name := range AxisNames {
		if axis < sticks {
			halves[name+"+"], halves[name+"-"] = halfAxis{axis, 1}, halfAxis{axis, -1}
		} else {
			halves[name] = halfAxis{axis, 1}
		}
	}
	return halves
}()

// buttons are the controls that are pressed and released.
var buttons = slices.Concat(Keys, MouseButtons, PadButtons)

// otherNames are what people call keys that LÖVE calls something else.
var otherNames = map[string]string{
	"enter": "return", "esc": "escape", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt", " ": "space", "del": "delete",
	"<": "nonusbackslash",
}

// isControl says whether a name can be pressed. Pressing half an axis, as a test does, pushes it all the way.
func isControl(name string) bool {
	_, isAxis := halfAxes[name]
	return isAxis || slices.Contains(buttons, name)
}

// CheckControl returns an error for what is not a key, a button or half an axis.
func CheckControl(name string) error {
	if isControl(name) {
		return nil
	}
	known := slices.Clone(buttons)
	for half := range halfAxes {
		known = append(known, half)
	}
	try := hint.Try(name, known)
	if meant, ok := otherNames[strings.ToLower(name)]; ok {
		try = fmt.Sprintf("; try %q", meant)
	} else if try == "" {
		try = `; use a name such as "a", "space", "mouse1" or "pad:a"`
	}
	return fmt.Errorf("no key or button %.40q%s", name, try)
}

// MouseButton returns LÖVE's number for a mouse button, or 0 for another control.
func MouseButton(control string) int { return slices.Index(MouseButtons, control) + 1 }

// IsButton says whether a control is one that is pressed and released.
func IsButton(control string) bool { return slices.Contains(buttons, control) }

// IsKey says whether a control is on the keyboard.
func IsKey(control string) bool { return slices.Contains(Keys, control) }
