//go:build !js

package lan

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"testing"

	"github.com/hashicorp/mdns"
)

// No packet is sent: the search is answered here, from the zones that hosts would serve.
func TestAnnouncedGamesAreFound(t *testing.T) {
	answer := func(title, address string) *mdns.ServiceEntry {
		zone, err := zoneOf(title, netip.MustParseAddrPort(address))
		if err != nil {
			t.Fatal(err)
		}
		return &mdns.ServiceEntry{Name: zone.Instance + "." + zone.Service + "." + zone.Domain, AddrV4: zone.IPs[0], Port: zone.Port, Info: zone.TXT[0]}
	}
	forged := answer("", "192.0.2.3:3")
	forged.Info = "title=a%1B[2J%0Ab"
	printer := &mdns.ServiceEntry{Name: "hall._ipp._tcp.local.", AddrV4: net.IPv4(192, 0, 2, 9), Port: 631, Info: "title=printer"}
	got, err := find(t.Context(), func(_ context.Context, asked *mdns.QueryParam) error {
		for _, entry := range []*mdns.ServiceEntry{answer("迷宮 | 2", "192.0.2.1:7460"), printer, forged, forged} {
			asked.Entries <- entry
		}
		return nil
	})
	want := []Game{{`a\x1b[2J\nb`, "192.0.2.3:3"}, {"迷宮 | 2", "192.0.2.1:7460"}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestALoopbackHostIsNotAnnounced(t *testing.T) {
	if _, err := zoneOf("arena", netip.MustParseAddrPort("127.0.0.1:7460")); err == nil {
		t.Error("it has a zone")
	}
}
