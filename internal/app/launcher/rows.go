package launcher

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
)

func heading(title string) row {
	return row{height: 30, paint: func(ui painter, area box, _ bool) {
		ui.line(strings.ToUpper(title), area.x+2, area.y+10, area.width, labelText, faint)
	}}
}

func paragraph(text string, width float64) row {
	lines := wrap(text, smallText, width-4, 6)
	return row{height: heightOf(lines, smallText), paint: func(ui painter, area box, _ bool) {
		ui.lines(lines, area.x+2, area.y, smallText, dim)
	}}
}

func (l *Launcher) gameRows() (rows []row) {
	s := l.selection
	for i, e := range s.entries {
		if i == 0 || s.entries[i-1].kind != e.kind {
			rows = append(rows, heading([]string{"Games", "Packs", "Saves"}[e.kind]))
		}
		choose := func() {
			if i != s.chosen {
				s.choose(i)
				l.panels[addonsPanel], l.panels[settingsPanel] = panel{}, panel{}
			}
		}
		rows = append(rows, row{height: 56, chosen: i == s.chosen, enter: choose, press: choose, paint: func(ui painter, area box, focused bool) {
			if i == s.chosen || ui.pointer.isIn(area) {
				ui.card(area, focused)
			}
			ui.icon(e, box{area.x + 9, area.y + 9, 38, 38})
			ui.line(e.title, area.x+58, area.y+9, area.width-66, strongText, bright)
			ui.line(e.caption, area.x+58, area.y+30, area.width-66, smallText, dim)
		}})
	}
	return rows
}

func (l *Launcher) addonRows(width float64) []row {
	s := l.selection
	if e, _ := s.current(); e.kind == saveKind && len(e.save.Mods) > 0 {
		return []row{heading("Mods in this save"), paragraph(strings.Join(e.save.Mods, ", "), width)}
	}
	if s.bare == nil {
		return nil
	}
	rows := []row{heading("Add-ons")}
	var elsewhere []string
	for _, addon := range s.addons {
		if game := s.otherGame(addon); game != "" {
			elsewhere = append(elsewhere, addon.Name+" ("+game+")")
		} else if !hasMod(s.bare, addon.Name) {
			rows = append(rows, l.addonRow(addon, width))
		}
	}
	if len(rows) == 1 {
		rows = append(rows, paragraph("None for this game yet. Drop a mod's zip or folder on this window to install it.", width))
	}
	if len(elsewhere) > 0 {
		rows = append(rows, heading("For other games"), paragraph(strings.Join(elsewhere, ", "), width))
	}
	return rows
}

func (l *Launcher) addonRow(addon mod.Found, width float64) row {
	s := l.selection
	ticked := s.isTicked(addon)
	name := addon.String()
	about, tone := addon.Description, dim
	i := slices.IndexFunc(s.mods, func(m *mod.Mod) bool { return m.Name == addon.Name })
	if i >= 0 {
		name = s.mods[i].String() // an older version may be the one that fits
	}
	switch rival := s.rivalOf(addon); {
	case addon.Err != nil:
		about, tone = "Cannot be loaded. Tick it to see why.", bad
	case i >= 0 && !ticked:
		about = "Another add-on needs it, so it loads anyway."
	case rival != "" && ticked:
		about, tone = "Conflicts with "+rival, bad
	case rival != "":
		about, tone = "Conflicts with "+rival, warning
	}
	lines := wrap(about, smallText, width-60, 2)
	return row{height: 42 + heightOf(lines, smallText), press: func() { s.toggle(addon) }, paint: func(ui painter, area box, focused bool) {
		ui.card(area, focused)
		ui.checkbox(area.x+14, area.y+11, ticked, i >= 0)
		ui.line(name, area.x+46, area.y+11, area.width-60, strongText, bright)
		ui.lines(lines, area.x+46, area.y+32, smallText, tone)
	}}
}

// rivalOf names a chosen mod that the add-on, as listed, conflicts with.
func (s *selection) rivalOf(addon mod.Found) string {
	if s.problem == nil && hasMod(s.mods, addon.Name) {
		return ""
	}
	chosen := slices.Clone(s.mods)
	for _, other := range s.addons {
		if s.isTicked(other) && !hasMod(chosen, other.Name) {
			chosen = append(chosen, other.Mod)
		}
	}
	for _, other := range chosen {
		if other.ConflictsWith(addon.Mod) {
			return other.Name
		}
	}
	return ""
}

// icon stands for an entry: its initial on a colour of its own.
func (ui painter) icon(e entry, area box) {
	tint := tintOf(e)
	ui.fill(area, 9, tint.Toward(backdrop, 0.62))
	ui.SetColor(tint.Toward(draw.White, 0.35))
	x, y := area.x+area.width/2, area.y+area.height/2
	if e.kind == saveKind {
		ui.Polygon(draw.Fill, x-5, y-8, x+8, y, x-5, y+8)
		return
	}
	initial := strings.ToUpper(string([]rune(cmp.Or(e.title, "?"))[0]))
	ui.Text(initial, x, y-12.5, draw.TextStyle{Size: 20, Font: draw.Bold, Align: draw.Centre})
}
