package pattern_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/umg/umg/lua/internal/vm/pattern"
)

type refusal string

type host struct{ steps int }

func (h *host) Charge(steps int) {
	if h.steps += steps; h.steps > 100_000 {
		panic(refusal("budget"))
	}
}

func (*host) Raise(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

func find(subject, p string) (captures []pattern.Capture, refused refusal) {
	defer func() {
		if failure := recover(); failure != nil {
			refused = failure.(refusal)
		}
	}()
	var m pattern.Matcher
	m.Start(&host{}, &pattern.Cache{}, subject, p, true)
	if whole, ok := m.Find(0); ok {
		return append([]pattern.Capture{whole}, m.Captures()...), ""
	}
	return nil, ""
}

func TestBacktrackingIsBilled(t *testing.T) {
	if _, refused := find(strings.Repeat("a", 300), ".-.-.-.-b"); refused != "budget" {
		t.Errorf("ended with %q", refused)
	}
}

// shared matches the patterns that mean the same as regular expressions, once - is *?.
var shared = regexp.MustCompile(`^\^?(([a-z.]|\[\^?[a-z]+\])[*+?-]?)*\$?$`)

// FuzzFind checks that matches lie within the subject, and against package
// regexp where that can.
func FuzzFind(f *testing.F) {
	f.Add("f(a(b)c) = key", "%f[%w](%a+)%b()()%s-[=%-]%1?")
	f.Add("aaabcc", "^a-[ab]+c?.*$")
	f.Add("xyz", "[^x]y*z")
	f.Fuzz(func(t *testing.T, subject, p string) {
		captures, refused := find(subject, p)
		for _, c := range captures {
			if c.Start < 0 || max(c.Start, c.End) > len(subject) || c.End < c.Start && c.End != pattern.Position {
				t.Fatalf("capture %v", c)
			}
		}
		if refused != "" || !shared.MatchString(p) || strings.ContainsFunc(subject, func(r rune) bool { return r > 127 }) {
			return
		}
		want := regexp.MustCompile("(?s)" + strings.ReplaceAll(p, "-", "*?")).FindStringIndex(subject)
		if (want == nil) != (captures == nil) || want != nil && captures[0] != (pattern.Capture{Start: want[0], End: want[1]}) {
			t.Fatalf("got %v, want %v", captures, want)
		}
	})
}
