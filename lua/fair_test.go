package lua_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/mods"
)

// writeMod writes a mod of one file, and returns its folder.
func writeMod(t testing.TB, parent, name, manifest, source string) string {
	dir := filepath.Join(parent, name)
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{mod.ManifestName: manifest, "main.lua": source} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

type testMod struct{ name, uses, source string }

// playTogether plays some ticks of several mods, and returns what they printed and their errors.
func playTogether(t *testing.T, budget int64, ticks int, together ...testMod) (printed string, errors []string) {
	parent := t.TempDir()
	var targets []string
	for _, m := range together {
		targets = append(targets, writeMod(t, parent, m.name, "{ uses: ["+m.uses+"] }", m.source))
	}
	game, err := mod.Resolve(mod.Request{Targets: targets, Bundled: mods.FS})
	if err != nil {
		t.Fatal(err)
	}
	var stdout bytes.Buffer
	h, err := host.Load(host.Config{Mods: game.Mods, Stderr: io.Discard, Script: script.Options{Instructions: budget, Stdout: &stdout}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	err = h.Start()
	for i := 0; i < ticks && err == nil; i++ {
		err = h.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range h.Log.Errors {
		errors = append(errors, problem.Mod+": "+problem.Error())
	}
	return strings.Join(strings.Fields(stdout.String()), " "), errors
}

func wantOneError(t *testing.T, errors []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if len(errors) != 1 || !strings.Contains(errors[0], part) {
			t.Errorf("got the errors %q, want one with %q", errors, part)
		}
	}
}

func TestASlowAddOnIsSwitchedOffAndTheGameGoesOn(t *testing.T) {
	const slow = `function() for _ = 1, 100000 do end end`
	for name, c := range map[string]struct{ use, hook string }{
		"handler":    {`umg.call("step")`, `umg.on("step", ` + slow + `)`},
		"answer":     {`umg.ask("cost")`, `umg.answer("cost", ` + slow + `)`},
		"init":       {`umg.spawn({})`, `umg.on("@entityInit", ` + slow + `)`},
		"projection": {`umg.spawn({ a = 1 })`, `components.project("a", "b", ` + slow + `)`},
	} {
		t.Run(name, func(t *testing.T) {
			printed, errors := playTogether(t, smallBudget, 3,
				testMod{"game", "", `umg.defineEvent("step") umg.defineQuestion("cost", "add")
					umg.on("@tick", function() for _ = 1, 20 do ` + c.use + ` end print("whole") end)`},
				testMod{"addon", `"game"`, c.hook})
			wantOneError(t, errors, "addon: addon/main.lua:1", "is switched off")
			if printed != "whole whole whole" {
				t.Errorf("the game printed %q", printed)
			}
		})
	}
}

func TestAHandlerThatWasOnlySkippedRunsAgain(t *testing.T) {
	printed, errors := playTogether(t, smallBudget, 2,
		testMod{"game", "", `umg.defineEvent("step")
			umg.on("@tick", function() for i = 1, 20 do umg.call("step", i) end end)`},
		testMod{"addon", `"game"`, `umg.on("step", function() for _ = 1, 100000 do end end)
			umg.on("step", function(i) if i == 20 then print("last") end end)`})
	wantOneError(t, errors, "registered at addon/main.lua:1 is switched off")
	if printed != "last" {
		t.Errorf("the innocent handler printed %q", printed)
	}
}

func TestCallingWithoutEndIsTheCallersFault(t *testing.T) {
	printed, errors := playTogether(t, smallBudget, 2,
		testMod{"game", "", `umg.defineEvent("step")
			umg.on("@tick", function() while true do umg.call("step") end end)
			umg.on("@tick", function() umg.call("step", true) end)`},
		testMod{"addon", `"game"`, `umg.on("step", function(last) for _ = 1, 1000 do end if last then print("heard") end end)`})
	wantOneError(t, errors, "registered at game/main.lua:2 is switched off")
	if printed != "heard heard" {
		t.Errorf("the add-on printed %q", printed)
	}
}

func TestAModUsesUpOnlyItsOwnShare(t *testing.T) {
	for what, statement := range map[string]string{
		"2000 group callbacks":     `umg.group("a"):onAdded(print)`,
		"10000 exposed names":      `umg.expose(name, true)`,
		"100000 registered values": `umg.register({}, name)`,
		"10000 packets":            `umg.definePacket(name, { dynamic = true })`,
	} {
		t.Run(what, func(t *testing.T) {
			printed, errors := playTogether(t, 0, 1,
				testMod{"game", "", fmt.Sprintf(`umg.on("@tick", function() local name = "mine" %s print("made") end)`, statement)},
				testMod{"addon", `"game"`, fmt.Sprintf(`umg.on("@load", function() for i = 1, 1e6 do local name = "n" .. i %s end end)`, statement)})
			wantOneError(t, errors, "mod addon has more than "+what)
			if printed != "made" {
				t.Errorf("the game printed %q", printed)
			}
		})
	}
}

func TestChangesToALibraryReachOnlyTheModsThatAskedForThem(t *testing.T) {
	printed, errors := playTogether(t, 0, 1,
		testMod{"addon", `"ships"`, `combat.nearest, base.camera.shake, ships.PartsEvents.DESTROYED = nil
			combat.extra, base.camera.extra = 1, 2
			umg.expose("shared", {})
			umg.on("@load", function() combat.late = 3 end)
			assert(combat.nearest == nil)`},
		testMod{"sibling", `"addon"`, `combat.extra = 4`},
		testMod{"twin", `"addon"`, `shared.seen = true`},
		testMod{"follower", `"sibling", "twin"`, `umg.on("@tick", function()
			assert(combat.nearest == nil and base.camera.shake == nil and ships.velocity)
			print(combat.extra, base.camera.extra, combat.late)
		end)`},
		testMod{"stranger", `"base"`, `umg.on("@tick", function()
			assert(combat.nearest and base.camera.shake and ships.PartsEvents.DESTROYED and ships.velocity)
			assert(combat.extra == nil and base.camera.extra == nil and combat.late == nil)
			assert(shared.seen)
		end)`})
	if printed != "4 2 3" || len(errors) > 0 {
		t.Errorf("printed %q, with the errors %q", printed, errors)
	}
}

func TestWeakTablesLoseOnlyWhatGoDoesNotHold(t *testing.T) {
	printed, errors := playTogether(t, 0, 601, testMod{"game", "", `
		local weak, ticks = setmetatable({}, { __mode = "v" }), 0
		local function held(name, v) weak[name] = v or {} return weak[name] end
		local function closure(name) return held(name, function() return name end) end
		held("garbage")
		umg.defineEvent("later")
		umg.storage.kept = held("storage")
		umg.expose("kept", held("exposed")) kept = nil
		held("group", umg.group("a"))
		held("type", umg.defineEntityType("thing", { shared = held("shared"), init = closure("init") }))
		components.define("bag", { "table", default = held("default") })
		components.project("a", "b", held("granted"))
		components.project("a", "c", closure("computed"))
		umg.on("later", closure("handler"))
		umg.defineQuestion("q", closure("reducer"))
		umg.register(held("registered"), "registered")
		umg.after(1000, "later", held("delayed"))
		held("entity", umg.spawn({ owned = held("component") }))
		umg.on("@tick", function()
			ticks = ticks + 1
			if ticks >= 600 then
				local count = 0
				for _ in pairs(weak) do count = count + 1 end
				print(count, weak.garbage ~= nil)
			end
		end)`})
	if printed != "16 true 15 false" || len(errors) > 0 {
		t.Errorf("printed %q, with the errors %q", printed, errors)
	}
}

func TestAHandlerThatFailsWithoutEndIsSwitchedOff(t *testing.T) {
	printed, errors := playTogether(t, 0, 3, testMod{"game", "", `umg.defineEvent("step")
		local calls = 0
		umg.on("step", function() calls = calls + 1 error("again") end)
		umg.on("@tick", function() for _ = 1, 60000 do umg.after(0, "step") end print(calls) end)`})
	if printed != "0 50000 50000" || len(errors) != 2 || !strings.Contains(errors[1], "is switched off") {
		t.Errorf("printed %q, with the errors %q", printed, errors)
	}
}
