package launcher

import (
	"math"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
)

// Draw shows the launcher.
func (l *Launcher) Draw(canvas *draw.Canvas, between float64) {
	ui := widgets.Painter{Canvas: canvas, Pointer: widgets.Pick(l.menu.IsOpen(), widgets.Nowhere, l.pointer), Ticks: l.ticks}
	ui.SetBackground(widgets.Backdrop)
	ui.Scale(l.layout.Scale, l.layout.Scale)
	l.drawBanner(ui, widgets.Pick(canvas.Calm, 0, (float64(l.ticks)+between)/60))
	l.drawSidebar(ui)
	l.drawFooter(ui)
	l.drawSearch(ui, gamesPanel, "Type to search")
	l.drawSearch(ui, addonsPanel, "Search add-ons")
	for i := range l.panels {
		l.panels[i].Draw(ui, i == l.focus && !l.menu.IsOpen())
	}
	canvas.NewLayer()
	l.menu.Draw(canvas)
}

func (l *Launcher) drawSidebar(ui widgets.Painter) {
	ui.Fill(widgets.Rect(0, 0, l.layout.sidebar, l.layout.Height), 0, widgets.Ground)
	for i, radius := range []float64{2, 3.5, 6} {
		ui.Disc(22+float64(i*(i+8)), 48-float64(i*(i+4)), radius, widgets.Faded(widgets.Accent, 0.4+0.3*float64(i)))
	}
	ui.Label("umg", widgets.Rect(58, 16, 100, 38), draw.TextStyle{Size: 30, Font: draw.Bold}, widgets.Bright)
}

func (l *Launcher) drawBanner(ui widgets.Painter, seconds float64) {
	area := l.layout.banner()
	e, ok := l.selection.current()
	if !ok && l.selection.scanned {
		e = entry{title: "No games yet", description: "Drop a game on this window to install it."}
	}
	tint := tintOf(e)
	ui.SetColor(draw.White)
	ui.Shaded(
		draw.Corner{X: area.X, Y: 0, Color: tint.Toward(widgets.Backdrop, 0.86)},
		draw.Corner{X: area.Right(), Y: 0, Color: tint.Toward(widgets.Backdrop, 0.66)},
		draw.Corner{X: area.Right(), Y: area.Bottom(), Color: widgets.Backdrop},
		draw.Corner{X: area.X, Y: area.Bottom(), Color: widgets.Backdrop},
	)
	x := area.X + l.layout.margin
	if ok {
		l.drawIcon(ui, e, widgets.Rect(x, 26, 72, 72))
		x += 90
	}
	width := area.Right() - x - area.W/6
	titleStyle := draw.TextStyle{Size: 34, Font: draw.Bold}
	description := widgets.Wrap(e.description, widgets.BodyText, width, 2)
	written := min(width, widgets.WidthOf(e.title, titleStyle))
	for _, line := range description {
		written = max(written, widgets.WidthOf(line, widgets.BodyText))
	}
	drawSpiral(ui, area, x+written, tint.Toward(draw.White, 0.25), seconds)
	ui.Label(e.title, widgets.Rect(x, 22, width, 44), titleStyle, widgets.Bright)
	ui.Lines(description, x+1, 69, widgets.BodyText, widgets.Dim)
}

// drawSpiral draws a slow pattern of bullets, which fades out within the area and short of the text on its left.
func drawSpiral(ui widgets.Painter, area widgets.Box, textEnd float64, color draw.Color, seconds float64) {
	const arms, bullets = 7, 14
	reach := min(240, area.W/4)
	for arm := range arms {
		for bullet := range bullets {
			age := math.Mod(float64(bullet)/bullets+seconds/24, 1)
			sin, cos := math.Sincos(2*math.Pi*float64(arm)/arms + 2.4*age - seconds/10)
			x, y := area.Right()-reach*0.6+reach*age*cos, 62+reach*age*sin
			if room := min(area.Bottom()-y, x-textEnd); room > 0 {
				ui.Disc(x, y, 1.2+4*age, widgets.Faded(color, (1-age)*min(1, 12*age)*min(1, room/50)))
			}
		}
	}
}
