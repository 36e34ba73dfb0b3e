package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
)

const (
	headerSize = 128
	fileMagic  = 0xA5E0
	frameMagic = 0xF1FA
)

// The flags of the header.
const (
	layersHaveOpacity = 1 << iota
	groupsAreComposed
)

// The bytes in a pixel.
const (
	indexed   = 1
	greyscale = 2
	rgba      = 4
)

// file is a binary file as it is parsed. Its cels are still compressed.
type file struct {
	canvas       image.Point
	pixelSize    int
	flags        int
	transparent  int // the index that is clear
	milliseconds int // for a frame that gives none

	layers   []*layer
	frames   []*frame
	tags     []Tag
	slices   [][]sliceKey
	tilesets map[int]*tileset

	hasNewPalette bool
	tilesetPixels int
}

type frame struct {
	milliseconds int
	palette      [256]color.NRGBA
	cels         map[int]cel // by layer
}

// Read decodes an .aseprite or .ase file.
func Read(data []byte) (*Sheet, error) {
	f := &file{tilesets: map[int]*tileset{}}
	in := &cursor{rest: data}
	frames, err := f.readHeader(in)
	if err != nil {
		return nil, err
	}
	for range frames {
		if err := f.readFrame(in.block()); err != nil {
			return nil, err
		}
	}
	sheet := &Sheet{Tags: f.tags}
	for i := range sheet.Tags {
		// Aseprite keeps a tag whose frames have gone within those that are left.
		tag := &sheet.Tags[i]
		tag.To = min(tag.To, frames-1)
		tag.From = min(tag.From, tag.To)
	}
	sheet.Frames, err = f.flatten()
	if err != nil {
		return nil, err
	}
	sheet.applyPivots(f.slices)
	return sheet, nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged (%s); save it again from Aseprite", fmt.Sprintf(format, args...))
}

func (f *file) readHeader(in *cursor) (frames int, err error) {
	header := cursor{rest: in.take(headerSize)}
	header.take(4) // the file's size
	if header.u16() != fileMagic {
		return 0, errors.New("this is not an Aseprite file; in Aseprite, use File > Save As")
	}
	frames = header.u16()
	f.canvas = header.size()
	bits := header.u16()
	f.pixelSize = bits / 8
	f.flags = header.u32()
	f.milliseconds = cmp.Or(header.u16(), defaultMilliseconds)
	header.take(8)
	f.transparent = header.u8()
	switch {
	case bits != 8*indexed && bits != 8*greyscale && bits != 8*rgba:
		return 0, damaged("it has %d bits a pixel", bits)
	case frames == 0:
		return 0, damaged("it has no frames")
	case frames > MaxFrames:
		return 0, tooMany("frames", MaxFrames)
	case min(f.canvas.X, f.canvas.Y) < 1 || max(f.canvas.X, f.canvas.Y) > maxSide:
		return 0, fmt.Errorf("its canvas is %d×%d pixels; make each side from 1 to %d", f.canvas.X, f.canvas.Y, maxSide)
	}
	return frames, nil
}

func (f *file) readFrame(in *cursor) error {
	current := &frame{cels: map[int]cel{}}
	if len(f.frames) > 0 {
		current.palette = f.frames[len(f.frames)-1].palette
	}
	f.frames = append(f.frames, current)
	magic, oldCount := in.u16(), in.u16()
	current.milliseconds = cmp.Or(in.u16(), f.milliseconds)
	in.take(2)
	chunks := cmp.Or(in.u32(), oldCount)
	if in.short {
		return damaged("it is cut short in frame %d", len(f.frames))
	}
	if magic != frameMagic {
		return damaged("frame %d is not where it should be", len(f.frames))
	}
	for range chunks {
		chunk := in.block()
		err := f.readChunk(chunk, current)
		if chunk.short {
			return damaged("a part of frame %d is cut short", len(f.frames))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
