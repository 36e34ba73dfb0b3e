package filekind

import (
	"fmt"
	"path/filepath"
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
		there := at(o.Path)
		for _, earlier := range outputs[:i] {
			if SamePath(earlier.Path, o.Path) {
				there = earlier.Kind
			}
		}
		if there != (Kind{}) && there != o.Kind {
			return fmt.Errorf("%s %s would write over %s; give it a file of its own", o.Flag, o.Path, there.Noun)
		}
	}
	return nil
}

// SamePath says whether two paths are the same once they are absolute.
func SamePath(a, b string) bool {
	first, _ := filepath.Abs(a)
	second, _ := filepath.Abs(b)
	return first == second
}
