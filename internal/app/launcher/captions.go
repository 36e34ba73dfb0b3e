package launcher

import (
	"fmt"
	"strings"
	"time"

	"github.com/umg/umg/internal/content/mod"
)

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
	e := entry{kind: packKind, title: pack.Name, caption: "cannot be loaded", target: pack.Path, path: pack.Path}
	if pack.Err == nil {
		e.caption = fmt.Sprintf("%d mods", len(pack.Mods))
		if len(pack.Mods) == 1 {
			e.caption = "1 mod"
		}
		e.description = "A pack of " + strings.Join(pack.Mods, ", ")
	}
	return e
}

func saveEntry(save Save) entry {
	e := entry{kind: saveKind, title: save.Title, caption: "cannot be loaded", target: save.Path, save: save}
	if save.Err == nil {
		e.caption = save.Written.Format("2 Jan 15:04") + " · " + clock(save.Played)
		e.description = fmt.Sprintf("Saved on %s, after %s of play", save.Written.Format("Monday 2 January 2006 at 15:04"), clock(save.Played))
	}
	return e
}

func clock(played time.Duration) string {
	seconds := int(played.Seconds())
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
