package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
)

// zipComment tells an export from a zip that must not be written over.
const zipComment = "Made by umg export"

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func isFolder(target Target, path string) bool { return target == Web && !hasExtension(path, ".zip") }

// CheckOutput refuses a path that does not suit the target, or that holds anything but an earlier export.
func CheckOutput(target Target, path string) error {
	switch {
	case target.OS == "windows" && !hasExtension(path, ".exe"):
		return mod.UsageErrorf("-o %s: Windows runs a program only if its name ends in .exe", path)
	case target.OS == "darwin" && !hasExtension(path, ".zip"):
		return mod.UsageErrorf("-o %s: a macOS app is written as a zip, so end the name in .zip", path)
	case target.OS == "linux" && (hasExtension(path, ".zip") || hasExtension(path, ".exe")):
		return mod.UsageErrorf("-o %s: this would be a Linux program; give a --target, or a name with no %s", path, filepath.Ext(path))
	case isFolder(target, path):
		return checkFolder(path)
	}
	file, size, err := diskfile.Open(diskfile.Anywhere, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return mod.UsageErrorf("-o %s: %v; name the file to write", path, err)
	}
	defer file.Close()
	if size > 0 && !isExport(file, size) {
		return inTheWay(path)
	}
	return nil
}

func inTheWay(path string) error {
	return fmt.Errorf("%s exists and is not an export, so it is left alone; choose another place with -o", path)
}

// checkFolder allows other files beside the page's, such as a host's own settings.
func checkFolder(folder string) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return mod.UsageErrorf("-o %s: that is a file; name a folder, or a file that ends in .zip", folder)
	}
	if page, _ := os.ReadFile(filepath.Join(folder, pageName)); isOurPage(page) {
		return nil
	}
	for _, name := range webNames() {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return inTheWay(filepath.Join(folder, name))
		}
	}
	return nil
}

// isExport recognises an executable or a zip.
func isExport(file io.ReaderAt, size int64) bool {
	if _, _, ok := exported.Split(file, size); ok {
		return true
	}
	archive, err := zip.NewReader(file, size)
	return err == nil && archive.Comment == zipComment
}

// Write puts the export at a path that has passed [CheckOutput].
func (e *Export) Write(path string) error {
	if !isFolder(e.target, path) && e.files[0].name != "" {
		data, err := zipOf(e.files, zipComment)
		if err != nil {
			return err
		}
		return writeFile(path, file{data: data})
	}
	for _, f := range e.files {
		if err := writeFile(filepath.Join(path, f.name), f); err != nil {
			return err
		}
	}
	return nil
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func writeFile(path string, f file) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, func(w io.Writer) error {
			_, err := w.Write(f.data)
			return err
		})
	}
	if err == nil && f.executable {
		err = os.Chmod(path, f.mode())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, diskfile.Cause(err))
	}
	return nil
}

// zipOf compresses files. It gives them no date, so that the same game gives the same bytes.
func zipOf(files []file, comment string) ([]byte, error) {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, f := range files {
		const firstOf1980 = 1<<5 | 1
		//nolint:staticcheck // the newer field adds to the header, whose length is how a program finds its pack
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, ModifiedDate: firstOf1980}
		header.SetMode(f.mode())
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.SetComment(comment), archive.Close())
	return zipped.Bytes(), err
}
