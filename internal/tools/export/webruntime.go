package export

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/umg/umg/internal/tools/export/lzma"
	"github.com/umg/umg/internal/tools/export/wasmopt"
)

// A packed runtime is packedMark and then records, each a length and that many bytes:
// how it was built, the pieces of the module, and an empty one. page/loader.js reads it.
const packedMark = "UMGWASM\n"

// pieceSize lets several cores compress and expand, at a cost of 3% in size.
const pieceSize = 10 << 20

func isWasm(program []byte) bool {
	return bytes.HasPrefix(program, []byte(wasmopt.Magic)) || bytes.HasPrefix(program, []byte(packedMark))
}

// webRuntime takes a module as Go wrote it, or as an export did, from a folder that may have its glue.
func webRuntime(program []byte, folder string) (r *runtimeFile, err error) {
	r = &runtimeFile{program: program}
	r.glue, err = os.ReadFile(filepath.Join(folder, glueName))
	if err != nil {
		r.glue, err = installedGlue(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("there is no %s beside it; copy that from lib/wasm in the Go that built it", glueName)
	}
	if records, packed := bytes.CutPrefix(program, []byte(packedMark)); packed {
		r.build, err = buildOfPacked(records)
		return r, err
	}
	module, err := wasmopt.Optimize(program)
	if err != nil {
		return nil, err
	}
	r.build, err = identify(module)
	if err != nil {
		return nil, err
	}
	r.program = packModule(module, r.build)
	return r, nil
}

func packModule(module []byte, build *debug.BuildInfo) []byte {
	pieces := slices.Collect(slices.Chunk(module, pieceSize))
	var all sync.WaitGroup
	for i := range pieces {
		all.Go(func() { pieces[i] = lzma.Compress(pieces[i]) })
	}
	all.Wait()
	packed := []byte(packedMark)
	for _, record := range slices.Concat([][]byte{[]byte(build.String())}, pieces, [][]byte{nil}) {
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(record))), record...)
	}
	return packed
}

func buildOfPacked(rest []byte) (*debug.BuildInfo, error) {
	var records [][]byte
	for len(rest) >= 4 && int64(len(rest)-4) >= int64(binary.LittleEndian.Uint32(rest)) {
		end := 4 + int(binary.LittleEndian.Uint32(rest))
		records, rest = append(records, rest[4:end]), rest[end:]
	}
	if len(records) < 3 || len(records[len(records)-1]) > 0 {
		return nil, errors.New("it is cut short; get a fresh copy")
	}
	return debug.ParseBuildInfo(string(records[0]))
}
