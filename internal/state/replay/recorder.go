package replay

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/save"
)

const (
	// checkSteps is how often a small world is hashed. A large one waits that long
	// again for each checkEntities that it has.
	checkSteps    = 30
	checkEntities = 10_000
)

// Recorder writes a replay as the game goes, so that one that is killed leaves
// all but its last moment. After an error it writes no more.
type Recorder struct {
	out     *bufio.Writer
	current segment
	levels  input.Levels
	err     error
}

// Head returns the start of a file: the header, and the check of the world before any step.
func Head(header *Header, first *Check) []byte {
	var head bytes.Buffer
	_ = errors.Join(format.Begin(&head), chunk.Write(&head, header), chunk.Write(&head, &segment{Check: first})) // a buffer cannot fail
	return head.Bytes()
}

// Tail returns what completes a copy of a replay that is still being recorded.
func Tail() []byte {
	var tail bytes.Buffer
	_ = chunk.Write(&tail, &segment{Last: true}) // a buffer cannot fail
	return tail.Bytes()
}

// NewRecorder goes on after a [Head].
func NewRecorder(w io.Writer) *Recorder { return &Recorder{out: bufio.NewWriter(w)} }

// Step adds the input of one.
func (r *Recorder) Step(frame input.Frame) {
	if len(frame.Events) > 0 || frame.Levels != r.levels {
		frame.Events = slices.Clone(frame.Events)
		r.current.Changes = append(r.current.Changes, change{r.current.Steps, frame})
		r.levels = frame.Levels
	}
	r.current.Steps++
}

// Due says whether it is time for a check.
func (r *Recorder) Due(entities int) bool {
	return r.current.Steps >= min(checkSteps*(1+entities/checkEntities), maxSteps)
}

// Check writes the steps so far, with what they led to.
func (r *Recorder) Check(check *Check) error {
	r.current.Check = check
	if r.err == nil {
		r.err = chunk.Write(r.out, &r.current)
	}
	r.current = segment{}
	if r.err == nil {
		r.err = r.out.Flush()
	}
	return r.err
}

// Load notes that a save is about to replace the world that check describes.
func (r *Recorder) Load(check *Check, game *save.Game) error {
	r.current.Load = game
	return r.Check(check)
}

// Restart notes that a new game is about to replace the world that check describes.
func (r *Recorder) Restart(check *Check, seed uint64) error {
	r.current.Restart = &seed
	return r.Check(check)
}

// End completes the replay. The check is nil if the game stopped in mid-tick.
func (r *Recorder) End(check *Check) error {
	r.current.Last = true
	return r.Check(check)
}
