package cli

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
