package session

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/socket"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
)

// guestCatchUp is how long one 60th of a second may spend on the host's steps. It is more
// than a whole one, so that a guest who has fallen behind gives up frames to get back.
const guestCatchUp = 2 * lockstep.Tick

// JoinOptions name another's game.
type JoinOptions struct{ Address, Key, Name string }

// Joining is a guest, from before it has a session to its end.
type Joining struct {
	*lockstep.Guest
	game  *guestGame
	began time.Time
	// levels are the latest, and idle says that they have been let go of.
	levels input.Levels
	idle   bool
	// told says that the player knows why the game has ended.
	told bool
}

// StartJoining connects to the game that Options.Join names, as it is polled.
func StartJoining(options Options) *Joining {
	j := &Joining{game: &guestGame{options: options}, began: time.Now()}
	j.game.joining = j
	url, err := socket.URL(options.Join.Address)
	j.Guest = lockstep.NewGuest(j.game, lockstep.GuestOptions{
		Key: options.Join.Key, Name: options.Join.Name, Notify: j.notify,
		Dial: func() wire.Conn { return socket.Dial(url) },
	})
	if err != nil {
		j.Leave(mod.UsageErrorf("%v", err))
	} else if err := options.check(); err != nil {
		j.Leave(err)
	}
	return j
}

func (j *Joining) notify(format string, args ...any) {
	if s := j.game.session; s != nil {
		s.showNote(format, args...)
	} else {
		j.game.options.Printf("note: "+format, args...)
	}
}

// Poll returns the session once the game has come, and until then nothing. Call it each tick.
func (j *Joining) Poll() (*Session, error) {
	j.Guest.Poll(time.Since(j.began), input.Frame{Levels: input.Levels{Autopilot: j.game.options.Autopilot}})
	if j.game.session != nil || j.Activity != lockstep.Over {
		return j.game.session, nil
	}
	socket.Flush()
	if _, isUsage := errors.AsType[*mod.UsageError](j.Err); isUsage && j.Welcome.Seat == 0 {
		return nil, j.Err
	}
	return nil, fmt.Errorf("cannot join %s: %v", j.game.options.Join.Address, cmp.Or(j.Err, errors.New("it was cancelled")))
}

// Cancel gives up before there is a session.
func (j *Joining) Cancel() { j.Leave(nil) }

// Status is as [Session.NetStatus].
func (j *Joining) Status() (text string, share float64) {
	done, total := j.Progress()
	share = float64(done) / float64(max(total, 1))
	switch {
	case j.Activity == lockstep.Over && j.Err != nil:
		return fmt.Sprintf("The game has stopped: %v. You can save it from the menu.", j.Err), -1
	case j.Activity == lockstep.Connecting:
		return "Connecting to " + j.game.options.Join.Address, -1
	case j.Activity == lockstep.FetchingPack:
		return fmt.Sprintf("Fetching %s: %.1f of %.1f MB", j.Welcome.Title, megabytes(done), megabytes(total)), share
	case j.Activity == lockstep.FetchingGame:
		return "Fetching the game as it stands", share
	case j.Idle.Awaited > 0:
		return waitingFor(j.Idle.Awaited), -1
	case j.Idle.Paused:
		return "The host has paused the game", -1
	case j.Waiting():
		return "Waiting for the host", -1
	case j.IsFarBehind():
		return "Catching up", -1
	}
	return "", -1
}

// megabytes rounds up to a tenth.
func megabytes(bytes int) float64 { return math.Ceil(float64(bytes)*10/(1<<20)) / 10 }

// IsGuest says whether the game is another machine's, which alone can pause, load or restart it.
func (s *Session) IsGuest() bool { return s.guest != nil }

// HostGone says that a guest's game has stopped before its end. It can still be saved.
func (s *Session) HostGone() bool { return s.guest != nil && s.guest.Err != nil }

var errGuest = errors.New("only the host can load or restart the game")

// handsOff is the input of a player who is in a menu.
func (j *Joining) handsOff() (frame input.Frame) {
	frame.Levels = j.levels
	clear(frame.Axes[:])
	if !j.idle {
		frame.Events = []input.Event{{Kind: input.ReleaseAll}}
	}
	j.idle = true
	return frame
}

// follow is [Session.Advance] for a guest.
func (s *Session) follow(frame input.Frame) {
	g := s.guest
	g.levels = frame.Levels
	s.pace.pending = frame.Events
	frame.Events, frame.Autopilot = s.takePending(), g.game.options.Autopilot
	g.Guest.Poll(time.Since(g.began), frame)
	// In slow motion, owed is how far the picture has got towards the next step.
	s.pace.rate = s.rate()
	s.pace.owed += s.pace.rate
	for start := time.Now(); !s.over() && time.Since(start) < guestCatchUp && g.Step(); {
		s.pace.owed = 0
	}
	if s.pace.owed >= 1 {
		s.pace.rate = 0
	}
	switch {
	case s.fatal != nil:
		g.told = true // by the log
		g.Leave(errors.New("a limit has ended it on this machine"))
	case s.over():
		g.Leave(nil)
	case g.Activity != lockstep.Over:
	case g.Err == nil:
		s.ended = true
		s.options.Printf("note: the host has ended the game, at tick %d", s.Ticks)
	case !g.told:
		g.told = true
		s.options.Printf("error: the game has stopped at tick %d: %v", s.Ticks, g.Err)
	}
}
