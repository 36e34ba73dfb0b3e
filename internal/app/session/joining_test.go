package session

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

func TestWhatAHostSendsIsCheckedAsAFileIs(t *testing.T) {
	home, folder := t.TempDir(), filepath.Join(t.TempDir(), "duo")
	t.Setenv("UMG_HOME", home)
	_ = os.Mkdir(folder, 0o777)
	_ = os.WriteFile(filepath.Join(folder, mod.ManifestName), []byte(`{ api: 2, uses: ["base"], players: 2 }`), 0o666)
	options := Options{
		Mods: mod.Request{Targets: []string{folder}, Bundled: mods.FS}, Headless: true, Ticks: UntilQuit, Printf: t.Logf,
		Host:    host.Config{Stderr: io.Discard, Script: script.Options{Stdout: io.Discard}},
		Hosting: &HostOptions{Address: "127.0.0.1:0", Key: "word"},
	}
	s := native.Must(Open(options))
	defer s.Close()
	options.Hosting, options.Join = nil, &JoinOptions{Address: s.hosting.Addresses[0], Key: "word"}

	var whole, partial bytes.Buffer
	_ = (&mod.Game{Mods: s.Config.Mods}).WritePack(&whole)
	_ = (&mod.Game{Mods: s.Config.Mods[1:]}).WritePack(&partial)
	originOf := func(header replay.Header) []byte { return native.Must(wire.EncodeOrigin(header)) }
	for _, c := range []struct {
		pack, origin []byte
		want         string
		packsKept    int
	}{
		{whole.Bytes()[:whole.Len()/2], nil, "the host's pack cannot be used", 0},
		{partial.Bytes(), nil, "the host's pack cannot be used", 0}, // it may not borrow the guest's base
		{whole.Bytes(), []byte("noise"), "the host's game cannot be read", 1},
		{whole.Bytes(), originOf(replay.Header{Revision: replay.Revision + 1}), "use the same release on both", 1},
		{whole.Bytes(), originOf(replay.Header{Revision: replay.Revision, Start: &save.Game{}}), "it is damaged", 1},
	} {
		s.hosting.Close()
		s.hosting.Host = lockstep.NewHost(sharedGame{s}, lockstep.HostOptions{Key: "word", Title: "../duo", Pack: c.pack, Origin: c.origin, Notify: t.Logf})
		var err error
		var joined *Session
		for guest := StartJoining(options); joined == nil && err == nil; time.Sleep(time.Millisecond) {
			s.hosting.poll()
			joined, err = guest.Poll()
		}
		kept, _ := filepath.Glob(filepath.Join(home, "joined", "_duo-*"))
		if err == nil || !strings.Contains(err.Error(), c.want) || len(kept) != c.packsKept {
			t.Errorf("got %v, with %q kept; want %q", err, kept, c.want)
		}
	}
}
