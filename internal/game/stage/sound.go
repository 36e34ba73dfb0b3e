package stage

import (
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/state/save"
)

// PlaySound starts a sound effect, as heard from where the camera now is.
func (s *Stage) PlaySound(sound *asset.Sound, options audio.Options) {
	s.listen()
	s.Mixer.Play(sound, options)
}

// listen puts the player's ears at the camera.
func (s *Stage) listen() {
	defer s.As(s.As(s.Local()))
	camera := s.Camera()
	width, _ := s.Size()
	s.Mixer.SetListener(audio.Listener{X: camera.X, Y: camera.Y, Rot: camera.Rot, HalfWidth: width / 2 / camera.Zoom})
}

// PlayMusic changes the music to the sound of that name.
func (s *Stage) PlayMusic(name string, options audio.MusicOptions) error {
	sound, err := s.Assets.Sound(name)
	if err != nil {
		return err
	}
	s.Mixer.PlayMusic(sound, options)
	s.music = &save.Music{}
	if options.Loop {
		s.music = &save.Music{Name: name, Volume: options.Volume}
	}
	return nil
}

// StopMusic fades the music out.
func (s *Stage) StopMusic(seconds float64) {
	s.Mixer.PlayMusic(nil, audio.MusicOptions{Fade: seconds})
	if s.music != nil {
		s.music = &save.Music{}
	}
}

// restoreMusic leaves what @load began if the save says nothing, or names a file that has gone.
func (s *Stage) restoreMusic(saved *save.Music) {
	const fade = 0.5
	switch {
	case saved == nil:
	case saved.Name == "":
		s.StopMusic(0)
		s.music = saved
	case saved.Volume >= 0 && saved.Volume <= audio.Loudest:
		_ = s.PlayMusic(saved.Name, audio.MusicOptions{Volume: saved.Volume, Fade: fade, Loop: true})
	}
}
