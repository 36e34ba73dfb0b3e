// Package overlay is what a window shows on top of a game.
//
// errors.go is the panel of mods' errors, and notice.go a line that soon goes.
package overlay

import (
	"fmt"
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

const (
	margin, padding = 16, 12
	widest          = 960
	maxShown        = 4
	maxLines        = 8 // of one error
)

// Errors is a panel of the mods' errors. It opens for each new one, but not for
// a repeat. Escape or a click dismisses it, and F1 brings it back.
type Errors struct {
	// Ending says that the game will not go on.
	Ending bool
	// Saving says that the game menu can still save it as it was before.
	Saving bool
	// Scale is how many of the window's units make one of the panel's.
	Scale float64

	log       *sim.Log
	dismissed int // how many of the log's errors have been seen
	// area is the panel's in the window, when last drawn.
	area widgets.Box
}

// Watch chooses the log to show. A new one starts with nothing dismissed.
func (e *Errors) Watch(log *sim.Log) {
	if log != e.log {
		e.log, e.dismissed = log, 0
	}
}

// Open says whether the panel is showing.
func (e *Errors) Open() bool { return e.log != nil && e.dismissed < len(e.log.Errors) }

// Tick takes the presses that are meant for the panel out of a frame.
func (e *Errors) Tick(frame *input.Frame) {
	onPanel := widgets.Pointer{X: frame.X, Y: frame.Y}.IsIn(e.area)
	switch {
	case e.Open() && (frame.Take("escape") || frame.Take("f1") || frame.Take("pad:back") || onPanel && frame.Take("mouse1")):
		e.dismissed = len(e.log.Errors)
	case e.dismissed > 0 && frame.Take("f1"):
		e.dismissed = 0
	}
}

// line is one row of the panel.
type line struct {
	text  string
	style draw.TextStyle
	color draw.Color
}

func (l *line) height() float64 {
	_, height := l.style.Measure("")
	return height
}

// Draw shows the panel, if it is open.
func (e *Errors) Draw(canvas *draw.Canvas) {
	if !e.Open() {
		return
	}
	viewWidth, viewHeight := scaled(canvas, e.Scale)
	width := min(viewWidth-2*margin, widest)
	lines, height := e.lines(width-2*padding), float64(2*padding)
	for i := range lines {
		if height+lines[i].height() > viewHeight-2*margin {
			lines = lines[:i]
			break
		}
		height += lines[i].height()
	}
	e.area = widgets.Rect(margin*e.Scale, margin*e.Scale, width*e.Scale, height*e.Scale)
	widgets.Painter{Canvas: canvas}.Panel(widgets.Rect(margin, margin, width, height), widgets.Bad)
	y := float64(margin + padding)
	for _, l := range lines {
		canvas.SetColor(l.color)
		canvas.Text(l.text, margin+padding, y, l.style)
		y += l.height()
	}
}

func (e *Errors) lines(width float64) (lines []line) {
	add := func(text string, style draw.TextStyle, color draw.Color) {
		style.Wrap = width
		first := len(lines)
		for row := range style.Lines(hint.Printable(text)) {
			if len(lines)-first < maxLines {
				lines = append(lines, line{row, style, color})
			}
		}
	}
	title := "A mod has an error. The game goes on."
	if e.Ending {
		title = "The game has been stopped."
		if e.Saving {
			title += " The menu, on F10, can save it as it was just before."
		}
	}
	add(title, widgets.StrongText, widgets.Bad)
	add("Esc, Back or a click dismisses this, and F1 brings it back. The terminal and umg.log have every error in full.", widgets.SmallText, widgets.Dim)
	unseen := e.log.Errors[e.dismissed:]
	shown := unseen[:min(len(unseen), maxShown)]
	if e.Ending {
		shown = unseen[len(unseen)-1:]
	}
	for _, problem := range shown {
		add("", draw.TextStyle{Size: 8}, widgets.Dim)
		add(summary(problem), draw.TextStyle{Size: 14, Font: draw.Mono}, widgets.Bright)
		if len(shown) == 1 && problem.Traceback != "" {
			add(problem.Traceback, draw.TextStyle{Size: 13, Font: draw.Mono}, widgets.Dim)
		}
	}
	if more := len(unseen) - len(shown); more > 0 {
		add(fmt.Sprintf("\n...and %d more", more), widgets.SmallText, widgets.Dim)
	}
	return lines
}

func summary(problem *sim.Problem) string {
	text := strings.TrimSuffix(problem.Error(), "\n"+problem.Traceback)
	if problem.Count > 1 {
		text += fmt.Sprintf(" (%d times)", problem.Count)
	}
	return hint.Message(text)
}

// scaled magnifies a canvas, and returns the size of the view in the new units.
func scaled(canvas *draw.Canvas, scale float64) (width, height float64) {
	width, height = canvas.Size()
	canvas.Scale(scale, scale)
	return width / scale, height / scale
}
