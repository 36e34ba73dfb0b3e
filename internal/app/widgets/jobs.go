package widgets

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// Jobs is slow work on other goroutines, whose outcomes a screen takes up between frames.
type Jobs struct{ running []chan func() }

// Start runs work, which returns what to do with its result. That, or else failed, is called by Poll.
func (j *Jobs) Start(work func() (apply func(), err error), failed func(error)) {
	done := make(chan func(), 1)
	j.running = append(j.running, done)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- func() { failed(fmt.Errorf("umg has a fault of its own: %v; please report it", cause)) }
			}
		}()
		apply, err := work()
		done <- Pick(err != nil, func() { failed(err) }, apply)
	}()
}

// Len counts the jobs that Poll has yet to finish.
func (j *Jobs) Len() int { return len(j.running) }

// Poll finishes one job that is over, and says whether there was one.
func (j *Jobs) Poll() bool {
	for i, done := range j.running {
		select {
		case finish := <-done:
			j.running = slices.Delete(j.running, i, i+1)
			call(finish)
			return true
		default:
		}
	}
	return false
}

// Progress tells how far some work has come: a share from 0 to 1, or negative if that is unknown.
type Progress = func(share float64, doing string)

// Task is work that the player waits for.
type Task struct {
	Title string
	// Work runs on a goroutine of its own, and returns what to do with its result.
	Work func(ctx context.Context, progress Progress) (apply func(), err error)
	// Failed, if set, is called in place of [Dialog.Fail].
	Failed func(error)
	// Cancellable says that Work heeds its context.
	Cancellable bool
}

type progress struct {
	share float64
	doing string
}

// Run shows a task's progress until it is over.
func (d *Dialog) Run(task Task) {
	var jobs Jobs
	var latest atomic.Pointer[progress]
	latest.Store(&progress{share: -1})
	ctx, cancel := context.WithCancel(context.Background())
	began := time.Now()
	page := &Page{Title: task.Title, Fixed: true, Closed: cancel, Tick: func() { jobs.Poll() }}
	page.Rows = func(width float64) []Row {
		rows := []Row{progressRow(*latest.Load(), time.Since(began))}
		if task.Cancellable {
			rows = append(rows, Buttons(width, Button{Label: "Cancel", Press: cancel}))
		}
		return rows
	}
	page.Take = func(event Event) bool {
		if task.Cancellable && event.Key == "escape" {
			cancel()
		}
		return false
	}
	d.Push(page)
	jobs.Start(func() (func(), error) {
		apply, err := task.Work(ctx, func(share float64, doing string) { latest.Store(&progress{share, doing}) })
		return func() {
			d.Pop()
			call(apply)
		}, err
	}, func(err error) {
		cancelled := ctx.Err() != nil
		d.Pop()
		if !cancelled {
			Pick(task.Failed != nil, task.Failed, d.Fail)(err)
		}
	})
}

func progressRow(p progress, waited time.Duration) Row {
	return Row{Height: 44, Paint: func(ui Painter, area Box, _ bool) {
		ui.Progress(Box{area.X, area.Y + 4, area.W, 8}, p.share)
		ui.Label(p.doing, Box{area.X, area.Y + 22, area.W - 50, 18}, SmallText, Dim)
		if waited > 2*time.Second {
			ui.Label(Clock(waited), Box{area.X, area.Y + 22, area.W, 18}, RightAligned(SmallText), Faint)
		}
	}}
}

// Await is Run for work that must begin on the screen's own goroutine. It
// calls begin once the page has had time to show, and ends when that calls done.
func (d *Dialog) Await(title string, begin func(done func())) {
	ticksLeft, began := 3, time.Now()
	d.Push(&Page{
		Title: title, Fixed: true,
		Rows: func(float64) []Row { return []Row{progressRow(progress{share: -1}, time.Since(began))} },
		Tick: func() {
			ticksLeft--
			if ticksLeft == 0 {
				begin(d.Pop)
			}
		},
	})
}
