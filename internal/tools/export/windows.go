package export

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

func windowsFiles(g *game, r *runtimeFile) ([]file, error) {
	resources, err := resourcesOf(g)
	if err != nil {
		return nil, err
	}
	// The runtime's signature could not cover the game.
	var program bytes.Buffer
	if err := resources.WriteToEXE(&program, bytes.NewReader(r.program), winres.WithAuthenticode(winres.RemoveSignature)); err != nil {
		return nil, err
	}
	dropConsole(program.Bytes())
	return oneExecutable(g, program.Bytes())
}

// resourcesOf are what Explorer and the Task Manager show.
func resourcesOf(g *game) (*winres.ResourceSet, error) {
	var sizes []image.Image
	for _, side := range winres.DefaultIconSizes {
		sizes = append(sizes, squareIcon(g.icon, side))
	}
	icon, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return nil, err
	}
	var info version.Info
	info.SetProductVersion(g.version)
	info.SetFileVersion(g.version)
	resources := &winres.ResourceSet{}
	err = errors.Join(
		resources.SetIcon(winres.ID(1), icon),
		info.Set(version.LangDefault, version.ProductName, g.Title),
		info.Set(version.LangDefault, version.FileDescription, g.Title),
	)
	resources.SetVersionInfo(info)
	return resources, err
}

// dropConsole marks a program, whose headers have been read once already, as one that Windows opens no console for.
func dropConsole(program []byte) {
	const (
		headerOffsetAt = 0x3c
		checksumAt     = 24 + 64 // from the header's start
		subsystemAt    = 24 + 68
		graphical      = 2
	)
	header := program[binary.LittleEndian.Uint32(program[headerOffsetAt:]):]
	binary.LittleEndian.PutUint16(header[subsystemAt:], graphical)
	binary.LittleEndian.PutUint32(header[checksumAt:], 0) // none, as adding the game would spoil it
}
