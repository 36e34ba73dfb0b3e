package asset

import "fmt"

// CanMake says why an image that a mod makes cannot have this name, if it cannot.
func (l *Library) CanMake(name string) error {
	switch files := l.images.byName[fold(name)]; {
	case name == "" || len(name) > 200:
		return fmt.Errorf("the name %.40q is empty, or too long; give one of 1 to 200 bytes", name)
	case len(files) > 0:
		return fmt.Errorf("%q is the name of %s/%s, which cannot be drawn on; choose another name", name, files[0].mod, files[0].path)
	}
	return nil
}

// SetMade gives a name to an image that is in no file, or with nil takes it away.
func (l *Library) SetMade(name string, img *Image) {
	if img == nil {
		delete(l.made, fold(name))
	} else {
		l.made[fold(name)] = img
	}
}
