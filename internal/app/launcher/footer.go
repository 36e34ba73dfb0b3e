package launcher

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
)

// notice is what the footer says.
type notice struct {
	color       draw.Color
	title, text string
}

// failure puts the cause first, and the file after it for those who want it.
func failure(title string, err error) notice {
	text := err.Error()
	if fault, ok := errors.AsType[*mod.Error](err); ok && fault.Line > 0 {
		text = fmt.Sprintf("%s\n  see %s, line %d", fault.Message, fault.File, fault.Line)
	}
	return notice{widgets.Bad, title, text}
}

func (l *Launcher) notice() notice {
	s := l.selection
	e, _ := s.current()
	names := namesOf(s.mods)
	loads := "Loads " + strings.Join(names, ", ")
	switch {
	case l.outcome != notice{} && (l.outcome.color == widgets.Bad || s.problem == nil):
		return l.outcome
	case !s.scanned:
		return notice{widgets.Bright, "Looking for mods", ""}
	case s.problem != nil && s.bare != nil:
		return failure("This choice of add-ons cannot be played", s.problem)
	case s.problem != nil:
		return failure(e.title+" cannot be played", s.problem)
	case e.isFile():
		return notice{widgets.Bright, e.title, e.path}
	case len(names) == 0:
		return notice{widgets.Bright, widgets.Pick(s.settled, "", "Checking "+e.title), widgets.Pick(l.playing, "It will start as soon as that is done.", "")}
	case len(s.notices) > 0:
		return notice{widgets.Warning, loads, strings.Join(s.notices, "\n")}
	case l.keys.Pad:
		return notice{widgets.Bright, loads, "Shoulders change column  ·  A ticks  ·  Y for more  ·  Start plays"}
	}
	return notice{widgets.Bright, loads, "Tab changes column  ·  Space ticks or edits  ·  Enter plays"}
}

// namesOf puts what the player chose before the libraries, as the line may be cut short.
func namesOf(mods []*mod.Mod) []string {
	var chosen, libraries []string
	for _, m := range mods {
		if m.Type == mod.Playable || m.Type == mod.Addon {
			chosen = append(chosen, m.String())
		} else {
			libraries = append(libraries, m.String())
		}
	}
	return append(chosen, libraries...)
}

func (l *Launcher) footerLines() []string {
	return widgets.Wrap(l.footer.text, widgets.SmallText, l.layout.noticeWidth(), 9)
}

func (l *Launcher) footerHeight() float64 {
	return max(96, 70+widgets.HeightOf(len(l.footerLines()), widgets.SmallText))
}

func (l *Launcher) drawFooter(ui widgets.Painter) {
	n, area := l.footer, l.layout.footer(l.footerHeight())
	plain, x := n.color == widgets.Bright, area.X+l.layout.margin
	ui.Fill(area, 0, widgets.Ground.Toward(n.color, widgets.Pick[float32](plain, 0, 0.08)))
	ui.Fill(widgets.Rect(area.X, area.Y, area.W, 1), 0, widgets.Pick(plain, widgets.Surface, n.color))
	if l.waited > patience/3 {
		ui.Progress(widgets.Rect(area.X, area.Y, area.W, 3), l.selection.share())
	}
	ui.Label(n.title, widgets.Rect(x, area.Y+24, l.layout.noticeWidth(), 20), widgets.StrongText, n.color)
	ui.Lines(l.footerLines(), x, area.Y+50, widgets.SmallText, widgets.Pick(n.color == widgets.Bad, widgets.Bright, widgets.Dim))

	e, ok := l.selection.current()
	button, face, letters := l.layout.playButton(), widgets.Surface, widgets.Faint
	if ok && l.selection.problem == nil {
		face = widgets.Pick(ui.Pointer.IsIn(button), widgets.Accent.Toward(draw.White, 0.3), widgets.Accent)
		letters = widgets.Backdrop
	}
	ui.Fill(button, 11, face)
	verb := [...]string{gameKind: "Play", packKind: "Play", saveKind: "Continue", replayKind: "Watch"}[e.kind]
	ui.Label(verb, button, draw.TextStyle{Size: 20, Font: draw.Bold, Align: draw.Centre}, letters)
}
