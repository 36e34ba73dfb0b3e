package launcher

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

const shortDate, longDate = "2 Jan 15:04", "Monday 2 January 2006 at 15:04"

func gameEntry(found mod.Found) entry {
	return entry{kind: gameKind, name: found.Name, title: cmp.Or(found.Title, found.Name), caption: captionOf(found),
		description: found.Description, target: found.Name, path: found.Origin.Path}
}

func captionOf(found mod.Found) string {
	where := "installed"
	switch {
	case found.Err != nil:
		return "cannot be loaded"
	case found.Origin.Form == mod.Bundled:
		where = "bundled"
	}
	if version, stated := strings.CutPrefix(found.String(), found.Name+" "); stated {
		return version + " · " + where
	}
	return where
}

func packEntry(pack mod.FoundPack) entry {
	e := entry{kind: packKind, name: pack.Name, title: pack.Name, caption: "cannot be loaded", target: pack.Path, path: pack.Path, mods: pack.Mods}
	if pack.Err == nil {
		e.caption = fmt.Sprint(len(pack.Mods), widgets.Pick(len(pack.Mods) == 1, " mod", " mods"))
		e.description = "A pack of " + strings.Join(pack.Mods, ", ")
	}
	return e
}

func saveEntry(s *menu.Save) entry {
	e := entry{kind: saveKind, title: s.Title, caption: "cannot be loaded", target: s.Path, path: s.Path, save: s}
	if s.Err == nil {
		e.caption = strings.TrimSuffix(s.Written.Format(shortDate)+" · "+cmp.Or(s.Pack, s.Game), " · ")
		e.description = fmt.Sprintf("Saved on %s, after %s of play", s.Written.Format(longDate), widgets.Clock(s.Played))
	}
	return e
}

// longestReplayHeader keeps the list from waiting on a run that began from a vast save.
const longestReplayHeader = 1 << 20

func replayEntry(path string) entry {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	e := entry{kind: replayKind, title: "The " + name + " run", target: path, path: path}
	file, size, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return e
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		e.caption = info.ModTime().Format(shortDate)
		e.description = "Recorded on " + info.ModTime().Format(longDate)
	}
	if player, err := replay.NewPlayer(io.NewSectionReader(file, 0, min(size, longestReplayHeader))); err == nil {
		e.recorded = player.Header.Mods
		e.caption = strings.TrimPrefix(namedMods(e.recorded)+" · "+e.caption, " · ")
	}
	return e
}

// namedMods are those that the player chose.
func namedMods(mods []save.Mod) string {
	var names []string
	for _, m := range mods {
		if m.Named && !m.LeftOut {
			names = append(names, hint.Printable(m.Name))
		}
	}
	return strings.Join(names, ", ")
}

// saveRows stand in the place of the add-ons, which a save has chosen for itself.
func saveRows(s *menu.Save, width float64) (rows []widgets.Row) {
	if s.Thumbnail() != nil {
		rows = append(rows, widgets.Heading("Where you were"), widgets.Row{Height: min(width, 384) * 9 / 16, Paint: func(ui widgets.Painter, area widgets.Box, _ bool) {
			area.W = min(area.W, 384)
			s.DrawThumbnail(ui, area)
		}})
	}
	return append(rows, modRows("Mods in this save", s.Header.Mods, width)...)
}

func modRows(heading string, mods []save.Mod, width float64) (rows []widgets.Row) {
	var names []string
	for _, m := range mods {
		if !m.LeftOut {
			names = append(names, m.String())
		}
	}
	if len(names) > 0 {
		rows = append(rows, widgets.Heading(heading), widgets.Paragraph(strings.Join(names, ", "), width, widgets.Dim))
	}
	return rows
}
