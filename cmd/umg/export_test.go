// The tests of export build real programs for other systems, which is slow, so they have a package of their own.
package main_test

import (
	"archive/zip"
	"bytes"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/umg/umg/internal/content/exported"
)

// awkwardTitle must stay text wherever it goes.
const awkwardTitle = `</title><b id=x>"Ünder" & {{.}}/`

var hashField = regexp.MustCompile(`"hash":"\w+"`)

// modder has a real build of a command, which unlike the test's own program can build its runtimes.
type modder struct {
	testing.TB
	program, dir string
	env          []string
}

func newModder(t testing.TB, main string) *modder {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it compiles for other targets, from Linux")
	}
	m := &modder{TB: t, dir: t.TempDir(), env: append(os.Environ(), "CGO_ENABLED=0", "DISPLAY=")}
	m.program = m.path("command")
	goCache := strings.TrimSpace(m.run("go", "env", "GOCACHE"))
	m.env = append(m.env, "GOCACHE="+goCache, "XDG_CACHE_HOME="+m.path("cache"), "UMG_HOME="+m.path("home"))
	m.run("go", "build", "-o", m.program, main)
	return m
}

func (m *modder) path(name string) string { return filepath.Join(m.dir, name) }

func (m *modder) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *modder) run(words ...string) string {
	m.Helper()
	command := exec.Command(words[0], words[1:]...)
	command.Env = m.env
	printed, err := command.CombinedOutput()
	if err != nil {
		m.Fatalf("%s: %v\n%s", words, err, printed)
	}
	return string(printed)
}

func (m *modder) umg(args ...string) string {
	m.Helper()
	return m.run(append([]string{m.program}, args...)...)
}

func (m *modder) read(name string) []byte {
	data, err := os.ReadFile(m.path(name))
	m.must(err)
	return data
}

func (m *modder) expect(what, got, want string) {
	m.Helper()
	if !strings.Contains(got, want) {
		m.Errorf("%s is %.2000q, which lacks %q", what, got, want)
	}
}

// hash is that of a run with --json.
func (m *modder) hash(args ...string) string {
	hash := hashField.FindString(m.umg(args...))
	m.expect("the hash", hash, "hash")
	return hash
}

func TestExportsForOtherSystems(t *testing.T) {
	t.Parallel()
	m := newModder(t, ".")
	play := []string{"--headless", "--ticks", "60", "--json"}
	want := m.hash(append([]string{"run", "arena"}, play...)...)
	plays := func(words ...string) { m.expect(words[len(words)-1], m.run(append(words, play...)...), want) }

	m.umg("export", "arena", "-o", m.path("arena"))
	plays(m.path("arena"))
	m.expect("the licences", m.run(m.path("arena"), "licences"), "hajimehoshi/ebiten")

	exportExe := []string{"export", "arena", "--target", "windows", "--name", awkwardTitle, "-o", m.path("arena.exe")}
	m.expect("the first export", m.umg(exportExe...), "building the runtime")
	if again := m.umg(exportExe...); strings.Contains(again, "building") {
		t.Errorf("the runtime was not kept: %s", again)
	}
	m.checkExe(m.read("arena.exe"))
	plays(m.program, "run", m.path("arena.exe"))

	m.umg("export", "arena", "--target", "macos", "--name", awkwardTitle, "-o", m.path("arena.zip"))
	app := m.checkApp(m.read("arena.zip"))
	// With this system's program in the place of its own, the app can be run.
	m.must(os.CopyFS(m.path("Arena.app"), app))
	program := m.path("Arena.app/Contents/MacOS/game")
	m.must(os.Remove(program))
	m.must(os.Link(m.program, program)) // a file that this process wrote could still be open in another test's child
	plays(program)
}

func (m *modder) checkExe(data []byte) {
	exe, err := pe.NewFile(bytes.NewReader(data))
	m.must(err)
	if header := exe.OptionalHeader.(*pe.OptionalHeader64); header.Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI || exe.Machine != pe.IMAGE_FILE_MACHINE_AMD64 {
		m.Errorf("the subsystem is %d and the machine %#x", header.Subsystem, exe.Machine)
	}
	resources, err := winres.LoadFromEXE(bytes.NewReader(data))
	m.must(err)
	_, err = resources.GetIcon(winres.ID(1))
	m.must(err)
	info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	m.must(err)
	m.expect("the product's name", info.Table().GetMainTranslation()[version.ProductName], awkwardTitle)
	// Signing adds a certificate at the end.
	signed := slices.Concat(data, bytes.Repeat([]byte("certificate"), 1000))
	about, _, _ := exported.Split(bytes.NewReader(signed), int64(len(signed)))
	m.expect("a signed game's title", about.Title, awkwardTitle)
}

func (m *modder) checkApp(data []byte) fs.FS {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	m.must(err)
	app, err := fs.Sub(archive, `__title__b id=x__Ünder_ & {{.}}_.app`)
	m.must(err)
	read := func(name string) []byte {
		data, err := fs.ReadFile(app, "Contents/"+name)
		m.must(err)
		return data
	}
	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	m.must(xml.Unmarshal(read("Info.plist"), &plist))
	value := func(key string) string { return plist.Values[slices.Index(plist.Keys, key)] }
	m.expect("the app's name", value("CFBundleName"), awkwardTitle)

	name := "MacOS/" + value("CFBundleExecutable")
	program, err := macho.NewFile(bytes.NewReader(read(name)))
	m.must(err)
	info, _ := fs.Stat(app, "Contents/"+name)
	last := program.Segment("__LINKEDIT")
	if program.Cpu != macho.CpuArm64 || info.Mode()&0o111 != 0o111 || int64(last.Offset+last.Filesz) != info.Size() {
		m.Errorf("the program is for %v, has mode %v, or has bytes that its signature does not cover", program.Cpu, info.Mode())
	}
	icon := read("Resources/" + value("CFBundleIconFile"))
	_, err = png.Decode(bytes.NewReader(icon[16:]))
	if err != nil || string(icon[:4]) != "icns" || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		m.Errorf("the icon is damaged: %v", err)
	}
	return app
}

func TestACommandExportsWithItsOwnModules(t *testing.T) {
	t.Parallel()
	const storm = "../../examples/weather/storm"
	m := newModder(t, "../../examples/weather")
	want := m.hash("run", storm, "--ticks", "60", "--json")
	m.umg("export", storm, "-o", m.path("storm"))
	m.expect("its run", m.run(m.path("storm"), "--ticks", "60", "--json"), want)

	plain, err := os.Executable()
	m.must(err)
	refusal, _ := exec.Command(m.program, "export", storm, "--runtime", plain, "-o", m.path("storm")).CombinedOutput()
	m.expect("an export with another runtime", string(refusal), "lacks this command's module weather")
}
