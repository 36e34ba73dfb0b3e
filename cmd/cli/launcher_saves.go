package cli

import (
	"github.com/umg/umg/internal/app/launcher"
	"github.com/umg/umg/internal/state/save"
)

// playerSaves lists the games that the launcher offers to continue.
func playerSaves() (saves []launcher.Save) {
	folder, err := save.PlayerFolder()
	if err != nil {
		return nil
	}
	for _, found := range folder.List() {
		entry := launcher.Save{Path: found.Path, Title: found.Title, Written: found.Written, Played: found.Played, Err: found.Err}
		for _, m := range found.Header.Mods {
			if !m.LeftOut {
				entry.Mods = append(entry.Mods, m.String())
			}
		}
		saves = append(saves, entry)
	}
	return saves
}
