package filetree

import (
	"archive/zip"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ZipWriter writes an archive whose bytes depend only on the names and contents
// given to it, and that ReadZip accepts. Files are stored, not compressed,
// because a compressor's output may change from one release to the next.
type ZipWriter struct {
	archive      *zip.Writer
	count, total int
}

// NewZipWriter starts an archive, which Close finishes.
func NewZipWriter(w io.Writer) *ZipWriter { return &ZipWriter{archive: zip.NewWriter(w)} }

// Add writes one file.
func (z *ZipWriter) Add(name string, data []byte) error {
	z.count++
	z.total += len(data)
	switch {
	case z.count > MaxFiles || z.total > MaxTotalSize:
		return fmt.Errorf("an archive may hold at most %d files and %d MB", MaxFiles, MaxTotalSize>>20)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || strings.Count(name, "/") >= MaxDepth:
		return fmt.Errorf("%q cannot be a path in an archive; rename or move the file", name)
	}
	const version2, utf8Names, firstOf1980 = 20, 0x800, 1<<5 | 1
	file, err := z.archive.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Store, CRC32: crc32.ChecksumIEEE(data),
		CompressedSize64: uint64(len(data)), UncompressedSize64: uint64(len(data)),
		CreatorVersion: version2, ReaderVersion: version2, Flags: utf8Names,
		ModifiedDate: firstOf1980, //nolint:staticcheck // CreateRaw ignores the newer field
	})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

// AddTree writes every file of a tree under dir.
func (z *ZipWriter) AddTree(dir string, files *Tree) error {
	return files.Each(func(name string, data []byte) error { return z.Add(path.Join(dir, name), data) })
}

// Close writes the table of contents.
func (z *ZipWriter) Close() error { return z.archive.Close() }
