package lan

import (
	"context"
	"errors"
	"net/netip"
)

var errBrowser = errors.New("a browser cannot see the local network; join by address")

// Announce fails.
func Announce(string, netip.AddrPort) (stop func(), err error) { return nil, errBrowser }

// Find fails.
func Find(context.Context) ([]Game, error) { return nil, errBrowser }
