package asset

import (
	"errors"
	"io"

	"github.com/jfreymuth/vorbis"
)

func decodeOgg(data []byte) (*Sound, error) {
	links, err := readOggLinks(data)
	if err != nil {
		return nil, err
	}
	if len(links) == 0 {
		return nil, errors.New("the Ogg file does not hold Vorbis audio; export it as Ogg Vorbis")
	}
	rate, channels := links[0].rate, links[0].channels
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	for _, link := range links {
		if err := checkOggHeaders(link.headers); err != nil {
			return nil, damagedSound(err)
		}
		if link.rate != rate || link.channels != channels {
			return nil, errors.New("the Ogg file joins parts of different rates or channels; export it as one")
		}
	}
	return compressedSound(rate, channels, func() nextBlock { return (&oggStream{links: links}).next })
}

// oggStream decodes links one after another.
type oggStream struct {
	links   []*oggLink // that have not been begun
	decoder *vorbis.Decoder
	pages   []oggPage // that are left of this link
	packet  int       // in the first of them
	// position is in sets of samples, as a granule is.
	position      int64
	block, buffer []float32
}

func (o *oggStream) next() ([]float32, error) {
	switch {
	case len(o.pages) > 0:
		return o.nextPacket()
	case len(o.links) == 0:
		return nil, io.EOF
	}
	link := o.links[0]
	o.links, o.pages = o.links[1:], link.pages
	o.decoder = &vorbis.Decoder{}
	// The comments, which may hold a picture, are of no use.
	if err := errors.Join(o.decoder.ReadHeader(link.headers[0]), o.decoder.ReadHeader(link.headers[2])); err != nil {
		return nil, err
	}
	o.buffer = make([]float32, o.decoder.BufferSize())
	o.position = 0
	if len(o.pages) < 2 {
		return nil, nil
	}
	return o.firstPage()
}

// firstPage may give more samples than its granule says, if the file was cut without
// being encoded again. Those at its start are then not meant to be heard.
func (o *oggStream) firstPage() ([]float32, error) {
	o.block = o.block[:0]
	page := o.pages[0]
	for range page.packets {
		samples, err := o.nextPacket()
		if err != nil {
			return nil, err
		}
		o.block = append(o.block, samples...)
	}
	channels := o.decoder.Channels()
	wanted := min(max(page.granule, 0), int64(len(o.block)/channels))
	return o.block[len(o.block)-int(wanted)*channels:], nil
}

func (o *oggStream) nextPacket() ([]float32, error) {
	page, channels := o.pages[0], o.decoder.Channels()
	samples, err := o.decoder.DecodeInto(page.packets[o.packet], o.buffer)
	sets := int64(len(samples) / channels)
	if len(o.pages) == 1 && page.granule > 0 {
		sets = min(sets, max(page.granule-o.position, 0)) // the last page is padded
	}
	early := min(max(-o.position, 0), sets) // what lies before 0 was cut off
	o.position += sets
	o.packet++
	if o.packet == len(page.packets) {
		o.pages, o.packet = o.pages[1:], 0
		o.position = page.granule
	}
	return samples[int(early)*channels : int(sets)*channels], err
}
