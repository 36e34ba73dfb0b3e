package lua_test

import (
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

const smallBudget = 500_000

// Each loop has so few instructions of its own that only the bill for the
// engine's work can exhaust the budget.
func TestBindingsBillTheirWork(t *testing.T) {
	const setup = `components.define("list", "number[]")
		local long = {} for i = 1, 1000 do long[i] = i end
		local ent = umg.spawn({ held = long })
		umg.defineEvent("event")`
	for name, loop := range map[string]string{
		"spawns":     `for _ = 1, 10000 do umg.spawn({}) end`,
		"clones":     `for _ = 1, 100 do ent:clone() end`,
		"lists":      `for _ = 1, 100 do ent.list = long end`,
		"handlers":   `for _ = 1, 5000 do umg.on("event", print):cancel() end`,
		"timers":     `for _ = 1, 5000 do umg.after(1, "event") end`,
		"slips":      `for _ = 1, 200 do pcall(umg.call, "evnet") end`,
		"archetypes": `for i = 1, 190 do ent["flag" .. i] = true end`,
	} {
		t.Run(name, func(t *testing.T) {
			h := playScript(t, setup+"\numg.on('@tick', function() "+loop+" end)")
			if h.Log.ErrorCount != 1 || !strings.Contains(h.Log.Errors[0].Error(), "is switched off") {
				t.Errorf("got %d errors: %v", h.Log.ErrorCount, h.Log.Errors)
			}
		})
	}
}

func TestAnEndlessReducerRunsOnce(t *testing.T) {
	h := playScript(t, `local runs = 0
		umg.defineQuestion("q", function() runs = runs + 1 while true do end end)
		umg.answer("q", os.clock)
		umg.answer("q", os.clock)
		umg.on("@tick", function() assert(select(2, pcall(umg.ask, "q")):find("switched off") and runs == 1) end)`)
	if h.Log.ErrorCount != 0 {
		t.Error(h.Log.Errors)
	}
}

func TestOneNoisyLineHidesNoOtherError(t *testing.T) {
	h := playScript(t, `for i = 1, 300 do umg.on("@tick", function() error(("x"):rep(i)) end) end
		umg.on("@tick", function() error("quiet") end)`)
	if last := h.Log.Errors[len(h.Log.Errors)-1]; last.Message != "quiet" || h.Log.ErrorCount != 2*301 {
		t.Errorf("%d errors, ending with %v", h.Log.ErrorCount, last)
	}
}

// playScript plays two ticks of a lone mod, on a small budget.
func playScript(t *testing.T, source string) *host.Host {
	path := filepath.Join(t.TempDir(), "careless.lua")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	game, err := mod.Resolve(mod.Request{Targets: []string{path}, Bundled: mods.FS})
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.Load(host.Config{Mods: game.Mods, Stderr: io.Discard, Script: script.Options{Instructions: smallBudget}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	for _, step := range []func() error{h.Start, h.Step, h.Step} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	return h
}
