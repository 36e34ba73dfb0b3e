package window

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/umg/umg/internal/media/audio"
)

// buffers returns how much sound the device holds, where 0 leaves that to Oto, and how
// much is mixed ahead for it, which must cover all that it takes in one go.
func buffers() (device, ahead time.Duration) {
	switch runtime.GOOS {
	case "darwin":
		// Oto queues four buffers of 32 ms, and has found that some Macs need that much.
		return 0, 64 * time.Millisecond
	case "windows":
		// Oto gives WASAPI 50 ms. WinMM would take six buffers of any size that we named.
		return 0, 60 * time.Millisecond
	case "js":
		// The page refills it between frames, from half empty. Browsers with no AudioWorklet need a power of two.
		const size = 4096*time.Second/audio.Rate + 1
		return size, size
	}
	return 30 * time.Millisecond, 60 * time.Millisecond
}

// speaker plays a mixer. It goes to Oto directly, because Ebitengine's own audio
// package ends the game when there is no device.
type speaker struct {
	mixer atomic.Pointer[audio.Mixer]
	once  sync.Once
}

// play switches to a mixer, or with nil to silence.
func (s *speaker) play(mixer *audio.Mixer) {
	s.follow(mixer)
	if mixer != nil {
		s.once.Do(func() { go s.open() })
	}
}

// follow is play for a speaker that something other than the device reads.
func (s *speaker) follow(mixer *audio.Mixer) {
	old := s.mixer.Load()
	if old != nil && mixer != nil && old != mixer {
		mixer.TakeOver(old)
	}
	s.mixer.Store(mixer)
}

// openDevice is shared by all speakers, as Oto allows a process one context.
var openDevice = sync.OnceValues(func() (*oto.Context, error) {
	quietenSoundDriver()
	held, _ := buffers()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: held, ApplicationName: "umg",
	})
	if err == nil {
		<-ready
	}
	return device, err
})

// open plays for as long as the program runs, or gives up quietly.
func (s *speaker) open() {
	device, err := openDevice()
	if err != nil {
		return
	}
	_, ahead := buffers()
	const bytesPerSecond = audio.Rate * 2 * 4
	player := device.NewPlayer(s)
	player.SetBufferSize(int(ahead * bytesPerSecond / time.Second))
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
