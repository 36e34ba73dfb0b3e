package hint

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"farm:cow", "farm:pig", "@tick", "fireRateMs", "damage"}
	for typed, want := range map[string]string{
		"farm:cwo": "farm:cow", "tick": "@tick", "cow": "farm:cow", "fireratems": "fireRateMs",
		"fireRate": "fireRateMs", "damge": "damage", "unrelated": "", "": "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	got := Printable("é\tok\n\x1b[2J\r\xff\u009b\u202e")
	if want := "é\tok\n" + `\x1b[2J\x0d\xff\u009b\u202e`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
