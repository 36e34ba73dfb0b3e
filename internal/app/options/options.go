// Package options is how the player likes umg, in any game: volumes, the window
// and bindings. None of it can change a world, except by way of input frames.
//
// Start at options.go, which has the file. bindings.go has the controls.
package options

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
	"github.com/umg/umg/internal/files/jsonfile"
	"github.com/umg/umg/internal/media/input"
)

// FileName is that of the file in the player's folder.
const FileName = "options.json"

// The limits of the window's size and of the interface scale.
const (
	LeastWidth, LeastHeight, maxSide = 320, 240, 7680
	minScale, maxScale               = 0.75, 2
)

// Options are changed in place by the menu and the window, and kept by [Options.Store].
type Options struct {
	Music         float64 `json:"music"`
	Effects       float64 `json:"effects"`
	Fullscreen    bool    `json:"fullscreen"`
	Width         int     `json:"width"`
	Height        int     `json:"height"`
	Scale         float64 `json:"scale"`
	Calm          bool    `json:"calm"`
	Rumble        bool    `json:"rumble"`
	PauseWhenAway bool    `json:"pauseWhenAway"`
	// Address and Name are those that the player last joined a game with.
	Name    string `json:"name,omitempty"`
	Address string `json:"address,omitempty"`
	// Bindings are by game, and then by player of this machine.
	Bindings map[string][]Bindings `json:"bindings,omitempty"`

	folder  string
	stored  []byte
	damaged bool
}

// Default returns the options of a new player. They are kept nowhere.
func Default() *Options {
	return &Options{Music: 1, Effects: 1, Width: input.DefaultWidth, Height: input.DefaultHeight, Scale: 1, Rumble: true, PauseWhenAway: true}
}

// Load reads the options in the player's folder. If that fails, it returns the defaults too.
func Load() (*Options, error) {
	folder, err := mod.Home()
	if err != nil {
		return Default(), err
	}
	o, path := Default(), filepath.Join(folder, FileName)
	err = o.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err != nil {
		o = Default()
		o.damaged = true
		err = fmt.Errorf("%w; the default options are in use, and changing one will keep this file as %s.bak", err, FileName)
	}
	o.bringIntoRange()
	o.folder = folder
	o.stored = o.encode()
	return o, err
}

func (o *Options) read(path string) error {
	data, err := filetree.ReadDiskFile(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, diskfile.Cause(err))
	}
	file, err := jsonfile.Parse(path, data)
	if err != nil {
		return err
	}
	if file.Kind != jsonfile.Object {
		return &jsonfile.Error{File: path, Line: file.Line, Message: "the options must be an object"}
	}
	for _, member := range file.Members { // one at a time, to know the line of a mistake
		text, err := json.Marshal(map[string]any{member.Key: plain(member.Value)})
		if err != nil || json.Unmarshal(text, o) != nil {
			return &jsonfile.Error{File: path, Line: member.Line, Message: fmt.Sprintf("%q cannot be %s", member.Key, member.Value)}
		}
	}
	return nil
}

// plain turns a value into what package json writes.
func plain(v *jsonfile.Value) any {
	switch v.Kind {
	case jsonfile.List:
		list := []any{}
		for _, item := range v.Items {
			list = append(list, plain(item))
		}
		return list
	case jsonfile.Object:
		object := map[string]any{}
		for _, member := range v.Members {
			object[member.Key] = plain(member.Value)
		}
		return object
	}
	return v.Scalar()
}

func within[T int | float64](x, least, most T) T { return max(least, min(x, most)) }

func (o *Options) bringIntoRange() {
	o.Music = within(o.Music, 0, 1)
	o.Effects = within(o.Effects, 0, 1)
	o.Scale = within(o.Scale, minScale, maxScale)
	o.Width = within(o.Width, LeastWidth, maxSide)
	o.Height = within(o.Height, LeastHeight, maxSide)
}

func (o *Options) encode() []byte {
	data, _ := json.MarshalIndent(o, "", "  ") // plain data, in range
	return append(data, '\n')
}

// Folder is the player's, or "".
func (o *Options) Folder() string { return o.folder }

// Store writes the file, if anything has changed.
func (o *Options) Store() error {
	data := o.encode()
	if o.folder == "" || bytes.Equal(data, o.stored) {
		return nil
	}
	path := filepath.Join(o.folder, FileName)
	err := os.MkdirAll(o.folder, 0o777)
	if err == nil && o.damaged {
		err = atomicfile.Rename(path, path+".bak")
		o.damaged = err != nil
	}
	if err == nil {
		err = atomicfile.WriteBytes(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot keep your options in %s: %w", path, diskfile.Cause(err))
	}
	o.stored = data
	return nil
}
