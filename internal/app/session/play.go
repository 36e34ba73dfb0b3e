package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/media/draw"
)

// play runs the session to its end, in a window if one opens.
func (s *Session) play() error {
	if !s.options.Headless {
		screen := s.screen()
		err := window.Run(screen, s.options.window(screen.Title()))
		if !errors.Is(err, window.ErrNoWindow) {
			return err
		}
		s.options.GoHeadless(err.Error())
	}
	if s.isNetworked() {
		offMainThread(s.playNetworked)
	} else {
		offMainThread(s.playHeadless)
	}
	return s.writeScreenshot()
}

// playHeadless ends in good order on an interrupt.
func (s *Session) playHeadless() {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if s.playback == nil { // for a run that was to have a window
		s.Stage.SetAutopilot(s.options.Autopilot)
	}
	for !s.over() && interrupted.Err() == nil {
		s.step(s.Stage.Input.Idle())
	}
}

// writeScreenshot draws the only frame of a headless run, if one was asked for.
func (s *Session) writeScreenshot() error {
	if s.options.Screenshot == "" || s.fatal != nil {
		return nil
	}
	var canvas *draw.Canvas
	canvas, s.fatal = s.Picture()
	limit := s.Config.Script.TimeLimit()
	frame, finished := canvas.Rasterize(limit)
	if !finished {
		return fmt.Errorf("cannot write the screenshot: painting it without a window takes more than %v; draw less, or raise --timeout", limit)
	}
	return draw.WriteScreenshot(s.options.Screenshot, frame)
}

// offMainThread runs fn on another goroutine and waits for it. The window
// library locks the main goroutine to a thread, and from there each switch to a
// Lua coroutine costs some twenty times as much.
func offMainThread(fn func()) {
	outcome := make(chan any)
	go func() {
		defer func() { outcome <- recover() }()
		fn()
	}()
	if cause := <-outcome; cause != nil {
		panic(cause)
	}
}
