package session

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/state/replay"
)

// guestGame is a [lockstep.GuestGame], which opens its session when the host has sent the game.
type guestGame struct {
	sharedGame
	joining *Joining
	// options are the guest's own, before the host's are put in.
	options Options
	seat    int
}

var notInPackName = regexp.MustCompile(`[^a-z0-9]+`)

// UsePack keeps the pack in the player's folder, where their saves and replays will need it.
func (g *guestGame) UsePack(hash [sha256.Size]byte, data []byte) (bool, error) {
	home, err := mod.Home()
	if err != nil {
		return false, err
	}
	title := notInPackName.ReplaceAllString(strings.ToLower(g.joining.Welcome.Title), "_")
	path := filepath.Join(home, "joined", fmt.Sprintf("%s-%x%s", title, hash[:8], pack.Extension))
	// The pack is all that the host may bring in: no mod of this machine is in reach.
	g.options.Mods = mod.Request{Targets: []string{path}}
	if data == nil {
		kept, err := os.ReadFile(path)
		found := err == nil && sha256.Sum256(kept) == hash
		if !found {
			g.options.Printf("note: fetching %s, %.1f MB", g.joining.Welcome.Title, megabytes(g.joining.Welcome.PackSize))
		}
		return found, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	if err := atomicfile.WriteBytes(path, data); err != nil {
		return false, err
	}
	if _, err := mod.Resolve(g.options.Mods); err != nil {
		os.Remove(path)
		return false, fmt.Errorf("the host's pack cannot be used: %w", err)
	}
	return true, nil
}

func (g *guestGame) Sit(seat int) {
	g.seat = seat
	if s := g.session; s != nil {
		s.Config.Guest, s.Stage.Guest = seat, seat
	}
}

func (g *guestGame) Import(origin []byte) error {
	header, err := wire.DecodeOrigin(origin)
	if err != nil {
		return err
	}
	if g.session == nil {
		return g.open(header)
	}
	return g.session.takeOver(header)
}

// open takes from the host what decides how the game goes. The limits on time and memory stay this machine's.
func (g *guestGame) open(header *replay.Header) error {
	options := g.options
	options.beginAs(header)
	options.Saved, options.NewSeed, options.DefaultSeed = header.Start, false, false
	options.Host.Guest = g.seat
	options.Host.Script.Backend = script.Backend(header.Lua)
	if !options.Host.Script.Backend.Known() {
		return fmt.Errorf("the host runs mods with --lua %.40q, which this umg lacks", header.Lua)
	}
	s, err := Open(options)
	if err != nil {
		return err
	}
	s.guest, g.session = g.joining, s
	s.options.Printf("note: joined %s as player %d, at tick %d", s.gameName(), g.seat, s.Ticks)
	return nil
}
