// Package chunk is the container of saves and replays: a mark that says which,
// a format version, and then chunks of CBOR, each with its length and checksum.
package chunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"slices"

	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/state/snapshot"
)

// Format is a kind of file.
type Format struct {
	// Kind has a mark of 8 bytes.
	filekind.Kind
	Version uint32
}

// The ways in which a file can be damaged.
var (
	ErrCutShort = errors.New("it is damaged: it has been cut short")
	ErrAltered  = errors.New("it is damaged: its checksum is wrong")
)

// VersionError is a good file that this release is too old for.
type VersionError struct{ Found, Known uint32 }

func (e *VersionError) Error() string {
	return fmt.Sprintf("it has format version %d, and this umg reads up to %d; update umg", e.Found, e.Known)
}

const sumSize, lengthSize, headerSize = 4, 8, 12

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func withSum(data []byte) []byte { return order.AppendUint32(data, crc32.Checksum(data, castagnoli)) }

// Begin writes what comes before the first chunk.
func (f Format) Begin(w io.Writer) error {
	_, err := w.Write(withSum(order.AppendUint32([]byte(f.Mark), f.Version)))
	return err
}

// Open reads what Begin wrote.
func (f Format) Open(r io.Reader) error {
	header := make([]byte, headerSize+sumSize)
	n, err := io.ReadFull(r, header)
	switch marked := min(n, len(f.Mark)); {
	case err != nil && !isShort(err):
		return err
	case n == 0:
		return errors.New("it is damaged: it is empty")
	case string(header[:marked]) != f.Mark[:marked]:
		if other := filekind.Sniff(header[:n]); other.Noun != "" {
			return fmt.Errorf("it is not %s, but %s; %s", f.Noun, other.Noun, other.Use)
		}
		return fmt.Errorf("it is not %s, or its start is damaged", f.Noun)
	case err != nil:
		return ErrCutShort
	case !bytes.Equal(header, withSum(bytes.Clone(header[:headerSize]))):
		return ErrAltered
	}
	if version := order.Uint32(header[len(f.Mark):]); version > f.Version {
		return &VersionError{version, f.Version}
	}
	return nil
}

func isShort(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// Write adds a chunk of plain data. It yields between pieces; see [snapshot.Yield].
func Write(w io.Writer, data any) error {
	var body [][]byte
	var length uint64
	var sum uint32
	snapshot.Stream(data, func(piece []byte) {
		body = append(body, bytes.Clone(piece))
		length += uint64(len(piece))
		sum = crc32.Update(sum, castagnoli, piece)
		runtime.Gosched()
	})
	// The length has a sum of its own, to tell a damaged one from a file cut short.
	head := withSum(order.AppendUint64(nil, length))
	for _, piece := range slices.Concat([][]byte{head}, body, [][]byte{order.AppendUint32(nil, sum)}) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
		runtime.Gosched()
	}
	return nil
}

// Read decodes the next chunk into data, or only checks it if that is nil. At a
// clean end it returns io.EOF.
func Read(r io.Reader, data any) error {
	length, err := readLength(r)
	if err != nil {
		return err
	}
	if data == nil {
		return verify(r, length)
	}
	// The buffer grows with what is really there, whatever the length claims.
	var buffer bytes.Buffer
	if _, err := io.CopyN(&buffer, r, length+sumSize); isShort(err) {
		return ErrCutShort
	} else if err != nil {
		return err
	}
	body, sum := buffer.Bytes()[:length], buffer.Bytes()[length:]
	if crc32.Checksum(body, castagnoli) != order.Uint32(sum) {
		return ErrAltered
	}
	if snapshot.Unmarshal(body, data) != nil {
		return fmt.Errorf("it is damaged: %w", snapshot.ErrDamaged)
	}
	return nil
}

func readLength(r io.Reader) (int64, error) {
	head := make([]byte, lengthSize+sumSize)
	if _, err := io.ReadFull(r, head); errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, ErrCutShort
	} else if err != nil {
		return 0, err
	}
	length := int64(order.Uint64(head))
	if length < 0 || length > 1<<60 || !bytes.Equal(head, withSum(bytes.Clone(head[:lengthSize]))) {
		return 0, ErrAltered
	}
	return length, nil
}

// Skip passes a chunk that must be there, and checks only that the file is long enough for it.
func Skip(r *io.SectionReader) error {
	length, err := readLength(r)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if end, _ := r.Seek(length+sumSize, io.SeekCurrent); end > r.Size() {
		return ErrCutShort
	}
	return nil
}

// verify checks a body against its sum, a piece at a time.
func verify(r io.Reader, length int64) error {
	const pieceSize = 64 << 10
	buffer := make([]byte, max(min(length, pieceSize), sumSize))
	var sum uint32
	var err error
	for ; length > 0 && err == nil; length -= pieceSize {
		piece := buffer[:min(length, pieceSize)]
		_, err = io.ReadFull(r, piece)
		sum = crc32.Update(sum, castagnoli, piece)
		runtime.Gosched()
	}
	if err == nil {
		_, err = io.ReadFull(r, buffer[:sumSize])
	}
	switch {
	case isShort(err):
		return ErrCutShort
	case err == nil && sum != order.Uint32(buffer):
		return ErrAltered
	}
	return err
}

// Expect is Read for a chunk that must be there.
func Expect(r io.Reader, data any) error {
	if err := Read(r, data); !errors.Is(err, io.EOF) {
		return err
	}
	return ErrCutShort
}
