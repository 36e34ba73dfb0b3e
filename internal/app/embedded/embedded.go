// Package embedded lets package umgebiten reach the game inside a umg.Host, which exports no way to it.
package embedded

import (
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// Use is set by the root package. It lends work the game of a *umg.Host, under the
// guards of the Host's own methods. play adds the input that the program has fed.
var Use func(h any, method string, work func(game *host.Host, play func(input.Frame) error) error) error
