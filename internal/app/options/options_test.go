package options_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/app/options"
)

// withFile makes a player's folder, and returns the path of its options.
func withFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), options.FileName)
	t.Setenv("UMG_HOME", filepath.Dir(path))
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileAsEditorsSaveIt(t *testing.T) {
	const plain = `{"music": 0.25, "scale": 9, "width": -1}`
	for _, text := range []string{
		plain,
		"\ufeff" + plain + "\r\n",
		"\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"// mine\n{music: .25, scale: +3, width: 0, later: [],}",
	} {
		path := withFile(t, text)
		o, err := options.Load()
		if err != nil || o.Music != 0.25 || o.Effects != 1 || o.Scale != 2 || o.Width != options.LeastWidth {
			t.Errorf("%q gives %+v, %v", text, o, err)
		}
		err = o.Store()
		if after, _ := os.ReadFile(path); err != nil || string(after) != text {
			t.Errorf("with nothing changed, the file became %q (%v)", after, err)
		}
	}
}

func TestADamagedFileIsNamedAndKept(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"music\": 0.5\n\"scale\": 1}": "options.json:3",
		"{\n\"music\": \"loud\"}":          `options.json:2: "music" cannot be "loud"`,
		"{width: NaN}":                     `"width" cannot be NaN`,
		"[]":                               "options.json:1",
	} {
		path := withFile(t, text)
		o, err := options.Load()
		if err == nil || !strings.Contains(err.Error(), want) || o.Music != 1 {
			t.Errorf("%q gives %+v, %v", text, o, err)
		}
		o.Calm = true
		err = o.Store()
		again, _ := options.Load()
		if kept, _ := os.ReadFile(path + ".bak"); err != nil || string(kept) != text || !again.Calm {
			t.Errorf("%q was kept as %q (%v)", text, kept, err)
		}
	}
}

func TestBindingsPassOverUnknownControls(t *testing.T) {
	withFile(t, `{"bindings": {"arena": [null, {"shoot": ["x", "pad:paddle9", "x"], "dash": []}]}}`)
	o, _ := options.Load()
	for _, test := range []struct {
		player int
		action string
		want   []string
	}{{0, "shoot", []string{"space"}}, {1, "shoot", []string{"x"}}, {1, "dash", nil}, {2, "dash", []string{"space"}}} {
		if got := o.BindingsOf("arena", test.player).Controls(test.action, []string{"space"}); !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
