package aseprite

import (
	"encoding/binary"
	"image"
)

// cursor reads little-endian fields. Past the end it gives zeros and notes that it is short.
type cursor struct {
	rest  []byte
	short bool
}

// take returns nil if there are not so many bytes.
func (c *cursor) take(count int) []byte {
	if count < 0 || count > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	return taken
}

func (c *cursor) number(size int) uint32 {
	var bytes [4]byte
	copy(bytes[:], c.take(size))
	return binary.LittleEndian.Uint32(bytes[:])
}

func (c *cursor) u8() int  { return int(c.number(1)) }
func (c *cursor) u16() int { return int(c.number(2)) }
func (c *cursor) i16() int { return int(int16(c.number(2))) }
func (c *cursor) u32() int { return int(c.number(4)) }
func (c *cursor) i32() int { return int(int32(c.number(4))) }

func (c *cursor) text() string       { return string(c.take(c.u16())) }
func (c *cursor) size() image.Point  { return image.Pt(c.u16(), c.u16()) }
func (c *cursor) point() image.Point { return image.Pt(c.i32(), c.i32()) }

// block returns what follows a size that counts its own four bytes.
func (c *cursor) block() *cursor {
	body := c.take(c.u32() - 4)
	return &cursor{rest: body, short: c.short}
}
