package window

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/umg/umg/internal/media/audio"
)

// latency is how much sound is mixed ahead, by us and again by the device.
const latency = 30 * time.Millisecond

// speaker plays a mixer. It goes to Oto directly, because Ebitengine's own audio
// package ends the game when there is no device.
type speaker struct {
	mixer atomic.Pointer[audio.Mixer]
	once  sync.Once
}

// play switches to a mixer, or with nil to silence.
func (s *speaker) play(mixer *audio.Mixer) {
	s.mixer.Store(mixer)
	if mixer != nil {
		s.once.Do(func() { go s.open() })
	}
}

// open plays for as long as the program runs, or gives up quietly.
func (s *speaker) open() {
	quietenSoundDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency, ApplicationName: "umg",
	})
	if err != nil {
		return
	}
	<-ready
	const bytesPerSecond = audio.Rate * 2 * 4
	player := device.NewPlayer(s)
	player.SetBufferSize(int(2 * latency * bytesPerSecond / time.Second))
	player.Play()
	for device.Err() == nil {
		time.Sleep(time.Second)
	}
	runtime.KeepAlive(player) // one that is collected falls silent
}

func (s *speaker) Read(into []byte) (int, error) {
	if mixer := s.mixer.Load(); mixer != nil {
		return mixer.Read(into)
	}
	clear(into)
	return len(into), nil
}
