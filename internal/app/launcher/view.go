package launcher

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
)

// Draw shows the launcher.
func (l *Launcher) Draw(canvas *draw.Canvas, between float64) {
	ui := painter{canvas, l.pointer}
	seconds := (float64(l.ticks) + between) / 60
	ui.SetBackground(backdrop)
	ui.Scale(l.layout.scale, l.layout.scale)
	l.drawBanner(ui, seconds)
	l.drawSidebar(ui)
	l.drawFooter(ui)
	for i := range l.panels {
		l.panels[i].draw(ui, i == l.focus)
	}
	if l.task != nil {
		l.drawTask(ui, seconds)
	}
}

func (p *panel) draw(ui painter, focused bool) {
	shown := 0
	for i, area := range p.visible {
		p.rows[i].paint(ui, area, focused && i == p.cursor)
		shown++
	}
	if shown < len(p.rows) {
		each := p.area.height / float64(len(p.rows))
		ui.fill(box{p.area.right() + 6, p.area.y + each*float64(p.top), 4, each * float64(shown)}, 2, edge)
	}
}

func (l *Launcher) drawSidebar(ui painter) {
	ui.fill(box{0, 0, sidebarWidth, l.layout.height}, 0, sidebar)
	for i, radius := range []float64{2, 3.5, 6} {
		ui.SetColor(faded(accent, 0.4+0.3*float64(i)))
		ui.Circle(draw.Fill, 22+float64(i*(i+8)), 52-float64(i*(i+4)), radius)
	}
	ui.line("umg", 58, 20, 100, draw.TextStyle{Size: 30, Font: draw.Bold}, bright)
	zone := l.layout.dropZone()
	ui.outline(zone, 9, edge)
	ui.lines([]string{"Drop a zip, folder or pack", "on this window to install it"}, zone.x+zone.width/2, zone.y+10, centred(smallText), faint)
}

func (l *Launcher) drawBanner(ui painter, seconds float64) {
	area := l.layout.banner()
	e, ok := l.selection.current()
	if !ok {
		e = entry{title: "No games yet", description: "Drop a game on this window to install it."}
	}
	tint := tintOf(e)
	ui.SetColor(draw.White)
	ui.Shaded(
		draw.Corner{X: area.x, Y: 0, Color: tint.Toward(backdrop, 0.86)},
		draw.Corner{X: area.right(), Y: 0, Color: tint.Toward(backdrop, 0.66)},
		draw.Corner{X: area.right(), Y: area.bottom(), Color: backdrop},
		draw.Corner{X: area.x, Y: area.bottom(), Color: backdrop},
	)
	ui.spiral(area, tint.Toward(draw.White, 0.25), seconds)
	x, width := area.x+margin, area.width-300
	ui.line(e.title, x, 30, width, titleText, bright)
	ui.lines(wrap(e.description, bodyText, width, 3), x+1, 86, bodyText, dim)
}

// spiral is a slow pattern of bullets, which fades out within the area.
func (ui painter) spiral(area box, color draw.Color, seconds float64) {
	const arms, bullets, reach = 7, 14, 240
	for arm := range arms {
		for bullet := range bullets {
			age := math.Mod(float64(bullet)/bullets+seconds/24, 1)
			sin, cos := math.Sincos(2*math.Pi*float64(arm)/arms + 2.4*age - seconds/10)
			x, y := area.right()-150+reach*age*cos, 62+reach*age*sin
			ui.SetColor(faded(color, (1-age)*min(1, 12*age)*max(0, min(1, (area.bottom()-y)/50))))
			ui.Circle(draw.Fill, x, y, 1.2+4*age)
		}
	}
}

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
	return notice{bad, title, text}
}

func (l *Launcher) notice() notice {
	s := l.selection
	e, _ := s.current()
	var names []string
	for _, m := range s.mods {
		names = append(names, m.String())
	}
	switch {
	case l.outcome != notice{}:
		return l.outcome
	case s.problem != nil && s.bare != nil:
		return failure("This choice of add-ons cannot be played", s.problem)
	case s.problem != nil:
		return failure(e.title+" cannot be played", s.problem)
	case len(s.notices) > 0:
		return notice{warning, "Loads " + strings.Join(names, ", "), strings.Join(s.notices, "\n")}
	case len(names) > 0:
		return notice{bright, "Loads " + strings.Join(names, ", "), "Arrows move and adjust  ·  Tab changes column  ·  Space ticks or edits  ·  Enter plays"}
	}
	return notice{bright, e.save.Title, e.save.Path}
}

func (l *Launcher) noticeLines(n notice) []string {
	return wrap(n.text, smallText, l.layout.noticeWidth(), 9)
}

func (l *Launcher) footerHeight() float64 {
	return max(96, 70+heightOf(l.noticeLines(l.notice()), smallText))
}

func (l *Launcher) drawFooter(ui painter) {
	n, area := l.notice(), l.layout.footer(l.footerHeight())
	ui.fill(area, 0, sidebar.Toward(n.color, pick[float32](n.color == bright, 0, 0.08)))
	ui.fill(box{area.x, area.y, area.width, 1}, 0, pick(n.color == bright, surface, n.color))
	ui.line(n.title, area.x+margin, area.y+24, l.layout.noticeWidth(), strongText, n.color)
	ui.lines(l.noticeLines(n), area.x+margin, area.y+50, smallText, pick(n.color == bad, bright, dim))

	button := l.layout.playButton()
	face, label := surface, faint
	if l.selection.isPlayable() {
		face = pick(ui.pointer.isIn(button), accent.Toward(draw.White, 0.3), accent)
		label = backdrop
	}
	e, _ := l.selection.current()
	ui.fill(button, 11, face)
	ui.line(pick(e.kind == saveKind, "Continue", "Play"), button.x+button.width/2, button.y+13, button.width,
		centred(draw.TextStyle{Size: 20, Font: draw.Bold}), label)
}

func (l *Launcher) drawTask(ui painter, seconds float64) {
	ui.fill(box{0, 0, l.layout.width, l.layout.height}, 0, faded(backdrop, 0.82))
	card := box{l.layout.width/2 - 230, l.layout.height/2 - 66, 460, 132}
	bar := box{card.x + margin, card.y + 68, card.width - 2*margin, 8}
	ui.fill(card, 14, surface)
	ui.line(l.task.title, bar.x, card.y+26, bar.width, draw.TextStyle{Size: 20, Font: draw.Bold}, bright)
	ui.fill(bar, 4, backdrop)
	done := box{bar.x + bar.width*0.375*(1-math.Cos(3*seconds)), bar.y, bar.width / 4, bar.height}
	if p := l.task.progress.Load(); p != nil {
		done.x, done.width = bar.x, max(bar.height, bar.width*min(1, p.share))
		ui.line(p.doing, bar.x, bar.y+20, bar.width, smallText, dim)
	}
	ui.fill(done, 4, accent)
}
