package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// party depends on everything that must be the same for all: the seed, a setting, the progress,
// each player's input, and a restart.
const party = `
local heroes = {}
umg.progress.runs = umg.progress.runs or 0
umg.on("@createWorld", function() umg.progress.runs = umg.progress.runs + 1 end)
umg.on("@playerJoin", function(id)
    heroes[id] = umg.spawn({ x = 0, y = math.random(), player = id, input = {} })
    print("join " .. id)
end)
umg.on("@playerLeave", function(id)
    heroes[id]:delete()
    print("leave " .. id)
end)
umg.on("@tick", function()
    local tick = math.floor(umg.getWorldTime() * 60 + 0.5)
    for _, id in ipairs(umg.getPlayers()) do
        umg.player(id).hold("right", umg.player(id).isAutopilot() and tick % 7 > id)
        heroes[id].x = heroes[id].x + heroes[id].input.moveX * umg.settings.speed * umg.progress.runs
    end
    if tick == 20 and umg.progress.runs == 1 then
        umg.restart()
    elseif tick % 70 == 0 then
        print("playing with " .. #umg.getPlayers())
    end
end)
`

// machine is a player's, with a folder of its own.
type machine struct {
	*testing.T
	home string
}

func newMachine(t *testing.T) machine { return machine{t, t.TempDir()} }

func (m machine) umg(args ...string) *running {
	cmd := exec.Command("umg", append(args, "--headless", "--json")...)
	cmd.Dir, cmd.Env = m.home, append(os.Environ(), "UMG_HOME="+m.home)
	return follow(m.T, cmd)
}

// host returns the arguments that it tells guests to use.
func (m machine) host(args ...string) (host *running, join []string) {
	writeFile(m.T, filepath.Join(m.home, "party", "umg_mod.json"), `{ api: 2, type: "playable", uses: ["base"], players: 3, settings: { speed: { default: 1 } } }`)
	writeFile(m.T, filepath.Join(m.home, "party", "party.lua"), party)
	host = m.umg(append([]string{"run", "party", "--host", "127.0.0.1:0", "--set", "party.speed=3", "--seed", "5"}, args...)...)
	return host, host.invitation()
}

func (r *running) invitation() []string {
	_, command, _ := strings.Cut(r.expect("note: hosting"), "to join: umg ")
	return slices.Clip(strings.Fields(command))
}

type ending struct {
	Ticks int
	Hash  string
	Net   struct{ Resyncs int }
}

func (r *running) ending(status int) (e ending) {
	r.t.Helper()
	line := r.expect(`"hash"`)
	_ = r.wait()
	if json.Unmarshal([]byte(line), &e) != nil || r.cmd.ProcessState.ExitCode() != status || e.Net.Resyncs > 0 {
		r.t.Fatalf("%v, after:\n%s", r.cmd.ProcessState, strings.Join(r.seen, "\n"))
	}
	return e
}

func expectSame(t *testing.T, endings ...ending) {
	t.Helper()
	for _, e := range endings {
		if e != endings[0] {
			t.Fatalf("the runs end differently: %+v", endings)
		}
	}
}

func TestAHostedRunEndsAsOneOnOneMachineDoes(t *testing.T) {
	t.Parallel()
	a, b := newMachine(t), newMachine(t)
	host, join := a.host("--players", "2", "--ticks", "100", "--record", "host.umgreplay")
	stranger := b.umg(join[0], join[1], "--key", "guess")
	stranger.expect("the key is wrong")
	if files, _ := os.ReadDir(b.home); stranger.wait() == nil || len(files) > 0 {
		t.Errorf("the stranger has got %v", files)
	}
	guest := b.umg(append(join, "--record", "guest.umgreplay")...)
	expectSame(t, host.ending(0), guest.ending(0),
		a.umg("replay", "host.umgreplay").ending(0), b.umg("replay", "guest.umgreplay").ending(0),
		a.umg("run", "party", "--players", "2", "--ticks", "100", "--set", "party.speed=3", "--seed", "5").ending(0))
}

func TestGuestsJoinAndRejoinInMidGame(t *testing.T) {
	t.Parallel()
	a, b := newMachine(t), newMachine(t)
	host, join := a.host("--record", "host.umgreplay")
	host.expect("playing with 1")
	second := b.umg(append(join, "--name", "Ann\x1b[2J")...)
	host.expect(`player 2 (Ann\x1b[2J) has joined`)
	second.expect("fetching party")
	newMachine(t).umg(append(join, "--ticks", "5")...).ending(0)
	host.expect("player 3 has left")
	third := newMachine(t).umg(join...)
	third.expect("playing with 3")
	_ = host.cmd.Process.Signal(os.Interrupt)
	expectSame(t, host.ending(0), second.ending(0), third.ending(0), a.umg("replay", "host.umgreplay").ending(0))
}

func TestAGuestCanSaveWhenTheHostVanishes(t *testing.T) {
	t.Parallel()
	b := newMachine(t)
	host, join := newMachine(t).host("--players", "2")
	guest := b.umg(append(join, "--save", "left.umgsave")...)
	guest.expect("playing with 2")
	_ = host.cmd.Process.Kill()
	guest.expect("the host has gone")
	if left, loaded := guest.ending(1), b.umg("run", "--load", "left.umgsave", "--ticks", "0").ending(0); left.Hash != loaded.Hash {
		t.Errorf("the save has %s, and the game had %s", loaded.Hash, left.Hash)
	}
	b.umg("run", "--load", "left.umgsave", "--ticks", "1").expect("leave 2")

	// The guest can be the next host, and those who come back find their heroes.
	next := b.umg("run", "--load", "left.umgsave", "--host", "127.0.0.1:0", "--key", "k", "--players", "2", "--ticks", "5")
	back := newMachine(t).umg("join", next.invitation()[1], "--key", "k")
	expectSame(t, next.ending(0), back.ending(0))
	if said := strings.Join(next.seen, "\n"); strings.Contains(said, "leave 2") || strings.Contains(said, "join 2") {
		t.Error(said)
	}
}

func TestTheRecipeInTheCoopPage(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	r := &reader{T: t, dir: m.home, home: m.home}
	for _, block := range fencedBlock.FindAllStringSubmatch(r.read("../../docs/coop.md"), -1) {
		writeFile(t, filepath.Join(m.home, block[2]), block[3])
	}
	r.run([]string{"umg", "test", "tag"}, "1 passed, 0 failed")
	host := m.umg("run", "tag", "--host", "127.0.0.1:0", "--players", "2", "--ticks", "10")
	guest := newMachine(t).umg(append(host.invitation(), "--screenshot", "guest.png")...)
	expectSame(t, host.ending(0), guest.ending(0))
}
