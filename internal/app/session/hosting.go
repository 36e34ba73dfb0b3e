package session

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/umg/umg/internal/app/couch"
	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/socket"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
)

// HostOptions say how to let others join.
type HostOptions struct {
	// Address is ADDRESS:PORT, of which either may be left out. With no Key, one is made up.
	Address, Key string
	// Players is how many must be in before the game starts, the host among them.
	Players int
	// Announce lets the local network see the game.
	Announce bool
}

// Hosting is a session that others can join.
type Hosting struct {
	*lockstep.Host
	// Addresses and Key are what guests need.
	Addresses []string
	Key       string

	listener     *socket.Listener
	stopAnnounce func()
	began        time.Time
}

// Hosting returns nil unless the session is hosted.
func (s *Session) Hosting() *Hosting { return s.hosting }

// StartHosting lets others join the game as it is. This machine's only player is then player 1.
func (s *Session) StartHosting(options HostOptions) error { return s.host(options, nil) }

// hostFromStart lets the first guests begin as the host did, so that nobody has to reload.
func (s *Session) hostFromStart() error {
	origin, err := wire.EncodeOrigin(*s.replayHeader())
	if err != nil {
		return fmt.Errorf("cannot host the game: %w", err)
	}
	return s.host(*s.options.Hosting, origin)
}

func (s *Session) host(options HostOptions, origin []byte) error {
	pack, err := s.packToHost()
	if err != nil {
		return err
	}
	listener, err := socket.Listen(options.Address)
	if err != nil {
		return err
	}
	h := &Hosting{Key: cmp.Or(options.Key, wire.MakeKey()), listener: listener, stopAnnounce: func() {}, began: time.Now()}
	for _, address := range listener.Addresses {
		h.Addresses = append(h.Addresses, address.String())
	}
	title := wire.Clean(s.gameName(), wire.MaxName)
	h.Host = lockstep.NewHost(sharedGame{s}, lockstep.HostOptions{
		Key: h.Key, Title: title, Pack: pack, Origin: origin, Players: options.Players, Notify: s.showNote,
	})
	s.hosting, s.sharing.Couch = h, couch.Couch{}
	shown := h.Key
	if options.Key != "" {
		shown = "WORD" // one that the player chose may be used again, so it is kept out of the log
	}
	s.options.Printf("note: hosting %s; to join: umg join %s --key %s", title, h.Addresses[0], shown)
	if m := s.UnsavedMod(); m != nil {
		s.options.Printf("warning: mod %s is at API level 1, so it loses its locals when someone joins in mid-game; put api: 2 in its %s", m.Name, mod.ManifestName)
	}
	if options.Announce {
		if stop, err := lan.Announce(title, listener.Addresses[0]); err != nil {
			s.options.Printf("note: the game is not announced on the local network: %v", err)
		} else {
			h.stopAnnounce = stop
		}
	}
	return nil
}

func (s *Session) packToHost() ([]byte, error) {
	switch {
	case s.MaxPlayers < 2:
		return nil, mod.UsageErrorf("%s is for one player, so nobody could join; to let more play, put players: 2 or more in its %s", s.gameName(), mod.ManifestName)
	case s.isNetworked() || s.playback != nil:
		return nil, errors.New("a game that is hosted already, or a replay, cannot be hosted")
	case s.options.Watch:
		return nil, mod.UsageErrorf("a game that --watch may change cannot be hosted, as guests fetch its mods only once")
	}
	var pack bytes.Buffer
	if err := (&mod.Game{Mods: s.Config.Mods}).WritePack(&pack); err != nil {
		return nil, err
	}
	if pack.Len() > wire.MaxFile {
		return nil, fmt.Errorf("cannot host the game: its pack is over the limit of %d MB for sending", wire.MaxFile>>20)
	}
	return pack.Bytes(), nil
}

// poll does nothing if h is nil.
func (h *Hosting) poll() {
	if h == nil {
		return
	}
	h.Poll(time.Since(h.began))
	for _, conn := range h.listener.Accepted() {
		h.Accept(conn)
	}
}

// StopHosting ends the run for the guests, and goes on alone. It waits until they have reached
// the present tick, or an interrupt.
func (s *Session) StopHosting() {
	h := s.hosting
	if h == nil {
		return
	}
	h.End()
	inRealTime(func() bool {
		h.poll()
		return !h.Done()
	})
	s.closeNetwork()
}

func (h *Hosting) close() {
	h.stopAnnounce()
	h.listener.Close()
	h.Close()
}
