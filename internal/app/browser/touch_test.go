package browser

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/umg/umg/internal/media/input"
)

func actions(t *testing.T, definitions ...string) []*input.Action {
	state := input.NewState()
	for _, definition := range definitions {
		words := strings.Fields(definition)
		if err := state.Define(words[0], words[1:]...); err != nil {
			t.Fatal(err)
		}
	}
	return state.Actions()
}

func TestSticksAndButtonsFollowTheBindings(t *testing.T) {
	twinStick := actions(t, "left a pad:leftx-", "aim pad:righty+", "aimAtPointer mouse1", "shoot mouse1 pad:a space", "game:rollLeft pad:triggerleft")
	for name, c := range map[string]struct{ got, want layout }{
		"two sticks": {layOut(twinStick, nil), layout{Left: true, Right: true, Buttons: []button{{"shoot", "space"}, {"roll left", "pad:triggerleft"}}}},
		"chosen":     {layOut(twinStick, []string{"left", "shoot"}), layout{Left: true, Right: true, Buttons: []button{{"left", "a"}, {"shoot", "space"}}}},
		"keys": {
			layOut(actions(t, "west a", "east d", "card1 1"), nil),
			layout{Left: true, keys: keyClusters[1], Buttons: []button{{"card 1", "1"}}},
		},
		"no stick": {layOut(actions(t, "flap space"), nil), layout{Buttons: []button{{"flap", "space"}}}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}

func TestFingersBecomeInput(t *testing.T) {
	f := fingers{layout: layOut(nil, nil)}
	step := func(text string) (frame input.Frame) {
		var n news
		if err := json.Unmarshal([]byte(text), &n); err != nil {
			t.Fatal(err)
		}
		f.take(n, &frame)
		f.tilt(&frame)
		return frame
	}
	frame := step(`{"axes": [-1, 0.25, 0, 0], "presses": [{"control": "pad:triggerright", "down": true}, {"control": "space", "down": true}]}`)
	if !frame.Pressed("left") || !frame.Pressed("space") || len(frame.Events) != 2 || frame.Axes != [6]float64{-1, 0.25, 0, 0, 0, 1} {
		t.Errorf("got %+v", frame)
	}
	frame = step(`{"axes": [0, 0, 0, 0]}`)
	if want := []input.Event{{Kind: input.Release, Name: "left", Player: 1}}; !reflect.DeepEqual(frame.Events, want) {
		t.Errorf("lifting the stick gave %+v", frame.Events)
	}
}
