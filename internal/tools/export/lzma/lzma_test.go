package lzma

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"github.com/umg/umg/internal/dev/needs"
)

// samples have long runs, far and recent copies, and noise.
func samples(t *testing.T) [][]byte {
	self, _ := os.Executable()
	program, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	noise := make([]byte, 20000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	return [][]byte{nil, {0}, []byte("aaaa"), make([]byte, 100000), bytes.Repeat(noise, 3), program[:400000]}
}

func TestOthersExpandIt(t *testing.T) {
	const page = `eval(fs.readFileSync("../page/expand.js") + "; process.stdout.write(expand(fs.readFileSync(0)))")`
	for _, words := range [][]string{{"xz", "--decompress", "--format=lzma"}, {"node", "-e", page}} {
		t.Run(words[0], func(t *testing.T) {
			for i, sample := range samples(t) {
				expander := exec.Command(needs.Program(t, words[0]), words[1:]...)
				expander.Stdin = bytes.NewReader(Compress(sample))
				if got, err := expander.Output(); err != nil || !bytes.Equal(got, sample) {
					t.Errorf("sample %d came back as %d bytes of %d: %v", i, len(got), len(sample), err)
				}
			}
		})
	}
}

func TestRepeatsCostLittle(t *testing.T) {
	thrice := samples(t)[4]
	if size := len(Compress(thrice)); size > len(thrice)*35/100 {
		t.Errorf("three copies of noise took %d bytes of %d", size, len(thrice))
	}
}
