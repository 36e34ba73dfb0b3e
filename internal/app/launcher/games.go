package launcher

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
)

var kindHeadings = [...]string{gameKind: "Games", packKind: "Packs", saveKind: "Saves", replayKind: "Replays"}

func (l *Launcher) gameRows(width float64) []widgets.Row {
	rows, _ := l.gameRowsAndChosen()
	if len(rows) == 0 && l.queries[gamesPanel].Text != "" {
		return []widgets.Row{widgets.Heading("Nothing found"), widgets.Paragraph("Esc shows everything again.", width, widgets.Dim)}
	}
	return rows
}

func (l *Launcher) gameRowsAndChosen() (rows []widgets.Row, chosen int) {
	s, found := l.selection, l.foundEntries()
	for n, i := range found {
		if n == 0 || s.entries[found[n-1]].kind != s.entries[i].kind {
			rows = append(rows, widgets.Heading(kindHeadings[s.entries[i].kind]))
		}
		if i == s.chosen {
			chosen = len(rows)
		}
		rows = append(rows, l.gameRow(i))
	}
	return rows, chosen
}

func (l *Launcher) gameRow(index int) widgets.Row {
	e := &l.selection.entries[index]
	choose := func() { l.choose(index) }
	remove := func() { l.askToRemove(*e) }
	return widgets.Row{Height: 54, Enter: choose, Press: choose, Reset: remove, Paint: func(ui widgets.Painter, area widgets.Box, focused bool) {
		if index == l.selection.chosen || ui.Pointer.IsIn(area) {
			ui.Card(area, focused)
		}
		l.drawIcon(ui, *e, widgets.Rect(8, 8, 38, 38).Within(area))
		ui.Label(e.title, widgets.Rect(56, 8, area.W-62, 20).Within(area), widgets.StrongText, widgets.Bright)
		ui.Label(e.caption, widgets.Rect(56, 29, area.W-62, 16).Within(area), widgets.SmallText, widgets.Dim)
	}}
}

func (l *Launcher) choose(index int) {
	if index != l.selection.chosen {
		l.selection.choose(index)
		l.playing = false
		for _, panel := range []int{addonsPanel, settingsPanel, actionsPanel} {
			l.panels[panel] = widgets.List{}
		}
	}
}

// showChosen puts the cursor of the games panel on the chosen entry.
func (l *Launcher) showChosen() {
	if found := l.foundEntries(); len(found) > 0 && !slices.Contains(found, l.selection.chosen) {
		l.queries[gamesPanel].Text = ""
	}
	l.refresh()
	if rows, chosen := l.gameRowsAndChosen(); len(rows) > 0 {
		l.panels[gamesPanel].MoveTo(chosen)
	}
}

var tints = []uint32{0x4fa8ff, 0xff8a50, 0x45d0a0, 0xb085ff, 0xff6f9f, 0xf0c04a, 0x40cfe0}

func tintOf(e entry) draw.Color {
	return widgets.RGB(tints[crc32.ChecksumIEEE([]byte(e.title))%uint32(len(tints))])
}

// drawIcon falls back on the entry's initial, on a colour of its own.
func (l *Launcher) drawIcon(ui widgets.Painter, e entry, area widgets.Box) {
	picture := l.selection.icons[e.target]
	if e.kind == saveKind {
		picture = e.save.Thumbnail()
	}
	if picture != nil {
		ui.Picture(picture, area)
		return
	}
	tint := tintOf(e)
	ui.Fill(area, area.H/4, tint.Toward(widgets.Backdrop, 0.62))
	if e.isFile() {
		ui.PlaySign(area, tint.Toward(draw.White, 0.35))
		return
	}
	initial := strings.ToUpper(string([]rune(cmp.Or(e.title, "?"))[0]))
	ui.Label(initial, area, draw.TextStyle{Size: area.H * 0.53, Font: draw.Bold, Align: draw.Centre}, tint.Toward(draw.White, 0.35))
}
