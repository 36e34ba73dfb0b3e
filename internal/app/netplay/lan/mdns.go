//go:build !js

package lan

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/mdns"

	"github.com/umg/umg/internal/app/netplay/wire"
)

const (
	service    = "_umg._tcp"
	titleField = "title="
	// maxAnswers are kept from one search.
	maxAnswers = 64
)

var quiet = log.New(io.Discard, "", 0)

// Announce answers those who look for games, until it is stopped. It tells them the title and the address.
func Announce(title string, address netip.AddrPort) (stop func(), err error) {
	zone, err := zoneOf(title, address)
	if err != nil {
		return nil, err
	}
	server, err := mdns.NewServer(&mdns.Config{Zone: zone, Logger: quiet})
	if err != nil {
		return nil, err
	}
	return func() { _ = server.Shutdown() }, nil
}

func zoneOf(title string, address netip.AddrPort) (*mdns.MDNSService, error) {
	if address.Addr().IsLoopback() {
		return nil, errors.New("only this machine can reach its address")
	}
	name := "umg-" + strings.ToLower(rand.Text()[:8]) // the machine's own name is nobody's business
	text := titleField + url.QueryEscape(wire.Clean(title, wire.MaxName))
	return mdns.NewMDNSService(name, service, "", name+".local.", int(address.Port()), []net.IP{address.Addr().AsSlice()}, []string{text})
}

// Find asks who is hosting, and listens for a second.
func Find(ctx context.Context) ([]Game, error) { return find(ctx, mdns.QueryContext) }

func find(ctx context.Context, query func(context.Context, *mdns.QueryParam) error) (games []Game, err error) {
	// The library goes on changing the entries that it has sent, so they are read afterwards.
	entries := make(chan *mdns.ServiceEntry, maxAnswers)
	// It also fails as a whole on a network that lacks IPv6.
	if err := query(ctx, &mdns.QueryParam{Service: service, Entries: entries, DisableIPv6: true, Logger: quiet}); err != nil {
		return nil, fmt.Errorf("cannot search the local network: %w; join by address", err)
	}
	for len(entries) > 0 {
		if game, ok := gameOf(<-entries); ok {
			games = append(games, game)
		}
	}
	slices.SortFunc(games, func(a, b Game) int { return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Address, b.Address)) })
	return slices.Compact(games), nil
}

// gameOf passes over the answers of other services, which the library reports too.
func gameOf(entry *mdns.ServiceEntry) (game Game, ok bool) {
	escaped, hasTitle := strings.CutPrefix(entry.Info, titleField)
	title, err := url.QueryUnescape(escaped)
	if !strings.HasSuffix(entry.Name, "."+service+".local.") || !hasTitle || err != nil || entry.AddrV4 == nil {
		return game, false
	}
	return Game{wire.Clean(title, wire.MaxName), net.JoinHostPort(entry.AddrV4.String(), strconv.Itoa(entry.Port))}, true
}
