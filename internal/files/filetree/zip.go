package filetree

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filekind"
)

// maxIndexSize bounds an archive's table of contents, which package zip reads
// whole before its entries can be counted.
const maxIndexSize = 16 << 20

var errTooManyEntries = fmt.Errorf("it holds more than the limit of %d files", MaxFiles)

// OpenZip is ReadZip for a file on disk.
func OpenZip(name, only string) (*Tree, error) {
	file, size, err := diskfile.Open(diskfile.Anywhere, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadZip(file, size, only)
}

// ReadZip checks a whole archive and unpacks it into memory. If only is not
// empty, just the files of that name are unpacked and the rest read as empty,
// which is a quick way to see what an archive is.
func ReadZip(r io.ReaderAt, size int64, only string) (*Tree, error) {
	metered := &meteredReader{r, maxIndexSize}
	archive, err := zip.NewReader(metered, size)
	switch {
	case metered.allowance < 0:
		return nil, errTooManyEntries
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		if other := filekind.Read(r); other.Noun != "" && other != filekind.Zip {
			return nil, fmt.Errorf("it is not a zip archive, but %s; %s", other.Noun, other.Use)
		}
		return nil, errors.New("it is not a zip archive, or it is cut short; get a fresh copy")
	}
	metered.allowance = math.MaxInt64
	members, err := checkMembers(archive.File)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, member := range members {
		files[member.Name] = nil
		if only != "" && Fold(path.Base(member.Name)) != only {
			continue
		}
		files[member.Name], err = unpack(member)
		if err != nil {
			return nil, err
		}
	}
	return Memory(files), nil
}

// checkMembers returns the files worth keeping, under clean names. It goes by
// the table of contents alone, so a bomb is refused before any of it is unpacked.
func checkMembers(all []*zip.File) ([]*zip.File, error) {
	var kept []*zip.File
	var total uint64
	names := spellings{}
	for _, member := range all {
		name, err := memberPath(member)
		if err != nil {
			return nil, fmt.Errorf("its entry %.100q %w", member.Name, err)
		}
		if name == "" {
			continue
		}
		member.Name, err = names.add(name)
		if err != nil {
			return nil, err
		}
		kept = append(kept, member)
		total += member.UncompressedSize64
		if total > MaxTotalSize {
			return nil, fmt.Errorf("it expands past the limit of %d MB", MaxTotalSize>>20)
		}
		if len(kept) > MaxFiles || len(names)-len(kept) > MaxFiles {
			return nil, errTooManyEntries
		}
	}
	return kept, nil
}

// memberPath returns the clean path of a file, or "" for a folder or an ignored file.
func memberPath(member *zip.File) (string, error) {
	written := realName(member)
	name, err := cleanPath(written)
	parts := strings.Split(name, "/")
	switch {
	case err != nil:
		return "", errors.New("leads outside the archive's folder")
	case member.Mode().IsDir(), strings.HasSuffix(written, `\`), slices.ContainsFunc(parts, IsIgnored):
		return "", nil
	case member.Mode()&fs.ModeSymlink != 0:
		return "", errors.New("is a symbolic link; zip the file itself")
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("has a control character in its name")
	case len(parts) > MaxDepth:
		return "", fmt.Errorf("is more than %d folders deep", MaxDepth)
	case member.Flags&1 != 0:
		return "", errors.New("needs a password; zip the mod again without one")
	case member.UncompressedSize64 > MaxFileSize:
		return "", fmt.Errorf("expands past the limit of %d MB for one file", MaxFileSize>>20)
	}
	return name, nil
}

// realName prefers Info-ZIP's Unicode Path field, in which tools put a name that they wrote in a local code page.
// Its checksum is of that other name, so that it is not trusted after a rename by a tool that did not know it.
func realName(member *zip.File) string {
	const unicodePath = 0x7075
	header := binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(member.Name)))
	for extra := member.Extra; len(extra) >= 4; {
		end := min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		name, current := bytes.CutPrefix(extra[4:end], header)
		if binary.LittleEndian.Uint16(extra) == unicodePath && current && len(name) > 0 && utf8.Valid(name) {
			return string(name)
		}
		extra = extra[end:]
	}
	if utf8.ValidString(member.Name) {
		return member.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(member.Name) // every byte is valid in it
	return name
}

// spellings holds the first spelling of each folded path in an archive.
type spellings map[string]Entry

// add returns the path under which to keep a file. Folders that differ only in
// case are merged, as unpacking on Windows would merge them.
func (s spellings) add(name string) (string, error) {
	parts := strings.Split(name, "/")
	spelt := ""
	for i, part := range parts {
		spelt = path.Join(spelt, part)
		isDir := i < len(parts)-1
		key := Fold(spelt)
		first, seen := s[key]
		switch {
		case !seen:
			s[key] = Entry{Name: spelt, IsDir: isDir}
		case first.IsDir && isDir:
			spelt = first.Name
		default:
			return "", fmt.Errorf("it holds both %.100q and %.100q, which are the same path; keep one", first.Name, name)
		}
	}
	return spelt, nil
}

// unpack relies on package zip to check the stated size and the checksum.
func unpack(member *zip.File) ([]byte, error) {
	var data []byte
	contents, err := member.Open()
	if err == nil {
		defer contents.Close()
		data, err = io.ReadAll(contents)
	}
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, fmt.Errorf("its entry %.100q is compressed in a way that umg cannot read; zip it again with Deflate", member.Name)
	case err != nil:
		return nil, fmt.Errorf("its entry %.100q is damaged or was altered; get a fresh copy", member.Name)
	}
	return data, nil
}

// meteredReader fails once it has read more than its allowance of bytes.
type meteredReader struct {
	reader    io.ReaderAt
	allowance int64
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	m.allowance -= int64(len(p))
	if m.allowance < 0 {
		return 0, errTooManyEntries
	}
	return m.reader.ReadAt(p, offset)
}
