package browser

import (
	"encoding/json"
	"errors"
	"reflect"
	"syscall/js"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// GameFolder is where the page puts the game's files.
const GameFolder = "/game"

// layoutTicks is how often the actions are looked at, as a game may add some, and a player rebind them.
const layoutTicks = 30

// leastSide keeps a phone from showing only a corner of a game that was made for a desktop.
const leastSide = 540

// page is the object umgPage, of page.js.
type page struct {
	js.Value
	session *session.Session // nil until it has ticked
	ticks   int

	chosen  []string
	fingers fingers
	resting bool
	// upload is a save that the player has picked.
	upload string
}

// Attach has the session that the options open work with the page. Buttons may be nil.
func Attach(options *session.Options, buttons []string) {
	p := &page{Value: js.Global().Get("umgPage"), chosen: buttons}
	options.Shell.BeforeTick, options.Shell.LeastSide = p.beforeTick, leastSide
	options.Download = p.download
	options.MenuEntries = append(options.MenuEntries, menu.Entry{Label: "Open a save file", Do: p.chooseSave})
	p.on("onChosen", func(args []js.Value) { p.upload = args[0].String() })
	// This ends before the browser goes on, since the page's files never keep Go waiting.
	p.on("onLeave", func([]js.Value) {
		if p.session != nil && p.session.Host != nil {
			p.session.SaveNow()
		}
	})
}

func (p *page) on(event string, handle func(args []js.Value)) {
	p.Set(event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args)
		return nil
	}))
}

func (p *page) beforeTick(frame *input.Frame, s *session.Session, playing bool) {
	if p.ticks == 0 {
		p.Call("started")
	}
	p.session = s
	p.readTouches(frame, playing)
	if p.upload != "" && s != nil {
		p.openUpload(frame, playing)
	}
	p.ticks++
}

func (p *page) readTouches(frame *input.Frame, playing bool) {
	touch := p.Get("touch")
	if p.resting == playing {
		p.resting = !playing
		touch.Call("rest", p.resting)
	}
	if playing && p.ticks%layoutTicks == 0 {
		if l := layOut(p.session.Stage.Local().Input.Actions(), p.chosen); !reflect.DeepEqual(l, p.fingers.layout) {
			p.fingers.layout = l
			touch.Call("show", toObject(l))
		}
	}
	var n news
	if text := touch.Call("take").String(); text != "" && json.Unmarshal([]byte(text), &n) == nil {
		p.fingers.take(n, frame)
	}
	p.fingers.tilt(frame)
}

func (p *page) chooseSave() (string, error) {
	if p.session.IsGuest() || !p.session.CanSave() {
		return "", errors.New("a save cannot be loaded into this game")
	}
	p.Call("choose", save.Extension)
	return "", nil
}

func (p *page) openUpload(frame *input.Frame, playing bool) {
	err := p.session.LoadSave(p.upload)
	p.upload = ""
	if err != nil {
		p.Call("warn", err.Error())
	} else if !playing { // close the menu
		p.fingers.set("f10", true, frame)
		p.fingers.set("f10", false, frame)
	}
}

func toObject(value any) js.Value {
	text, _ := json.Marshal(value) // it is plain data
	return js.Global().Get("JSON").Call("parse", string(text))
}

func (p *page) download(name string, data []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	p.Call("download", name, bytes)
}
