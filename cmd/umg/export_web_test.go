package main_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/dev/chromium"
	"github.com/umg/umg/internal/dev/needs"
)

var (
	pictures   = flag.String("pictures", "", "keep the screenshots of web exports in this folder")
	webRuntime = flag.String("runtime", "", "export for the web with this runtime, which saves a minute")
)

const probe, pond = "testdata/web/probe.lua", "testdata/web/pond"

// maxDownload is all that a player of the arena may have to fetch.
const maxDownload = 8_000_000

// visitor is a browser at a static host, which has the modder's folder in a subfolder.
type visitor struct {
	*chromium.Page
	*modder
	site string
}

func (m *modder) visit(t testing.TB) *visitor {
	server := httptest.NewServer(http.StripPrefix("/some/where/", http.FileServer(http.Dir(m.dir))))
	t.Cleanup(server.Close)
	own := *m
	own.TB = t
	v := &visitor{chromium.Start(t), &own, server.URL + "/some/where/"}
	v.Call("Emulation.setFocusEmulationEnabled", chromium.Params{"enabled": true})
	v.setScreen(800, 600, false)
	t.Cleanup(func() {
		if console := v.Console(); strings.Contains(console, "uncaught:") {
			t.Error(console)
		}
	})
	return v
}

func (v *visitor) setScreen(width, height int, phone bool) {
	v.Call("Emulation.setDeviceMetricsOverride", chromium.Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
	v.Call("Emulation.setTouchEmulationEnabled", chromium.Params{"enabled": phone, "maxTouchPoints": 5})
}

// before runs a script at the start of each page from now on.
func (v *visitor) before(script string) {
	v.Call("Page.addScriptToEvaluateOnNewDocument", chromium.Params{"source": script})
}

// open loads an export afresh.
func (v *visitor) open(folder string) {
	v.Open("about:blank")
	v.Open(v.site + folder + "/")
}

// runWith gives an export a command line, and returns the line that --json prints.
func (v *visitor) runWith(folder string, args ...string) string {
	line, _ := json.Marshal(append(args, "--headless", "--json", "--timeout=1m"))
	v.before(fmt.Sprintf("globalThis.umgArguments = %s", line))
	v.open(folder)
	return v.AwaitLine(`^{"ticks".*`)[0]
}

func (v *visitor) awaitFirstFrame() {
	v.Await(`performance.getEntriesByName("first frame").length > 0`)
}

func (v *visitor) awaitStatus(text string) {
	v.Await(fmt.Sprintf(`!cover.hidden && document.getElementById("status").textContent.includes(%q)`, text))
}

// awaitSave waits until the browser has stored a save that is newer than a time.
func (v *visitor) awaitSave(since float64) {
	v.Await(fmt.Sprintf(`new Promise((done) => indexedDB.open("umg:" + JSON.parse(document.body.dataset.about).name).onsuccess = (opened) =>
		opened.target.result.transaction("files").objectStore("files").getAll().onsuccess = (all) =>
			done(all.target.result.some((file) => file.path.endsWith(".umgsave") && file.time > %f)))`, since))
}

// colours counts those on the screen.
func (v *visitor) colours(name string) int {
	picture, seen := v.Screenshot(), map[color.Color]bool{}
	for at := range picture.Bounds().Dx() * picture.Bounds().Dy() {
		seen[picture.At(at%picture.Bounds().Dx(), at/picture.Bounds().Dx())] = true
	}
	if *pictures != "" {
		var file bytes.Buffer
		v.must(png.Encode(&file, picture))
		v.must(os.WriteFile(filepath.Join(*pictures, name+".png"), file.Bytes(), 0o666))
	}
	return len(seen)
}

// finger puts one on an element, some way from its centre, until the game prints a line.
func (v *visitor) finger(selector string, dx, dy float64, line string) {
	x, y := v.Centre(selector)
	v.Call("Input.dispatchTouchEvent", chromium.Params{"type": "touchStart", "touchPoints": []any{chromium.Params{"x": x + dx, "y": y + dy}}})
	if line != "" {
		v.AwaitLine(line)
	}
	v.Call("Input.dispatchTouchEvent", chromium.Params{"type": "touchEnd", "touchPoints": []any{}})
}

func (m *modder) sizeOf(folder string) (size int) {
	entries, err := os.ReadDir(m.path(folder))
	m.must(err)
	for _, entry := range entries {
		size += len(m.read(filepath.Join(folder, entry.Name())))
	}
	return size
}

func TestWebExport(t *testing.T) {
	t.Parallel()
	needs.Program(t, "chromium")
	m := newModder(t, ".")
	m.umg("export", "arena", probe, "--target", "web", "--runtime="+*webRuntime, "-o", m.path("arena"))
	if size := m.sizeOf("arena"); size > maxDownload {
		t.Errorf("the arena is a download of %d bytes; see docs/export.md for what the runtime must leave out", size)
	}
	m.umg("export", pond, "--target", "web", "--name", awkwardTitle, "--runtime", m.path("arena"), "-o", m.path("pond.zip"))
	zipped := m.read("pond.zip")
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	m.must(err)
	m.must(os.CopyFS(m.path("pond"), archive))

	for name, try := range map[string]func(*visitor){
		"arena": (*visitor).playArena, "replay": (*visitor).verifyReplay, "desktop": (*visitor).playPond,
		"phone": (*visitor).touchPond, "trouble": (*visitor).meetTrouble, "join": (*visitor).joinByLink, "tutorial": (*visitor).endTutorial,
	} {
		t.Run(name, func(t *testing.T) { try(m.visit(t)) })
	}
}

func (v *visitor) playArena() {
	v.before(`globalThis.umgArguments = ["--autosave", "250ms", "--timeout", "1m"]`)
	v.setScreen(400, 300, false) // each pixel is the processor's work
	v.open("arena")
	v.AwaitLine("^created$")
	v.awaitFirstFrame()
	v.Press("KeyJ")
	v.AwaitLine("^key j$")
	v.Until("a picture", func() bool { return v.colours("arena") > 500 })
	for range 2 { // the first may have been taken before the key, and written after
		v.awaitSave(v.Eval("Date.now()").(float64))
	}
	v.open("arena")
	v.AwaitLine("^loaded with 1 presses$")
	if *pictures != "" {
		v.awaitFirstFrame()
		v.setScreen(390, 844, true)
		v.finger("canvas", 0, 0, "")
		v.colours("arena-phone")
	}
}

func (v *visitor) verifyReplay() {
	want := v.hash("run", v.path("arena/game.umgpack"), "--ticks", "900", "--record", v.path("r.umgreplay"), "--json")
	v.before(`addEventListener("DOMContentLoaded", () => location.host && ` + v.putFile("r.umgreplay") + ")")
	v.expect("the replay's results", v.runWith("arena", "replay", "/tmp/r.umgreplay"), want)
	v.awaitStatus("The game has ended")
}

func (v *visitor) playPond() {
	v.before(`const pad = { index: 0, id: "test", connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array(17).fill({ pressed: false, value: 0 }) }
		navigator.getGamepads = () => [pad]
		globalThis.AudioContext = class extends AudioContext { constructor(options) { super(options); globalThis.sound = this } }`)
	v.open("pond")
	v.awaitFirstFrame()
	v.expect("the title", v.Eval(`document.querySelector("h1").textContent + document.querySelectorAll("b, img[onerror]").length`).(string), awkwardTitle+"0")
	v.Click(100, 200)
	v.AwaitLine("^mouse 100 200$")
	v.AwaitLine("^action shoot$")
	v.Await(`sound.state === "running"`)
	v.Eval(`pad.axes[0] = 1`)
	v.AwaitLine("^action right$")
	v.Click(v.Centre("#fullscreen"))
	v.Await(`document.fullscreenElement === document.documentElement`)
	v.Eval(`document.exitFullscreen()`)

	// Being hidden silences it, and saves.
	v.Until("ten seconds of play", func() bool { return strings.Contains(v.Console(), "tick 660") })
	v.Eval(`Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))`)
	v.Await(`sound.state === "suspended"`)
	v.awaitSave(0)
	v.open("pond")
	v.AwaitLine(`^loaded at \d{3,} with 1 shots$`)
	v.awaitFirstFrame()

	v.Call("Browser.setDownloadBehavior", chromium.Params{"behavior": "allow", "downloadPath": v.dir})
	v.Click(v.Centre("#menu"))
	for _, key := range []string{"End", "ArrowUp", "ArrowUp", "Enter"} { // "Download save" is the third entry from the end
		v.passFrames()
		v.Press(key)
	}
	v.Until("the download", func() bool {
		_, err := os.Stat(v.path("pond.umgsave"))
		return err == nil
	})
	onDesktop := v.umg("run", v.path("pond/game.umgpack"), "--load", v.path("pond.umgsave"), "--ticks", "5000", "--save", v.path("later.umgsave"))
	v.expect("a run from the download", onDesktop, "loaded at ")
	v.Eval(v.putFile("later.umgsave") + `; umgPage.onChosen("/tmp/later.umgsave")`)
	v.AwaitLine(`^loaded at \d{4,} `)
	v.AwaitLine(`^tick \d{4,}$`) // so the menu has closed
}

// passFrames lets the game read a key and tick.
func (v *visitor) passFrames() {
	v.Eval(`(async () => { for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame) })()`)
}

// putFile returns a script that copies one of the modder's files to the page's /tmp.
func (v *visitor) putFile(name string) string {
	return fmt.Sprintf(`files.put("/tmp/%s", Uint8Array.from(atob(%q), (c) => c.charCodeAt(0)))`, name, base64.StdEncoding.EncodeToString(v.read(name)))
}

// start runs the command until it has printed an address on loopback. What it prints goes to the file "log".
func (v *visitor) start(args ...string) (command *exec.Cmd, address string) {
	command = exec.CommandContext(v.Context(), v.program, args...)
	log, err := os.Create(v.path("log"))
	v.must(err)
	defer log.Close()
	command.Env, command.Stdout, command.Stderr = v.env, log, log
	v.must(command.Start())
	v.Until("an address", func() bool {
		address = string(regexp.MustCompile(`127\.0\.0\.1:[1-9]\d*`).Find(v.read("log")))
		return address != "" || bytes.Contains(v.read("log"), []byte("error:"))
	})
	if address == "" {
		v.Fatalf("%s: %s", args, v.read("log"))
	}
	return command, address
}

// endTutorial runs the tutorial's last command on the mod that its first makes.
func (v *visitor) endTutorial() {
	tutorial, err := os.ReadFile("../../docs/tutorial.md")
	v.must(err)
	made := regexp.MustCompile(`\$ umg new (\w+)(.*)`).FindStringSubmatch(string(tutorial))
	folder := v.path(made[1])
	v.umg(append([]string{"new", folder}, strings.Fields(made[2])...)...)
	last := regexp.MustCompile(`\$ umg (export .*)`).FindStringSubmatch(string(tutorial))[1]
	last = strings.NewReplacer(" . ", " "+folder+" ", "../", v.dir+"/").Replace(last)
	server, address := v.start(append(strings.Fields(last), "--port=0", "--runtime", v.path("arena"))...)
	v.setScreen(400, 300, false)
	v.Open("http://" + address)
	v.awaitFirstFrame()
	v.must(server.Process.Signal(os.Interrupt))
	v.must(server.Wait())
	v.read("embers.zip")
}

func (v *visitor) joinByLink() {
	host, address := v.start("run", pond, "--host", "127.0.0.1:0", "--key", "otter", "--players", "2", "--headless", "--ticks", "100000")
	v.Open(v.site + "pond/#key=otter&join=" + address)
	v.AwaitLine(`^tick \d+$`)
	// The guest's key ends the game for both. One that comes while it is catching up is dropped.
	v.Until("the end", func() bool {
		v.Press("KeyQ")
		return v.Eval(`!again.hidden`) == true
	})
	v.awaitStatus("The game has ended")
	if err := host.Wait(); err != nil || bytes.Contains(v.read("log"), []byte("differ")) {
		v.Errorf("the host: %v\n%s", err, v.read("log"))
	}
}

func (v *visitor) touchPond() {
	v.setScreen(844, 390, true)
	v.open("pond")
	v.awaitFirstFrame()
	v.finger(".stick", 40, 0, "^action right$")
	v.finger(".stick:last-child", 0, -40, "^action aimUp$")
	v.finger(".buttons button", 0, 0, "^action shoot$")
	v.finger("canvas", 0, 0, "^mouse ")
	v.expect("the buttons", v.Eval(`document.querySelector(".buttons").textContent`).(string), "<i>leave")
}

func (v *visitor) meetTrouble() {
	v.Open("file://" + v.path("pond/index.html"))
	v.awaitStatus("only from a web server")

	v.must(os.CopyFS(v.path("short"), os.DirFS(v.path("pond"))))
	v.must(os.Truncate(v.path("short/runtime.bin"), 100_000))
	v.open("short")
	v.awaitStatus("could not be loaded")
	v.colours("trouble")

	// In another site's frame, storage may be blocked, and the keyboard comes only with a click.
	v.before(`indexedDB.open = () => { throw new DOMException("", "SecurityError") }`)
	v.must(os.WriteFile(v.path("frame.html"), []byte(`<iframe src="pond/" width="500" height="300"></iframe>`), 0o666))
	v.Open(v.site + "frame.html")
	v.Await(`frames[0].performance.getEntriesByName("first frame").length > 0`)
	v.Await(`frames[0].warning.textContent.includes("not keeping") && frames[0].document.querySelector("canvas").clientWidth === 500`)
	v.Click(250, 200)
	v.Press("KeyD")
	v.AwaitLine("^action right$")

	v.before(`HTMLCanvasElement.prototype.getContext = () => null`)
	v.open("pond")
	v.awaitStatus("needs WebGL 2")
}

// BenchmarkWebExport gives the figures of docs/performance.md. Each is the median of its rounds.
func BenchmarkWebExport(b *testing.B) {
	m := newModder(b, ".")
	m.umg("export", "arena", "--target", "web", "--runtime="+*webRuntime, "-o", m.path("arena"))
	tickOf := func(printed string) float64 {
		var results struct {
			Tick struct{ P50 float64 } `json:"tick_ms"`
		}
		m.must(json.Unmarshal([]byte(printed[strings.LastIndex(printed, `{"ticks"`):]), &results))
		return results.Tick.P50
	}
	figures := map[string][]float64{"MB": {float64(m.sizeOf("arena")) / 1e6}}
	note := func(unit string, figure float64) { figures[unit] = append(figures[unit], figure) }
	for b.Loop() {
		v := m.visit(b)
		v.open("arena")
		v.awaitFirstFrame()
		note("ms-to-first-frame", v.Eval(`performance.getEntriesByName("first frame")[0].startTime`).(float64))
		for wave, args := range map[string][]string{"1": {"--ticks=3600"}, "9": {"--ticks=1800", "--set=arena.firstWave=9"}} {
			inWasm := tickOf(v.runWith("arena", args...))
			native := tickOf(m.umg(append([]string{"run", "arena", "--headless", "--json"}, args...)...))
			note("wave"+wave+"-wasm-ms", inWasm)
			note("wave"+wave+"-x-native", inWasm/native)
		}
		v.Open("about:blank")
	}
	for unit, all := range figures {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], unit)
	}
	b.ReportMetric(0, "ns/op")
}
