package crash

import (
	"log/slog"
	"runtime"
	"slices"
	"sync"
)

// InCallback says whether the engine has called the code that is now calling it.
func InCallback() bool {
	frames := stack()
	user := slices.IndexFunc(frames, isUser)
	return user < 0 || slices.ContainsFunc(frames[user:], isEngine)
}

func isUser(f runtime.Frame) bool { return !isStandard(f) && !isEngine(f) }

// refused holds the messages that Refuse has logged, so that a loop cannot flood the log.
var refused sync.Map

// Refuse is for a mistake, such as a nil receiver, that leads to no game and so to no game's log.
// In a callback it panics, which the game that made the call contains. Elsewhere a panic
// would end the process, so it tells the process's own log and returns.
func Refuse(err error) {
	if InCallback() {
		panic(err)
	}
	message := "umg: " + Here(err).Error()
	if _, again := refused.LoadOrStore(message, true); !again {
		slog.Error(message)
	}
}
