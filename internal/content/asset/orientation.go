package asset

import (
	"bytes"
	"encoding/binary"
	"image"
)

// upright turns a picture as its file's EXIF data says, as a photo viewer would.
func upright(stored *image.RGBA, file []byte) *image.RGBA {
	orientation := orientationIn(exifOf(file))
	if orientation < 2 || orientation > 8 {
		return stored
	}
	// Where the stored picture's pixels go: first mirrored in its own axes, then perhaps transposed.
	mirrorX := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	mirrorY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	transposed := orientation >= 5
	size := stored.Rect.Size()
	shown := image.Rect(0, 0, size.X, size.Y)
	if transposed {
		shown = image.Rect(0, 0, size.Y, size.X)
	}
	turned := image.NewRGBA(shown)
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if mirrorX {
				to.X = size.X - 1 - x
			}
			if mirrorY {
				to.Y = size.Y - 1 - y
			}
			if transposed {
				to.X, to.Y = to.Y, to.X
			}
			turned.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return turned
}

// exifOf returns the EXIF block of a JPEG or a PNG, or nil.
func exifOf(file []byte) []byte {
	if chunks, isPNG := bytes.CutPrefix(file, []byte("\x89PNG\r\n\x1a\n")); isPNG {
		return pngExif(chunks)
	}
	const app1, startOfScan = 0xE1, 0xDA
	rest, _ := bytes.CutPrefix(file, []byte("\xff\xd8"))
	for len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan {
		if rest[1] == 0xFF { // padding
			rest = rest[1:]
			continue
		}
		end := min(max(2+int(binary.BigEndian.Uint16(rest[2:])), 4), len(rest))
		// XMP has the same marker, and may come first.
		if exif, found := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); found && rest[1] == app1 {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}

func pngExif(chunks []byte) []byte {
	const frame = 12 // a length, a type and a checksum
	for len(chunks) >= frame {
		length := int(min(binary.BigEndian.Uint32(chunks), uint32(len(chunks)-frame)))
		if string(chunks[4:8]) == "eXIf" {
			return chunks[8 : 8+length]
		}
		chunks = chunks[frame+length:]
	}
	return nil
}

// orientationIn returns 0 if the first directory has no such tag.
func orientationIn(exif []byte) uint16 {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(exif) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(order.Uint32(exif[4:]), uint32(len(exif)-2)):]
	entries := directory[2:]
	for count := order.Uint16(directory); count > 0 && len(entries) >= entrySize; count-- {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
