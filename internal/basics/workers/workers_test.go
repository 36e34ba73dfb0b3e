package workers

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachChunkRunsOnceAndAPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var pool Pool
	for workers := range Max + 2 {
		func() {
			defer func() {
				if cause := recover(); cause != "broken" {
					t.Errorf("%d workers: recovered %v", workers, cause)
				}
			}()
			pool.Run(workers, 50, func(_, _ int) { panic("broken") })
		}()
		runs, scratch := make([]int, 1000), [Max]int{}
		pool.Run(workers, len(runs), func(worker, chunk int) {
			runs[chunk]++
			scratch[worker]++
		})
		if !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
			t.Errorf("%d workers ran the chunks %v times", workers, runs)
		}
	}
}

func TestAChunkMayWaitForTheOneBeforeAndStopTheRest(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var pool Pool
	for range 200 {
		var finished atomic.Int64
		pool.Run(4, 1000, func(_, chunk int) {
			for finished.Load() < int64(chunk) {
				runtime.Gosched()
			}
			if chunk == 20 {
				pool.Stop()
			}
			finished.Add(1)
		})
		if ran := finished.Load(); ran < 21 || ran > 24 {
			t.Fatalf("%d chunks ran, though the 21st stopped a job of 4 workers", ran)
		}
	}
}
