package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Random holds a generator for each mod, so that one mod's dice never change
// another's, and one for drawing, which a headless run never touches.
type Random struct {
	Seed    uint64
	ByMod   map[string]*rand.PCG
	Drawing *rand.PCG
}

// newRandom returns generators that all follow from seed.
func newRandom(seed uint64) *Random {
	return &Random{Seed: seed, ByMod: map[string]*rand.PCG{}, Drawing: rand.NewPCG(seed, 0)}
}

// For returns a mod's generator. Restore it in place: mods keep the pointer.
func (r *Random) For(mod string) *rand.PCG {
	if r.ByMod[mod] == nil {
		mixed := sha256.Sum256(binary.LittleEndian.AppendUint64([]byte(mod), r.Seed))
		r.ByMod[mod] = rand.NewPCG(binary.LittleEndian.Uint64(mixed[:]), binary.LittleEndian.Uint64(mixed[8:]))
	}
	return r.ByMod[mod]
}

// Digest changes whenever any mod draws a number. It is quick, and allocates nothing.
func (r *Random) Digest() (digest uint64) {
	for _, generator := range r.ByMod {
		copied := *generator
		digest += copied.Uint64()
	}
	return digest
}
