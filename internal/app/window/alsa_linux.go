package window

import "github.com/ebitengine/purego"

// quietenSoundDriver stops ALSA from printing a page of complaints when there is
// no sound card. Its error handler becomes a function of its own that does nothing.
func quietenSoundDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_NOW)
	if err != nil {
		return
	}
	setHandler, _ := purego.Dlsym(alsa, "snd_lib_error_set_handler")
	harmless, _ := purego.Dlsym(alsa, "snd_asoundlib_version")
	if setHandler != 0 && harmless != 0 {
		purego.SyscallN(setHandler, harmless)
	}
}
