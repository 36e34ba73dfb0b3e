package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// pack lays out fields as a file does. An int is a u16, a string has its length first, and a pad is zeros.
func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		switch field := field.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(field))
		case string:
			data = append(append(data, pack(len(field))...), field...)
		case pad:
			data = append(data, make([]byte, field)...)
		default:
			data, _ = binary.Append(data, binary.LittleEndian, field)
		}
	}
	return data
}

type pad int

func sized(fields ...any) []byte {
	body := pack(fields...)
	return pack(int32(4+len(body)), body)
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	w.Close()
	return out.Bytes()
}

type header struct{ width, height, bits, flags, transparent int }

// row is the header of an RGBA sprite that is one pixel high.
func row(width int) header {
	return header{width: width, height: 1, bits: 32, flags: layersHaveOpacity}
}

func (h header) file(frames ...[]byte) []byte {
	return sized(fileMagic, len(frames), h.width, h.height, h.bits, int32(h.flags), 80, pad(8), byte(h.transparent), pad(99), slices.Concat(frames...))
}

func frameOf(milliseconds int, chunks ...[]byte) []byte {
	return sized(frameMagic, len(chunks), milliseconds, pad(2), int32(len(chunks)), slices.Concat(chunks...))
}

type layerSpec struct{ flags, kind, level, mode, opacity int }

func (l layerSpec) chunk() []byte {
	return sized(layerChunk, l.flags, l.kind, l.level, pad(4), l.mode, byte(l.opacity), pad(3), "Layer", int32(0))
}

var plainLayer = layerSpec{flags: visibleFlag, opacity: 255}.chunk()

type celSpec struct{ layer, x, y, z, fade int }

func (c celSpec) chunk(kind int, fields ...any) []byte {
	return sized(celChunk, c.layer, c.x, c.y, byte(255-c.fade), kind, c.z, pad(5), pack(fields...))
}

// of makes a cel that is one row of RGBA pixels.
func (c celSpec) of(pixels ...[4]byte) []byte {
	return c.chunk(compressedCel, len(pixels), 1, deflated(pack(pixels)))
}

func tagOf(name string, from, to, direction, repeat int) []byte {
	return pack(from, to, byte(direction), repeat, pad(10), name)
}
