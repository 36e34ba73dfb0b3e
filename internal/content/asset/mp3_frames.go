package asset

import (
	"encoding/binary"
	"slices"
)

// mp3Header is the first four bytes of a frame.
type mp3Header uint32

// The versions of MPEG, of which 2 halves the rate and 2.5 halves it again.
const mpeg25, mpeg2, mpeg1 = 0, 2, 3

func (h mp3Header) version() int { return int(h >> 19 & 3) }

func (h mp3Header) padding() int { return int(h >> 9 & 1) }

// rate is 0 unless this is the header of a layer III frame.
func (h mp3Header) rate() int {
	const sync, layer3 = 0x7ff, 1
	if h>>21 != sync || h>>17&3 != layer3 {
		return 0
	}
	return [4]int{44100, 48000, 32000}[h>>10&3] * [4]int{mpeg25: 1, mpeg2: 2, mpeg1: 4}[h.version()] / 4
}

// sets is how many samples a frame has for each channel.
func (h mp3Header) sets() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size is 0 if this is no header.
func (h mp3Header) size() int {
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h>>12&15]
	if h.version() == mpeg1 {
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h>>12&15]
	}
	if h.rate() == 0 || kilobits == 0 {
		return 0
	}
	return h.sets()/8*1000*kilobits/h.rate() + h.padding()
}

// sideInfo returns where a frame's table of contents starts and ends.
func (h mp3Header) sideInfo() (start, end int) {
	start = 4
	if h>>16&1 == 0 {
		start += 2 // a checksum
	}
	switch mono := h>>6&3 == 3; {
	case h.version() == mpeg1 && !mono:
		return start, start + 32
	case h.version() == mpeg1 || !mono:
		return start, start + 17
	}
	return start, start + 9
}

func mp3HeaderOf(data []byte) mp3Header {
	if len(data) < 4 {
		return 0
	}
	return mp3Header(binary.BigEndian.Uint32(data))
}

// findMP3 returns the data from where two frames follow each other, if that is near the start.
func findMP3(data []byte) []byte {
	for at := range min(len(data), 8<<10) {
		h := mp3HeaderOf(data[at:])
		if end := at + h.size(); h.size() > 0 && end < len(data) && mp3HeaderOf(data[end:]).rate() == h.rate() {
			return data[at:]
		}
	}
	return nil
}

// mp3Frames leaves out tags, in whose pictures the library would find frames.
func mp3Frames(data []byte) (frames [][]byte) {
	for len(data) > 0 {
		size := mp3HeaderOf(data).size()
		if size == 0 {
			data = findMP3(withoutID3(data))
		} else if size <= len(data) {
			frames = append(frames, data[:size])
			data = data[size:]
		} else {
			break
		}
	}
	return frames
}

// joinMP3 returns frames as a file for the library. That takes some padded frames of
// 22.05 kHz to be a byte short, so those are repacked into larger ones with no padding.
func joinMP3(frames [][]byte) []byte {
	if len(frames) == 0 || mp3HeaderOf(frames[0]).rate() != 22050 {
		return slices.Concat(frames...)
	}
	const size, bitrateAndPadding, highestBitrate = 522, 0xf2, 0xe0
	// A frame's samples may start this far back in those before it, as its first byte after the header says.
	const maxBack = 255
	var heads [][]byte
	var packed []byte
	next := 0 // in packed
	for i, samples := range mp3Contents(frames) {
		start, end := mp3HeaderOf(frames[i]).sideInfo()
		head := slices.Clone(frames[i][:end])
		if samples == nil {
			clear(head[start:]) // which makes it silence
		}
		at := min(max(next, len(packed)-maxBack), len(packed))
		head[2] = head[2]&^bitrateAndPadding | highestBitrate
		head[start] = byte(len(packed) - at)
		heads = append(heads, head)
		packed = append(packed, make([]byte, size-end)...)
		next = at + copy(packed[at:], samples)
	}
	joined := make([]byte, 0, size*len(heads))
	for _, head := range heads {
		joined = append(append(joined, head...), packed[:size-len(head)]...)
		packed = packed[size-len(head):]
	}
	return joined
}

// mp3Contents returns the coded samples of each MPEG-2 frame, or nil if they start before the file does.
func mp3Contents(frames [][]byte) [][]byte {
	var all []byte
	var starts []int
	for _, frame := range frames {
		start, end := mp3HeaderOf(frame).sideInfo()
		starts = append(starts, len(all)-int(frame[start]))
		all = append(all, frame[end:]...)
	}
	contents, end := make([][]byte, len(frames)), len(all)
	for i, start := range slices.Backward(starts) {
		if start >= 0 && start <= end {
			contents[i], end = all[start:end], start
		}
	}
	return contents
}
