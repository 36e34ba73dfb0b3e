package save

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/files/atomicfile"
)

// SetAside copies the save at path, or else its backup, to a new name beside it, for
// when another run is about to write over both. It returns "" if there is no good save.
func SetAside(path string) (copied string, err error) {
	source := path
	if !isIntact(source) {
		source = Backup(path)
		if !isIntact(source) {
			return "", nil
		}
	}
	old, err := os.Open(source)
	if err != nil {
		return "", NotSaved(path, err)
	}
	defer old.Close()
	copied = FreeName(path, "earlier")
	err = atomicfile.Write(copied, func(w io.Writer) error {
		_, err := io.Copy(w, old)
		return err
	})
	if err != nil {
		return "", NotSaved(path, err)
	}
	return copied, nil
}

// FreeName returns a path beside another that nothing has, as NAME-label-1.
func FreeName(path, label string) string {
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%s-%d%s", strings.TrimSuffix(path, extension), label, n, extension)
		if !exists(name) {
			return name
		}
	}
}
