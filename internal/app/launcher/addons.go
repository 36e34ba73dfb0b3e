package launcher

import (
	"slices"
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
)

func (l *Launcher) addonRows(width float64) []widgets.Row {
	s, query := l.selection, l.queries[addonsPanel].Text
	switch e, _ := s.current(); e.kind {
	case saveKind:
		return saveRows(e.save, width)
	case replayKind:
		return modRows("Mods in this run", e.recorded, width)
	}
	if s.bare == nil {
		return nil
	}
	rows, chosen := []widgets.Row{widgets.Heading("Add-ons")}, s.chosenMods()
	var elsewhere []string
	for _, addon := range s.addons {
		switch game := s.otherGame(addon); {
		case !matches(query, addon.Name+"\n"+addon.Description):
		case game != "":
			elsewhere = append(elsewhere, addon.Name+" ("+game+")")
		case !hasMod(s.bare, addon.Name):
			rows = append(rows, l.addonRow(addon, chosen))
		}
	}
	if len(rows) == 1 {
		text := "None for this game yet. Drop a mod's zip or folder on this window to install it."
		rows = append(rows, widgets.Paragraph(widgets.Pick(query == "", text, "None is found. Esc shows them all again."), width, widgets.Dim))
	}
	if len(elsewhere) > 0 {
		rows = append(rows, widgets.Heading("For other games"), widgets.Paragraph(strings.Join(elsewhere, ", "), width, widgets.Dim))
	}
	return rows
}

// addonRow leaves all work to the painting, which only the rows in view get.
func (l *Launcher) addonRow(addon mod.Found, chosen []*mod.Mod) widgets.Row {
	s := l.selection
	moreIn := func(area widgets.Box) widgets.Box { return widgets.Rect(area.Right()-36, area.Y, 36, area.H) }
	r := widgets.Row{Height: 56, Press: func() { s.toggle(addon) }, More: func() { l.showAddon(addon) }}
	r.Reset = func() { l.askToRemove(gameEntry(addon)) }
	r.Click = func(area widgets.Box, pointer *widgets.Pointer) {
		widgets.Pick(pointer.IsIn(moreIn(area)), r.More, r.Press)()
	}
	r.Paint = func(ui widgets.Painter, area widgets.Box, focused bool) {
		name, about, tone := s.describe(addon, chosen)
		ui.Card(area, focused)
		ui.Checkbox(area.X+14, area.Y+18, s.isTicked(addon), hasMod(s.mods, addon.Name))
		left := 46.0
		if icon := s.icons[addon.Name]; icon != nil {
			ui.Picture(icon, widgets.Rect(left, 11, 34, 34).Within(area))
			left += 44
		}
		ui.Label(name, widgets.Rect(left, widgets.Pick(about == "", 18.0, 9), area.W-left-34, 20).Within(area), widgets.StrongText, widgets.Bright)
		ui.Label(about, widgets.Rect(left, 30, area.W-left-34, 16).Within(area), widgets.SmallText, tone)
		x, y := moreIn(area).Centre()
		for dot := range 3 {
			ui.Disc(x, y+6*float64(dot-1), 1.7, widgets.Pick(ui.Pointer.IsIn(moreIn(area)), widgets.Bright, widgets.Faint))
		}
	}
	return r
}

func (s *selection) describe(addon mod.Found, chosen []*mod.Mod) (name, about string, tone draw.Color) {
	name = addon.String()
	loaded := slices.IndexFunc(s.mods, func(m *mod.Mod) bool { return m.Name == addon.Name })
	if loaded >= 0 {
		name = s.mods[loaded].String() // an older version may be the one that fits
	}
	rival := slices.IndexFunc(chosen, addon.ConflictsWith)
	switch ticked := s.isTicked(addon); {
	case addon.Err != nil:
		return name, "Cannot be loaded. Tick it to see why.", widgets.Bad
	case loaded >= 0 && !ticked && s.settled:
		return name, "Another add-on needs it, so it loads anyway.", widgets.Dim
	case rival >= 0 && (loaded < 0 || s.problem != nil):
		return name, "Conflicts with " + chosen[rival].Name, widgets.Pick(ticked, widgets.Bad, widgets.Warning)
	}
	return name, addon.Description, widgets.Dim
}

// chosenMods are those that would load, and any that are ticked but do not fit.
func (s *selection) chosenMods() []*mod.Mod {
	chosen := slices.Clone(s.mods)
	for _, addon := range s.addons {
		if s.isTicked(addon) && !hasMod(s.mods, addon.Name) {
			chosen = append(chosen, addon.Mod)
		}
	}
	return chosen
}

// showAddon opens a page with all that is known of an add-on, and what can be done to it.
func (l *Launcher) showAddon(addon mod.Found) {
	e := gameEntry(addon)
	buttons := slices.Concat([]widgets.Button{{Label: "Close", Press: l.menu.Pop}}, l.fileButtons(e))
	l.menu.Push(&widgets.Page{Title: addon.String(), Width: 520, Rows: func(width float64) (rows []widgets.Row) {
		add := func(text string, tone draw.Color) {
			if text != "" {
				rows = append(rows, widgets.Paragraph(text, width, tone))
			}
		}
		add(e.description, widgets.Bright)
		if addon.Err != nil {
			add(failure("", addon.Err).text, widgets.Bad)
		}
		add(listOf("Uses ", addon.Uses), widgets.Dim)
		add(listOf("Conflicts with ", addon.Conflicts), widgets.Dim)
		add(e.path, widgets.Faint)
		return append(rows, widgets.Buttons(width, buttons...))
	}})
}

func listOf(lead string, requirements []mod.Requirement) string {
	var names []string
	for _, r := range requirements {
		names = append(names, r.String())
	}
	return widgets.Pick(len(names) == 0, "", lead+strings.Join(names, ", "))
}
