package session

import (
	"cmp"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
)

// Run plays a game to its end.
func Run(options Options) error {
	if options.Join != nil {
		return join(options)
	}
	s, err := openLatest(options)
	if err != nil {
		return err
	}
	defer s.Close()
	played := s.play()
	return cmp.Or(played, s.Finish())
}

// Open loads a game, new, saved or recorded, and makes it ready to play.
func Open(options Options) (*Session, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	s := &Session{options: &options}
	s.progress.session = s
	if options.CheckSaves > 0 {
		s.checker = newSaveChecker(s)
	}
	open := s.openNew
	if options.Replay != "" {
		open = s.openReplay
	} else if options.Load != "" || options.Saved != nil {
		open = s.openSave
	}
	err := open()
	if err == nil {
		s.quitting = s.Requests.Take(sim.Quit)
		err = s.addHooks()
	}
	if err == nil && options.Hosting != nil && s.fatal == nil {
		err = s.hostFromStart()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.start = nil
	return s, nil
}

func (s *Session) openNew() error {
	config, err := s.configure()
	if err != nil {
		return err
	}
	if o := s.options; o.NewSeed || o.DefaultSeed && !o.Headless && s.shelf.Pack != "" {
		config.Seed = newSeed()
	}
	if err := s.beginNew(config); err != nil {
		return err
	}
	s.warnIfBlank()
	return nil
}

// beginNew keeps a game whose start a limit has ended, so that its log can be shown.
func (s *Session) beginNew(config host.Config) error {
	h, err := host.Load(config)
	if err != nil {
		return err
	}
	s.fatal = h.Start()
	s.begin(h, fromStart)
	return nil
}

func (s *Session) beginSaved(config host.Config, game *save.Game) error {
	h, err := host.Resume(config, game)
	if err != nil {
		return err
	}
	s.begin(h, fromSave(game))
	return nil
}

// openSave continues the game that --load names.
func (s *Session) openSave() (err error) {
	path, game := cmp.Or(s.options.Load, "the game"), s.options.Saved
	if game == nil {
		game, err = save.Read(path)
	}
	if err != nil {
		return err
	}
	config, missing, err := s.configFor(path, game.Header.Mods)
	if err == nil {
		s.reportChanges(game.Header.Mods, config.Mods)
		err = s.beginSaved(config, game)
	}
	if err != nil {
		return save.NotLoaded(path, err)
	}
	for i := range s.Absent {
		s.Absent[i].LeftOut = missing[s.Absent[i].Name] == nil
	}
	s.reportAbsent(missing)
	s.start = game
	s.releaseKeys = true
	return nil
}

// configFor finds the mods of a save or a replay, and gives them its settings.
func (s *Session) configFor(path string, mods []save.Mod) (config host.Config, missing map[string]error, err error) {
	request, missing, err := save.Find(path, mods, s.options.Mods)
	if err != nil {
		return config, nil, err
	}
	s.options.Mods = request
	config, err = s.configure()
	return config, missing, err
}

// warnIfBlank speaks up for a game that will be looked at, and draws nothing.
func (s *Session) warnIfBlank() {
	if (!s.options.Headless || s.options.Screenshot != "") && !s.Events.Draw.Heard() {
		s.options.Printf(`warning: no mod handles @draw, so the view is blank; to have entities drawn and moved, add %q to "uses" in %s`,
			mod.BaseName, mod.ManifestName)
	}
}

// findMods completes the game's config, and returns what the player should know about its mods.
func (o *Options) findMods() (config host.Config, notices []string, err error) {
	config, request := o.Host, o.Mods
	if len(request.Targets) == 0 {
		request.Targets = []string{mod.DefaultGame}
	}
	game, err := mod.Resolve(request)
	if err != nil {
		return config, nil, err
	}
	config.Mods = game.Mods
	config.Autopilot = o.Autopilot
	return config, game.Notices, nil
}

// configure is findMods for the first time, when the notices are news and the progress is still to be read.
func (s *Session) configure() (host.Config, error) {
	config, notices, err := s.options.findMods()
	if err != nil {
		return config, err
	}
	for _, notice := range notices {
		s.options.Printf("note: %s", notice)
	}
	s.shelf, s.shelfErr = s.options.shelfOf(config.Mods)
	err = s.progress.open(&config)
	return config, err
}
