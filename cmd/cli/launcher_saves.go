package cli

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/launcher"
	"github.com/umg/umg/internal/state/save"
)

var saveTitles = strings.NewReplacer("-quick.", " quick save.", "-auto.", " autosave.", "-auto-", " autosave ")

// playerSaves lists the games that the launcher offers to continue.
func playerSaves() (saves []launcher.Save) {
	folder, err := save.PlayerFolder()
	if err != nil {
		return nil
	}
	for _, found := range folder.List() {
		title, isBackup := strings.CutSuffix(saveTitles.Replace(filepath.Base(found.Path)), save.Backup(""))
		title = strings.TrimSuffix(title, save.Extension)
		if isBackup {
			title += " (backup)"
		}
		entry := launcher.Save{
			Path: found.Path, Title: title, Written: found.Written, Err: found.Err,
			Played: time.Duration(found.Header.Ticks/native.TickRate) * time.Second,
		}
		for _, m := range found.Header.Mods {
			if !m.LeftOut {
				entry.Mods = append(entry.Mods, m.String())
			}
		}
		saves = append(saves, entry)
	}
	return saves
}
