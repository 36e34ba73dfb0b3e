package session

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// takeMenuKey takes F10 from a frame, or another control for menus that the game has no use for.
func (g *gameScreen) takeMenuKey(frame *input.Frame) bool {
	s, controls := g.session, []string{"escape", "pad:start", "pad:guide"}
	if s.MaxPlayers < 2 { // or else it is how a player leaves
		controls = append(controls, "pad:back")
	}
	for _, control := range controls {
		if frame.Pressed(control) && (s.stopped() != nil || s.playback != nil || !g.uses.has(s.Host, control)) {
			return frame.Take(control)
		}
	}
	return frame.Take("f10")
}

// canSave is false for a game that was stopped before it had a tick to go back to.
func (g *gameScreen) canSave() bool {
	s := g.session
	return s.CanSave() && (s.fatal == nil || s.wholeSteps > 0)
}

// stopped returns why the game cannot go on: a limit, or the loss of its host.
func (s *Session) stopped() error {
	if s.fatal == nil && s.HostGone() {
		return s.guest.Err
	}
	return s.fatal
}

func (g *gameScreen) openMenu() {
	s := g.session
	s.writer.wait() // so that Load lists a save that was under way
	g.faultSeen = s.stopped() != nil
	game := menu.Game{
		Title: cmp.Or(s.options.Shell.Title, save.GameOf(s.Config.Mods).Title, s.gameName()), ID: s.gameName(), Fault: s.stopped(),
		Entries: g.entries(),
		Quit:    func() { g.leaving = toDesktop },
	}
	if g.launcher != nil {
		game.ToLauncher = func() { g.leaving = toLauncher }
	}
	if s.playback == nil {
		game.Actions = g.localActions
	}
	if s.playback == nil && !s.IsGuest() {
		game.Restart = s.Restart
	}
	if s.CanSave() && !s.IsGuest() {
		game.Saves, game.Load, game.Loaded = s.Saves, s.LoadSave, g.tellNotes
	}
	if g.canSave() {
		game.SaveAs, game.SaveTaken = s.SaveAs, s.hasSave
	}
	g.offerTogether(&game)
	g.menu.OpenGame(game)
}

func (s *Session) hasSave(name string) bool {
	_, err := os.Stat(s.shelf.Named(name))
	return err == nil
}

// tellNotes holds the game until the player has read what was found in the save or in their progress.
func (g *gameScreen) tellNotes() {
	if s := g.session; len(s.notes) > 0 {
		s.notice.Hide()
		g.menu.Tell("Before you play", s.notes)
	}
}

func (g *gameScreen) entries() (entries []menu.Entry) {
	s := g.session
	if s.options.Download != nil && g.canSave() {
		entries = append(entries, menu.Entry{Label: "Download save", Do: s.downloadSave})
	}
	if s.playback == nil {
		entries = append(entries, menu.Entry{Label: "Save a bug report", Do: s.saveBugReport})
	}
	return append(entries, s.options.MenuEntries...)
}

func (s *Session) downloadSave() (string, error) {
	const name = "Downloaded"
	var failure error
	s.SaveAs(name, func(err error) { failure = err })
	s.writer.wait()
	if failure != nil {
		return "", failure
	}
	return s.download(s.shelf.Named(name), s.gameName()+".umgsave")
}

func (s *Session) saveBugReport() (string, error) {
	path, err := s.BugReport()
	if err != nil || s.options.Download == nil {
		return "Send this file to the game's author: " + path, err
	}
	return s.download(path, filepath.Base(path))
}

func (s *Session) download(path, name string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	s.options.Download(name, data)
	return "Downloaded " + name, nil
}
