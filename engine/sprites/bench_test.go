package sprites_test

import (
	"slices"
	"testing"
	"time"

	"github.com/umg/umg/internal/media/draw"
)

// crowdOf returns a function that plays a tick and prepares a frame, of 100,000 entities that are all in view.
func crowdOf(b *testing.B, components string) func() {
	s := newStudio(b, `for i = 0, 3 do
		sprites.define("s" .. i, { image = "strip", width = 4, tags = { walk = { fps = 8 }, run = { fps = 12 } } })
	end
	umg.on("@createWorld", function()
		for i = 1, 100000 do umg.spawn({ x = math.random(-600, 600), y = math.random(-340, 340), `+components+` }) end
	end)`)
	h, canvas := s.start(30), draw.NewCanvas()
	return func() {
		s.step(h, 1)
		canvas.Begin(1280, 720, 1)
		s.must(h.Draw(canvas, 0.5))
	}
}

// BenchmarkCrowds gives each crowd's median. They take turns, so that their ratios hold on a busy machine.
func BenchmarkCrowds(b *testing.B) {
	const animated = `sprite = { sheet = "s" .. i % 4, tag = i % 3 == 0 and "walk" or "run", frame = i % 3 + 1, speed = 0.5 + math.random() }`
	crowds := []struct {
		name  string
		frame func()
		times []time.Duration
	}{
		{name: "images", frame: crowdOf(b, `image = "strip"`)},
		{name: "still", frame: crowdOf(b, `sprite = { sheet = "s" .. i % 4, frame = i % 3 + 1 }`)},
		{name: "animated", frame: crowdOf(b, animated)},
		{name: "sorted", frame: crowdOf(b, animated+`, ySort = true, origin = { y = 1 }, scaleX = i % 2 * 2 - 1`)},
	}
	for b.Loop() {
		for i := range crowds {
			began := time.Now()
			crowds[i].frame()
			crowds[i].times = append(crowds[i].times, time.Since(began))
		}
	}
	for _, crowd := range crowds {
		slices.Sort(crowd.times)
		b.ReportMetric(crowd.times[len(crowd.times)/2].Seconds()*1000, crowd.name+"-ms")
	}
}
