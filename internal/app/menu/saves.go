package menu

import (
	"fmt"
	"slices"
	"sync"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/state/save"
)

// thumbnailSide is that of the thumbnails that umg writes.
const thumbnailSide = 256

// Save is a save as it is listed.
type Save struct {
	save.Listing
	// Thumbnail is decoded when it is first seen. It may be nil.
	Thumbnail func() *asset.Image
}

// SavesOf readies saves for showing.
func SavesOf(listings []save.Listing) (saves []*Save) {
	for _, l := range listings {
		saves = append(saves, &Save{l, sync.OnceValue(func() *asset.Image { return widgets.DecodePicture(l.Header.Thumbnail, thumbnailSide) })})
	}
	return saves
}

// Continue loads the newest save that can be read, or else the newest. It asks before it passes one over.
func (m *Menu) Continue(saves []*Save, load func(*Save)) {
	sound := slices.IndexFunc(saves, func(s *Save) bool { return s.Err == nil })
	if sound <= 0 {
		load(saves[0])
		return
	}
	older := saves[sound]
	text := fmt.Sprintf("%s. The newest save that can be loaded is %q, from %s.", capitalised(saves[0].Err.Error()), older.Title, older.When())
	m.Confirm("Go back to an older save?", text, "Load it", func() { load(older) })
}

// When gives a save's date and play time.
func (s *Save) When() string {
	if s.Err != nil {
		return "cannot be loaded"
	}
	return s.Written.Format("2 Jan 2006, 15:04") + "  ·  " + widgets.Clock(s.Played) + " played"
}

// OpenSaves lists saves to load or delete. It calls deleted, if that is set, after each deletion.
func (m *Menu) OpenSaves(title string, saves []*Save, load func(*Save), deleted func()) {
	remove := func(s *Save) {
		m.Confirm("Delete "+s.Title+"?", "This save is from "+s.When()+". Deleting it cannot be undone.", "Delete", func() {
			if !m.Check(save.Remove(s.Path)) {
				return
			}
			saves = slices.DeleteFunc(slices.Clone(saves), func(other *Save) bool { return other == s })
			if deleted != nil {
				deleted()
			}
		})
	}
	m.Push(&widgets.Page{Title: title, Width: 600, Rows: func(width float64) (rows []widgets.Row) {
		for _, s := range saves {
			rows = append(rows, saveRow(s, width, func() { load(s) }, func() { remove(s) }))
		}
		if len(rows) == 0 {
			rows = append(rows, widgets.Paragraph("This game has no saves yet.", width, widgets.Dim))
		}
		return rows
	}})
}

func saveRow(s *Save, width float64, load, remove func()) widgets.Row {
	const height, buttonWidth = 79, 76
	card := widgets.Cell{Area: widgets.Rect(0, 0, width-buttonWidth-6, height), Press: load}
	card.Paint = func(ui widgets.Painter, area widgets.Box, focused bool) {
		ui.Card(area, focused)
		s.DrawThumbnail(ui, widgets.Rect(8, 8, 112, 63).Within(area))
		ui.Label(s.Title, widgets.Rect(134, 17, area.W-142, 22).Within(area), widgets.StrongText, widgets.Bright)
		ui.Label(s.When(), widgets.Rect(134, 42, area.W-142, 18).Within(area), widgets.SmallText, widgets.Pick(s.Err == nil, widgets.Dim, widgets.Bad))
	}
	button := widgets.Button{Label: "Delete", Press: remove}.Cell(widgets.Rect(width-buttonWidth, 22, buttonWidth, height-44))
	return widgets.Row{Height: height, Cells: []widgets.Cell{card, button}, Reset: remove}
}

// DrawThumbnail draws a blank in the place of one that is missing.
func (s *Save) DrawThumbnail(ui widgets.Painter, area widgets.Box) {
	if picture := s.Thumbnail(); picture != nil {
		ui.Picture(picture, area)
		return
	}
	ui.Fill(area, 6, widgets.Ground)
	ui.PlaySign(area, widgets.Edge)
}
