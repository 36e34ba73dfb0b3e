package launcher

import (
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/files/filetree"
)

const (
	searchHeight = 32
	// fewAddons need no box to search them.
	fewAddons = 5
)

// searched is the panel that typing searches.
func (l *Launcher) searched() int {
	return widgets.Pick(l.focus == addonsPanel, addonsPanel, gamesPanel)
}

func (l *Launcher) searchesAddons() bool {
	return l.selection.bare != nil && (len(l.selection.addons) > fewAddons || l.queries[addonsPanel].Text != "")
}

func (l *Launcher) searchBox(panel int) widgets.Box {
	area := l.panels[panel].Area
	if panel == addonsPanel && !l.searchesAddons() {
		return widgets.Box{}
	}
	return widgets.Rect(area.X, area.Y-searchHeight-4, area.W, searchHeight)
}

func (l *Launcher) search(change func(*widgets.Editor)) {
	l.focus = l.searched()
	query := l.queries[l.focus]
	change(&query)
	l.setQuery(l.focus, query.Text)
}

// setQuery also chooses the first game that is found, unless the chosen one is.
func (l *Launcher) setQuery(panel int, text string) {
	if text == l.queries[panel].Text {
		return
	}
	l.queries[panel].Text = text
	l.panels[panel] = widgets.List{}
	if panel != gamesPanel {
		return
	}
	if found := l.foundEntries(); len(found) > 0 && !l.selection.entries[l.selection.chosen].matches(text) {
		l.choose(found[0])
	}
	l.showChosen()
}

func (l *Launcher) askForQuery() {
	panel := l.searched()
	l.menu.Ask(widgets.Prompt{Title: "Search", Text: l.queries[panel].Text, Verb: "Search", Accept: func(text string) error {
		l.setQuery(panel, text)
		return nil
	}})
}

// matches ignores letter case and spaces, since Space is the key that ticks.
func matches(query, text string) bool {
	squeezed := func(text string) string { return strings.ReplaceAll(filetree.Fold(text), " ", "") }
	return query == "" || strings.Contains(squeezed(text), squeezed(query))
}

func (e entry) matches(query string) bool {
	if e.kind == saveKind {
		return matches(query, e.title+"\n"+e.caption)
	}
	return matches(query, e.name+"\n"+e.title+"\n"+e.description)
}

func (l *Launcher) foundEntries() (indices []int) {
	for i, e := range l.selection.entries {
		if e.matches(l.queries[gamesPanel].Text) {
			indices = append(indices, i)
		}
	}
	return indices
}

func (l *Launcher) drawSearch(ui widgets.Painter, panel int, invitation string) {
	area, query := l.searchBox(panel), &l.queries[panel]
	switch {
	case area.W == 0:
	case query.Text != "":
		query.Paint(ui, area)
		ui.Cross(widgets.Rect(area.Right()-area.H, area.Y, area.H, area.H), widgets.Dim)
	default:
		x, y := area.X+16, area.Y+15
		ui.Outline(area, 6, widgets.Pick(l.focus == panel, widgets.Edge, widgets.Surface))
		ui.Outline(widgets.Rect(x-5, y-5, 9, 9), 4.5, widgets.Faint)
		ui.Stroke(1.5, widgets.Faint, x+3, y+3, x+7, y+7)
		ui.Label(invitation, widgets.Rect(area.X+32, area.Y, area.W-40, area.H), widgets.SmallText, widgets.Faint)
	}
}
