package wire

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

// maxOrigin is the bytes of an origin once it is inflated.
const maxOrigin = 1 << 30

// EncodeOrigin writes how a game begins, as a replay does, but without the host's paths.
func EncodeOrigin(header replay.Header) ([]byte, error) {
	header.Mods = nil
	if header.Start != nil {
		header.Start = new(*header.Start)
		header.Start.Header.Mods = bare(header.Start.Header.Mods)
	}
	var origin bytes.Buffer
	deflater := native.Must(flate.NewWriter(&origin, flate.BestSpeed))
	if err := errors.Join(chunk.Write(deflater, &header), deflater.Close()); err != nil {
		return nil, err
	}
	if origin.Len() > MaxFile {
		return nil, fmt.Errorf("its save is over the limit of %d MB for sending", MaxFile>>20)
	}
	return origin.Bytes(), nil
}

// bare leaves the pack as the only source of mods and settings.
func bare(mods []save.Mod) []save.Mod {
	mods = slices.Clone(mods)
	for i := range mods {
		mods[i].Path, mods[i].Hash = "", ""
		if !mods[i].Absent {
			mods[i].Settings = nil
		}
	}
	return mods
}

// DecodeOrigin reads a stranger's origin. Its save is checked when it is loaded, as a file's is.
func DecodeOrigin(origin []byte) (*replay.Header, error) {
	header := &replay.Header{}
	if err := chunk.Expect(io.LimitReader(flate.NewReader(bytes.NewReader(origin)), maxOrigin), header); err != nil {
		return nil, fmt.Errorf("the host's game cannot be read: %w", err)
	}
	if header.Revision != replay.Revision {
		return nil, fmt.Errorf("the host has umg %s, which computes some results differently; use the same release on both", Clean(header.Build, MaxName))
	}
	if header.Start != nil {
		header.Start.Header.Mods = bare(header.Start.Header.Mods)
	}
	return header, nil
}
