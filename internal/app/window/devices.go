package window

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/files/filetree"
)

// Attendant is a screen that is told when the player or their devices go away.
type Attendant interface {
	FocusLost()
	PadLost(name string)
	// DeviceFailed reports a gamepad that cannot be read.
	DeviceFailed(error)
}

// layoutsFile, in the player's folder, describes gamepads that Ebitengine's own copy does not.
const layoutsFile = "gamecontrollerdb.txt"

// gamepad is what is kept of one, since Ebitengine forgets it as soon as it is unplugged.
type gamepad struct {
	name, id string
	// known says that it has the standard layout. Without one, every control reads as at rest.
	known bool
}

// devices follows the focus and the gamepads from frame to frame.
type devices struct {
	focused bool
	pads    map[ebiten.GamepadID]gamepad
}

func connectedPads() map[ebiten.GamepadID]gamepad {
	pads := map[ebiten.GamepadID]gamepad{}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		pads[id] = gamepad{ebiten.GamepadName(id), ebiten.GamepadSDLID(id), ebiten.IsStandardGamepadLayoutAvailable(id)}
	}
	return pads
}

// report tells of changes. A window that never had the focus has not lost it.
func (d *devices) report(focused bool, pads map[ebiten.GamepadID]gamepad, to Attendant) {
	if d.focused && !focused {
		to.FocusLost()
	}
	for _, id := range slices.Sorted(maps.Keys(d.pads)) {
		if was := d.pads[id]; was.known && was != pads[id] {
			to.PadLost(was.name)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(pads)) {
		if pad := pads[id]; !pad.known && pad != d.pads[id] {
			to.DeviceFailed(fmt.Errorf("the gamepad %q has a layout that umg does not know, so it will do nothing; "+
				"switch it to its XInput mode, or add a line for %s to %s in your umg folder", pad.name, pad.id, layoutsFile))
		}
	}
	*d = devices{focused, pads}
}

func loadPadLayouts(folder string) error {
	path := filepath.Join(folder, layoutsFile)
	data, err := filetree.ReadDiskFile(path)
	if folder == "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = ebiten.UpdateStandardGamepadLayoutMappings(string(data))
	}
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", path, err)
	}
	return nil
}

// Rumbler is a screen that shakes gamepads. It is asked on every frame.
type Rumbler interface{ TakeRumbles() []Rumble }

// Rumble is a shake of a gamepad's two motors, each from 0 to 1.
type Rumble struct {
	// Pad is as in [input.Event], or 0 for all of them.
	Pad          int
	Strong, Weak float64
	Length       time.Duration
}

func (r *reader) rumble(rumbles []Rumble) {
	for _, shake := range rumbles {
		for place, id := range r.places {
			if r.readings[place].Connected && (shake.Pad == 0 || shake.Pad == place+1) {
				ebiten.VibrateGamepad(id, &ebiten.VibrateGamepadOptions{Duration: shake.Length, StrongMagnitude: shake.Strong, WeakMagnitude: shake.Weak})
			}
		}
	}
}

// KeyLetter returns what a key types in the player's layout, or "" if it types
// nothing or that is not known. It must be called while a window is open.
func KeyLetter(control string) string {
	key, ok := keys[control]
	if !ok {
		return ""
	}
	return ebiten.KeyName(key)
}
