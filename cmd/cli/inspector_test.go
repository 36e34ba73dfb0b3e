package cli_test

import (
	"image/color"
	"testing"
)

func TestF3OpensAndClosesTheInspector(t *testing.T) {
	d, ground := startDisplay(t), is(0, 0, 255)
	d.start(d.command("umg", "run", "testdata/window/walker"))
	d.waitFor("the ground", 1264, 16, ground)
	d.xdotool("mousemove 300 500 key F3")
	d.waitFor("the inspector", 1264, 16, func(c color.RGBA) bool { return c.B < 100 })
	d.xdotool("key F3")
	d.waitFor("the ground again", 1264, 16, ground)
}
