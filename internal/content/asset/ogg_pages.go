package asset

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/jfreymuth/vorbis"
)

const (
	maxOggLinks   = 32
	maxOggPackets = 2 << 20
)

// oggLink is one Vorbis stream. A file may have several, one after another.
type oggLink struct {
	serial         uint32
	rate, channels int
	headers        [][]byte
	pages          []oggPage
	partial        []byte // a packet that goes on in the next page
}

// oggPage is the audio packets that end in one page.
type oggPage struct {
	packets [][]byte
	// granule is the position, in sets of samples, that the last of them reaches.
	granule int64
}

// readOggLinks passes over other streams, such as cover art, and a last page that is cut short.
func readOggLinks(data []byte) (links []*oggLink, err error) {
	const fixedHeader, firstPage, identification = 27, 2, 30
	packets := 0
	for {
		data = data[max(bytes.Index(data, []byte("OggS")), 0):] // a tag may lie between two links
		if len(data) < fixedHeader || !bytes.HasPrefix(data, []byte("OggS")) || len(data) < fixedHeader+int(data[26]) {
			return links, nil
		}
		lengths := data[fixedHeader:][:data[26]]
		start, size := fixedHeader+len(lengths), 0
		for _, length := range lengths {
			size += int(length)
		}
		if start+size > len(data) {
			return links, nil
		}
		page, body := data[:start+size], data[start:start+size]
		data = data[len(page):]
		if oggChecksum(page) != little.Uint32(page[22:]) {
			return nil, damagedSound("a page has the wrong checksum")
		}
		serial := little.Uint32(page[14:])
		if page[5]&firstPage != 0 && len(body) >= identification && bytes.HasPrefix(body, []byte("\x01vorbis")) {
			if len(links) > 0 && len(links[len(links)-1].headers) < 3 {
				continue // a second track, which would play at the same time
			}
			links = append(links, &oggLink{serial: serial, rate: int(little.Uint32(body[12:])), channels: int(body[11])})
		}
		if len(links) > 0 && links[len(links)-1].serial == serial {
			packets += links[len(links)-1].addPage(lengths, body, int64(little.Uint64(page[6:])))
		}
		if len(links) > maxOggLinks {
			return nil, fmt.Errorf("the Ogg file is over %d files joined together; export it as one", maxOggLinks)
		}
		if packets > maxOggPackets {
			return nil, errors.New("the Ogg file is many hours long; split it")
		}
	}
}

// addPage returns how many audio packets end in a page.
func (l *oggLink) addPage(lengths, body []byte, granule int64) int {
	page := oggPage{granule: granule}
	size := 0
	for _, length := range lengths {
		size += int(length)
		if length == 255 {
			continue // the packet goes on in the next segment
		}
		packet := body[:size:size]
		if len(l.partial) > 0 {
			packet = append(l.partial, packet...)
		}
		body, size = body[size:], 0
		l.partial = nil
		if len(l.headers) < 3 {
			l.headers = append(l.headers, packet)
		} else if len(packet) > 0 && !vorbis.IsHeader(packet) {
			page.packets = append(page.packets, packet)
		}
	}
	l.partial = append(l.partial, body...)
	if len(page.packets) > 0 {
		l.pages = append(l.pages, page)
	}
	return len(page.packets)
}

// Ogg's CRC takes the highest bit first, so package crc32 cannot give it.
var oggSums = sync.OnceValue(func() *[256]uint32 {
	var sums [256]uint32
	for i := range sums {
		sums[i] = uint32(i) << 24
		for range 8 {
			sums[i] = sums[i]<<1 ^ 0x04c11db7*(sums[i]>>31)
		}
	}
	return &sums
})

// oggChecksum takes the checksum's own place in the page as zero.
func oggChecksum(page []byte) (sum uint32) {
	sums := oggSums()
	for _, part := range [][]byte{page[:22], {0, 0, 0, 0}, page[26:]} {
		for _, b := range part {
			sum = sum<<8 ^ sums[byte(sum>>24)^b]
		}
	}
	return sum
}
