package crew

import (
	"runtime"
	"slices"
	"testing"
)

func TestEachChunkRunsOnceAndAPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var c Crew
	for hands := range MaxHands + 2 {
		func() {
			defer func() {
				if cause := recover(); cause != "broken" {
					t.Errorf("%d hands: recovered %v", hands, cause)
				}
			}()
			c.Run(hands, 50, func(_, _ int) { panic("broken") })
		}()
		runs, scratch := make([]int, 1000), [MaxHands]int{}
		c.Run(hands, len(runs), func(hand, chunk int) {
			runs[chunk]++
			scratch[hand]++
		})
		if !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
			t.Errorf("%d hands ran the chunks %v times", hands, runs)
		}
	}
}
