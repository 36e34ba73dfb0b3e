package filekind

import (
	"fmt"

	"github.com/umg/umg/internal/files/diskfile"
)

// Output is a file that a flag has a command write. Its path is "" if the flag is not given.
type Output struct {
	Flag, Path string
	Kind       Kind
}

// CheckOutputs refuses to write one kind of file over another.
func CheckOutputs(outputs ...Output) error {
	for i, o := range outputs {
		if o.Path == "" {
			continue
		}
		there := OfFile(o.Path)
		for _, earlier := range outputs[:i] {
			if diskfile.Same(earlier.Path, o.Path) {
				there = earlier.Kind
			}
		}
		if there != (Kind{}) && there != o.Kind {
			return fmt.Errorf("%s %s would write over %s; give it a file of its own", o.Flag, o.Path, there.Noun)
		}
	}
	return nil
}
