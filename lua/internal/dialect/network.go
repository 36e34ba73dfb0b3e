package dialect

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const localPlayer = "player"

var packetQuota = bind.Quota{Limit: 10_000, What: "packets", Cure: "define each once"}

var packetTypes = []string{"number", "string", "boolean", "entity", "table", "any"}

// network is a server with no client side. Packets are checked, and go nowhere.
type network struct {
	packets map[string]*packet
	quota   bind.Quota
}

type packet struct {
	params   []bind.Param // nil if dynamic
	handlers []*bind.Callback
}

func newNetwork() *network { return &network{packets: map[string]*packet{}, quota: packetQuota} }

func (n *network) library() bind.Library {
	const sendDoc = "Checks the packet, and sends nothing: every machine runs the whole game."
	broadcast := func(c bind.Call) int { n.checked(c, 1); return 0 }
	unicast := func(c bind.Call) int { n.checked(c, 2); return 0 }
	return bind.Library{
		Title: "Dialect: packets and players",
		Classes: []*bind.Class{{Name: "umg.PacketOptions", Noun: "a table of options", Plain: true, Doc: "What a packet carries.", Fields: []bind.Field{
			{Name: "typelist", Type: "string[]?", Doc: "The type of each value: number, string, boolean or entity."},
			{Name: "dynamic", Type: "boolean?", Doc: "Allows any values."},
		}}},
		Funcs: []bind.Func{
			{Name: "umg.definePacket", Params: "name: string, options: umg.PacketOptions", Writes: true, Declares: true, Go: n.define, Doc: "Defines a packet."},
			{Name: "server.on", Params: "packet: string, handler: function", Writes: true, Declares: true, Go: func(c bind.Call) int {
				p := n.find(c, 1)
				p.handlers = append(p.handlers, c.NewCallback(c.Function(2)))
				return 0
			}, Doc: "Handles a packet. The handler gets the sender's id, then the values."},
			{Name: "server.receive", Params: "packet: string, ...: any", Go: func(c bind.Call) int {
				args := append([]vm.Value{firstPlayer(c)}, c.From(2)...)
				for _, handler := range n.checked(c, 1).handlers {
					handler.Run(args...)
				}
				return 0
			}, Doc: "Hands a packet from the local player to its handlers, so that a small mod can stand in for a missing client side."},
			{Name: "server.broadcast", Params: "packet: string, ...: any", Go: broadcast, Doc: sendDoc},
			{Name: "server.lazyBroadcast", Params: "packet: string, ...: any", Go: broadcast, Doc: sendDoc},
			{Name: "server.unicast", Params: "id: string|integer, packet: string, ...: any", Go: unicast, Doc: sendDoc},
			{Name: "server.lazyUnicast", Params: "id: string|integer, packet: string, ...: any", Go: unicast, Doc: sendDoc},
			{Name: "server.getHostClient", Returns: "string|integer", Doc: "The first player's id: 1 in a game with `players`, and otherwise `\"player\"`.",
				Go: func(c bind.Call) int { return c.Return(firstPlayer(c)) }},
			{Name: "server.getPlayers", Returns: "(string|integer)[]", Go: getPlayers, Doc: "The id of each player. In a game with `players` it is `umg.getPlayers`."},
			{Name: "server.getTickrate", Returns: "integer", Go: always(vm.Number(native.TickRate)), Doc: "Ticks in a second: 60."},
			{Name: "umg.getClientInfo", Params: "id: string|integer", Returns: "{ username: string }?", Go: getClientInfo, Doc: "What is known of a player, or nil if there is none with this id."},
		},
	}
}

func firstPlayer(c bind.Call) vm.Value {
	if c.MaxPlayers == 0 {
		return vm.String(localPlayer)
	}
	return vm.Int(1)
}

func getPlayers(c bind.Call) int {
	if c.MaxPlayers == 0 {
		return c.Return(c.NewList(firstPlayer(c)).Value())
	}
	return bind.GetPlayers(c)
}

func getClientInfo(c bind.Call) int {
	if c.MaxPlayers == 0 && c.Arg(1).Equals(firstPlayer(c)) {
		return c.Return(tableWith(c, "username", localPlayer))
	}
	for _, seat := range c.Stage.Seats() {
		if c.Arg(1).Equals(vm.Int(seat.Number)) {
			return c.Return(tableWith(c, "username", fmt.Sprint("Player ", seat.Number)))
		}
	}
	return c.Return(vm.Nil)
}

func (n *network) define(c bind.Call) int {
	name, typelist := c.String(1), c.Option(2, "typelist")
	c.Check(c.CheckNewName(name))
	defined := &packet{}
	switch {
	case n.packets[name] != nil:
		c.Fail("packet %q is already defined; choose another name", name)
	case c.Option(2, "dynamic").Equals(vm.True):
	case typelist.IsNil():
		c.Fail("give packet %q a typelist, or dynamic = true", name)
	default:
		defined.params = readTypelist(c, typelist)
	}
	c.Take(&n.quota)
	n.packets[name] = defined
	return 0
}

func readTypelist(c bind.Call, typelist vm.Value) []bind.Param {
	types, err := bind.ListOf("typelist", typelist)
	c.Check(err)
	params := []bind.Param{}
	for _, v := range types {
		name := c.ToString(v)
		if !slices.Contains(packetTypes, name) {
			c.Fail("a packet cannot carry %q%s", name, hint.TryOrList(name, packetTypes))
		}
		param, err := c.ParseParams("value: " + name)
		c.Check(err)
		params = append(params, param...)
	}
	return params
}

// find returns the packet that argument i names.
func (n *network) find(c bind.Call, i int) *packet {
	p := n.packets[c.String(i)]
	if p == nil {
		c.Fail("no packet %q, which umg.definePacket must define first%s", c.String(i), hint.Try(c.String(i), slices.Collect(maps.Keys(n.packets))))
	}
	return p
}

// checked is find, after checking the arguments that follow the name.
func (n *network) checked(c bind.Call, i int) *packet {
	p := n.find(c, i)
	if err := bind.CheckArguments(p.params, c.From(i+1)); err != nil {
		c.Fail("packet %q: %v", c.String(i), err)
	}
	return p
}
