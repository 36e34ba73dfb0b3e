// Package socket carries a game's messages over WebSocket. In a browser it can only dial,
// and links no HTTP code of its own.
//
// Start at socket.go, then conn.go and listen.go.
package socket

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// DefaultPort is for an address that has none.
const DefaultPort = "7460"

var errClosed = errors.New("the connection was closed")

// withPort completes ADDRESS or ADDRESS:PORT. An IPv6 address is in brackets.
func withPort(address string) (string, error) {
	address = strings.TrimSpace(address)
	name, port := address, DefaultPort
	if colon := strings.LastIndex(address, ":"); colon > strings.LastIndex(address, "]") {
		name, port = address[:colon], address[colon+1:]
	}
	_, err := strconv.ParseUint(port, 10, 16)
	if err != nil || strings.ContainsAny(name, "/?#@ ") || strings.Contains(name, ":") && name[0] != '[' {
		return "", fmt.Errorf("%.80q is not an address; write ADDRESS:PORT, as in 192.168.1.5:%s or [::1]:%[2]s", address, DefaultPort)
	}
	return name + ":" + port, nil
}

// URL returns what to dial for an address, which may be a URL already.
func URL(address string) (string, error) {
	if strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://") {
		return address, nil
	}
	full, err := withPort(address)
	if strings.HasPrefix(full, ":") {
		return "", fmt.Errorf("%.80q names no machine; write the host's address before the port, as in 192.168.1.5%s", address, full)
	}
	return "ws://" + full, err
}
