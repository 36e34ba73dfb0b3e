// Package screentest uses a screen as a player does, by frames of input and by what is drawn.
package screentest

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Player has the hands and the eyes.
type Player struct {
	T    testing.TB
	Tick func(input.Frame)
	Draw func(*draw.Canvas)
	// Levels go with each frame.
	input.Levels

	canvas *draw.Canvas
}

// Send plays one tick.
func (p *Player) Send(events ...input.Event) { p.Tick(input.Frame{Events: events, Levels: p.Levels}) }

// Keys taps each control of a list in turn.
func (p *Player) Keys(names string) {
	for name := range strings.FieldsSeq(names) {
		p.Send(input.Event{Kind: input.Press, Name: name}, input.Event{Kind: input.Release, Name: name})
	}
}

// Write types text.
func (p *Player) Write(text string) {
	for _, letter := range text {
		p.Send(input.Event{Kind: input.Text, Name: string(letter)})
	}
}

// Look draws a frame.
func (p *Player) Look() *draw.Canvas {
	if p.canvas == nil {
		p.canvas = draw.NewCanvas()
		p.canvas.Record()
	}
	p.canvas.Begin(cmp.Or(p.Width, input.DefaultWidth), cmp.Or(p.Height, input.DefaultHeight), 1)
	p.Draw(p.canvas)
	return p.canvas
}

// find prefers an exact match to one that only starts with the text, and then the one on top.
func (p *Player) find(text string) (found draw.Drawn, all []string) {
	exact := false
	for _, drawn := range p.Look().Drawn() {
		shown := strings.ReplaceAll(drawn.Name, "\n", " ")
		if drawn.Kind != "text" {
			continue
		}
		all = append(all, shown)
		if shown == text || !exact && strings.HasPrefix(shown, text) {
			found, exact = drawn, shown == text
		}
	}
	return found, all
}

// Sees says whether something that starts with text is on the screen now.
func (p *Player) Sees(text string) bool {
	found, _ := p.find(text)
	return found.Kind != ""
}

// See plays on until text shows, and returns where.
func (p *Player) See(text string) (found draw.Drawn) {
	p.T.Helper()
	p.Await(text, func() bool {
		found, _ = p.find(text)
		return found.Kind != ""
	})
	return found
}

// Await plays on until something is so, and fails if it never is.
func (p *Player) Await(what string, isSo func() bool) {
	p.T.Helper()
	for deadline := time.Now().Add(30 * time.Second); !isSo(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			_, all := p.find("")
			p.T.Fatalf("waited in vain for %q; the screen says %q", what, all)
		}
		p.Send()
	}
}

// PointAt moves the pointer to some text.
func (p *Player) PointAt(text string) {
	p.T.Helper()
	at := p.See(text)
	p.X, p.Y = at.ViewX+2, at.ViewY+4
}

// ClickOn clicks some text.
func (p *Player) ClickOn(text string) {
	p.T.Helper()
	p.PointAt(text)
	p.Keys("mouse1")
}
