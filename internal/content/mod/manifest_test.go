package mod

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/filetree/treetest"
)

const fullManifest = `{
  name: "Frost", Version: 1.10, api: 1, type: "playable", description: "Ice", author: "someone",
  uses: ["base", "arena >=1.0"], optional: "dogfight", conflicts: ["fire<2"], native: ["combat"],
  settings: { slow: { default: 0.5, min: 0, max: 1, description: "Speed kept" }, hard: false },
  colour: "blue", homepage: null,
}`

func parseManifest(text string) (*Mod, error) {
	m := newMod("m", Origin{})
	return m, m.readManifest([]byte(text))
}

func TestManifestIsRead(t *testing.T) {
	m, err := parseManifest(fullManifest)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(m, m.Type, m.Description, m.Uses, m.Optional, m.Conflicts, m.Native, m.Settings, m.notices)
	want := "frost 1.10.0 playable Ice [base arena >=1.0] [dogfight] [fire <2] [combat] " +
		"[{slow Speed kept 0.5 0.5 0 1 []} {hard  false false -Inf +Inf []}] [frost/umg_mod.json:5: unknown field \"colour\" is ignored]\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	treetest.WantError(t, m.NativeError("combat", errors.New("no such module")), "frost/umg_mod.json:3: no such module")
}

func TestManifestMistakes(t *testing.T) {
	for fields, want := range map[string]string{
		`uses: ["a" "b"]`:                             "expected a comma or ] before the next string",
		`usse: []`:                                    `unknown field "usse"; try "uses"`,
		`dependencies: []`:                            `unknown field "dependencies"; try "uses"`,
		`uses: {a: 1}`:                                `uses must be a list of names, as in ["a", "b"], not an object`,
		`uses: ["a, b"]`:                              `uses: "a, b" cannot be a mod's name`,
		`uses: ["a >= one"]`:                          `uses: ">= one" is not a range of versions`,
		`uses: ["../a"]`:                              `uses: "../a" cannot be a mod's name`,
		`uses: ["m"]`:                                 "m lists itself",
		`uses: [], Uses: []`:                          `"uses" is already given on line 2`,
		`name: "a\u001b[2J"`:                          `"a\x1b[2J" cannot be a mod's name`,
		`name: 7`:                                     "name must be a string, not 7",
		`version: "one"`:                              `version must look like "1.2.0", not "one"`,
		`type: "playabel"`:                            `unknown type "playabel"; try "playable"`,
		`type: "game"`:                                `unknown type "game"; use one of base, playable, addon`,
		`api: 1.5`:                                    "api must be a whole number such as 2, not 1.5",
		`type: "novel", api: 3`:                       "m is written for API level 3, but this umg has level 2; update umg",
		`settings: {a: {min: 0}}`:                     `setting "a" needs a default`,
		`settings: {a: [1]}`:                          `setting "a" needs a default`,
		`settings: {a: {dfeault: 0}}`:                 `setting "a" has an unknown field "dfeault"; try "default"`,
		`settings: {a: {default: 2, max: 1}}`:         `the default of setting "a" must be at most 1, not 2`,
		`settings: {a: NaN}`:                          `the default of setting "a" must be a finite number`,
		`settings: {a: {default: "1", min: 0}}`:       `setting "a" has a min, so its default must be a number, not "1"`,
		`settings: {a: {default: 1, choices: [[]]}}`:  `each of the choices of setting "a" must be a number like its default`,
		`settings: {a: {default: 1, min: 2, max: 0}}`: `setting "a" has a min above its max`,
	} {
		_, err := parseManifest("{\n" + fields + "\n}")
		treetest.WantError(t, err, "m/umg_mod.json:2: "+want)
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"a": "1.1 1.2 1.2.5 2-beta 2", "a *": "1.1 1.2 1.2.5 2-beta 2",
		"a 1.2": "1.2", "a@1.2": "1.2", "a == v1.2": "1.2", "a >1.2": "1.2.5 2-beta 2", "a<=1.2": "1.1 1.2", "a !=1.2": "1.1 1.2.5 2-beta 2",
		"a >=1.2 <1.3": "1.2 1.2.5", "a >= 1.2, < 1.3": "1.2 1.2.5", "a 1.1 || >=2": "1.1 2", "a 1.1 - 1.2": "1.1 1.2",
		"a ^1.2": "1.2 1.2.5", "a ~1.2": "1.2 1.2.5", "a 1.2.x": "1.2 1.2.5",
	} {
		r, err := parseRequirement(text)
		var got []string
		for version := range strings.FieldsSeq("1.1 1.2 1.2.5 2-beta 2") {
			if r.Matches(&Mod{Name: "a", version: semver.MustParse(version)}) {
				got = append(got, version)
			}
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q matches %v, want %s (%v)", text, got, want, err)
		}
	}
}

// FuzzManifest checks that a manifest is refused with a place and printable
// words, or else gives a safe name and settings that meet their own rules.
func FuzzManifest(f *testing.F) {
	f.Add(fullManifest)
	f.Add(`{needs: ["a ^1.2 || 2 - 3"], version: "v1-rc.1+x", settings: {m: {default: "a", choices: ["a", "b"]}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseManifest(text)
		if err != nil {
			if failure, ok := errors.AsType[*Error](err); !ok || failure.Line < 1 || hint.Printable(err.Error()) != err.Error() {
				t.Fatalf("badly refused: %q", err)
			}
			return
		}
		if name, err := parseName(m.Name); name != m.Name || strings.ContainsAny(m.Name+m.Version, `/\`) {
			t.Fatalf("accepted %q, %v", m, err)
		}
		for _, s := range m.Settings {
			if value, err := s.Parse(FormatValue(s.Default)); err != nil || value != s.Default {
				t.Fatalf("%+v reads back as %v, %v", s, value, err)
			}
		}
	})
}
