package umgtest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/umgtest"
)

func TestAGoodModulePasses(t *testing.T) {
	game := umgtest.New(t, `apple = umg.spawn({ x = 0, y = 0, vx = 0, vy = 0 })`, gravity)
	game.Run(60)
	game.Assert(`apple.vy == 120`)
	game.CheckSave(10)
	game.Eval(`apple.x = 3; print(apple.x)`)
	if vy := game.Eval("apple.vy"); vy != 140.0 || game.Printed() != "3\n" {
		t.Errorf("vy is %v, and the mod printed %q", vy, game.Printed())
	}
}

// spy is a test that notes its failure.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Errorf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }

func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

func TestFaultsFailTheTest(t *testing.T) {
	forgetful := native.Module{Name: "forgetful", Install: func(host native.Host) error {
		calls := 0
		host.Func(native.Func{Name: "next", Go: func() int { calls++; return calls }})
		return nil
	}}
	for want, test := range map[string]func(testing.TB){
		"did not start: mod test: test/test.lua:2": func(t testing.TB) { umgtest.New(t, "\n(") },
		"at tick 1: mod test: test/test.lua:1: no": func(t testing.TB) { umgtest.New(t, `umg.on("@tick", function() error("no") end)`).Run(5) },
		"this is not true: 1 > 2":                  func(t testing.TB) { umgtest.New(t, "").Assert("1 > 2") },
		"pear.x: ":                                 func(t testing.TB) { umgtest.New(t, "").Eval("pear.x") },
		"saved at tick 2 differs at tick 3": func(t testing.TB) {
			game := umgtest.New(t, `umg.on("@tick", function() umg.storage.n = forgetful.next() end)`, forgetful)
			game.Run(2)
			game.CheckSave(5)
		},
	} {
		s, done := &spy{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			test(s)
		}()
		<-done
		if !strings.Contains(s.failure, want) {
			t.Errorf("got the failure %q, want %q", s.failure, want)
		}
	}
}
