package launcher

import (
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/input"
)

func (l *Launcher) handle(event widgets.Event) {
	switch {
	case event.Kind == input.Release || event.Kind == input.ReleaseAll:
		l.pointer.LetGo()
	case event.Kind == input.Wheel:
		for i := range l.panels {
			if l.pointer.IsIn(l.panels[i].Area) {
				l.panels[i].Scroll(-event.Y)
			}
		}
	case event.Kind == input.Text:
		l.typeText(event.Name)
	case event.Kind != input.Press:
	case l.edit != nil && l.editWith(event.Key):
	default:
		outcome := l.outcome // any key that is used dismisses it
		l.outcome = notice{}
		if !l.press(event.Key) {
			l.outcome = outcome
		}
	}
}

func (l *Launcher) typeText(text string) {
	typed := l.panels[l.focus].Current().Typed
	switch {
	case l.edit != nil:
		l.edit.Type(text)
	case text == " ": // it has come as a press too
	case typed != nil:
		l.keys.Pad = false
		typed()
		l.edit.Type(text)
	default:
		l.search(func(query *widgets.Editor) { query.Type(text) })
	}
}

func (l *Launcher) press(key string) (used bool) {
	switch {
	case key == "mouse1" || key == "mouse2":
		return l.click(key)
	case l.panels[l.focus].Press(key):
	case key == "tab" || key == "right":
		l.shiftFocus(1)
	case key == "backtab" || key == "left" && l.focus != gamesPanel:
		l.shiftFocus(-1)
	case key == "return" && l.focus >= actionsPanel:
		l.panels[l.focus].Press("space")
	case key == "return":
		l.play()
	case key == "backspace":
		l.search((*widgets.Editor).Erase)
	case key == "escape":
		l.setQuery(l.searched(), "")
	case key == "pad:back":
		l.askForQuery()
	case key == "f10":
		l.menu.OpenOptions()
	case key == "f5":
		l.rescan(nil)
	default:
		return false
	}
	return true
}

// canFocus counts a panel that a search has emptied, so that the search can be changed.
func (l *Launcher) canFocus(panel int) bool {
	return panel == gamesPanel || l.panels[panel].HasControls() || panel == addonsPanel && l.searchesAddons()
}

// shiftFocus goes round to the next panel that has something to use.
func (l *Launcher) shiftFocus(direction int) {
	for {
		l.focus = (l.focus + direction + panelCount) % panelCount
		if l.canFocus(l.focus) {
			return
		}
	}
}

func (l *Launcher) click(button string) bool {
	if button == "mouse1" && l.pointer.IsIn(l.layout.playButton()) {
		l.play()
		return true
	}
	for i := range l.panels {
		onSearch := i < len(l.queries) && l.canFocus(i) && l.pointer.IsIn(l.searchBox(i))
		if onSearch && l.pointer.Along(l.searchBox(i)) > 0.85 {
			l.setQuery(i, "")
		}
		if onSearch || l.panels[i].Click(button, &l.pointer) {
			l.focus = i
			return true
		}
	}
	return false
}
