package wire

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/engine/native"
)

// Conn carries whole messages, in order. None of its methods waits.
type Conn interface {
	Send([]byte)
	// Receive returns nil if nothing has come. It fails once all that came has been read and no more can.
	Receive() ([]byte, error)
	// Close lets what has been sent go out first.
	Close()
}

// The ways in which a connection can fail to open.
var (
	// ErrNoHost is for a [Conn] to fail with when it knows that nothing listens at the address.
	ErrNoHost   = errors.New("no game is hosted there; check the address, and that the host has started")
	ErrWrongKey = errors.New("the key is wrong; ask the host for it")
	ErrNewHost  = errors.New("another game is hosted there now")
)

const (
	mark    = "umg-coop"
	version = 1

	nonceSize = 16
	// stretch is the rounds of PBKDF2 that each guess at a key costs an eavesdropper.
	stretch = 1 << 16
	// refusal is all that one who lacks the key is told. No sealed message is as short.
	refusal = "no"
)

// MakeKey returns 50 random bits that are easy to read out.
func MakeKey() string {
	letters := strings.ToLower(rand.Text())
	return letters[:5] + "-" + letters[5:10]
}

// Key is the word that a host and its guests share. It never travels: each side
// shows that it has it by encrypting with it.
type Key struct {
	Word string
	// salt is new for each game that is hosted.
	salt, secret []byte
}

func (k *Key) derive(salt []byte) {
	k.salt = salt
	k.secret = native.Must(pbkdf2.Key(sha256.New, k.Word, salt, stretch, sha256.Size))
}

// NewHostKey prepares a word for greeting guests.
func NewHostKey(word string) *Key {
	k := &Key{Word: word}
	k.derive(nonce())
	return k
}

func nonce() []byte {
	fresh := make([]byte, nonceSize)
	_, _ = rand.Read(fresh) // it cannot fail
	return fresh
}

// Channel is a [Conn] whose messages are encrypted, and cannot be forged, replayed or reordered.
type Channel struct {
	conn      Conn
	key       *Key
	hostNonce []byte
	// hello is for a guest to send when it has been greeted.
	hello   *Hello
	in, out stream
	// Sent and Received count bytes.
	Sent, Received int64
}

// stream is one direction of a channel. Each message's nonce is its number.
type stream struct {
	cipher.AEAD
	count uint64
}

func (s *stream) next() []byte {
	s.count++
	return binary.BigEndian.AppendUint64(make([]byte, 4), s.count)
}

func (c *Channel) stream(sender string, guestNonce []byte) stream {
	key := native.Must(hkdf.Key(sha256.New, c.key.secret, slices.Concat(c.hostNonce, guestNonce), sender, sha256.Size))
	return stream{AEAD: native.Must(cipher.NewGCM(native.Must(aes.NewCipher(key))))}
}

// Greet opens the host's end. The first message to come is from one who has the key.
func Greet(conn Conn, key *Key) *Channel {
	c := &Channel{conn: conn, key: key, hostNonce: nonce()}
	c.send(slices.Concat([]byte(mark), []byte{version}, key.salt, c.hostNonce))
	return c
}

// Call opens a guest's end. A key that has met one host is good for no other.
func Call(conn Conn, key *Key, hello Hello) *Channel {
	return &Channel{conn: conn, key: key, hello: &hello}
}

func (c *Channel) answer(greeting []byte) error {
	rest, isUmg := bytes.CutPrefix(greeting, []byte(mark))
	switch {
	case isUmg && len(rest) > 0 && rest[0] != version:
		return Violation(fmt.Sprintf("version %d of the protocol, where this umg has %d; use the same release on both", rest[0], version))
	case !isUmg || len(rest) != 1+2*nonceSize:
		return Violation("a greeting of another program")
	}
	salt := rest[1 : 1+nonceSize]
	if c.key.salt == nil {
		c.key.derive(salt)
	} else if !bytes.Equal(salt, c.key.salt) {
		return ErrNewHost
	}
	c.hostNonce = rest[1+nonceSize:]
	own := nonce()
	c.in, c.out = c.stream("host", own), c.stream("guest", own)
	c.send(c.out.Seal(own, c.out.next(), Encode(&Message{Hello: c.hello}), nil))
	return nil
}

func (c *Channel) send(data []byte) {
	c.Sent += int64(len(data))
	c.conn.Send(data)
}

// Send may be called once a message has been received.
func (c *Channel) Send(m Message) { c.send(c.out.Seal(nil, c.out.next(), Encode(&m), nil)) }

// Receive returns the next message, or nil if none has come. After an error the channel is of no use.
func (c *Channel) Receive() (*Message, error) {
	data, err := c.conn.Receive()
	if data == nil {
		return nil, err
	}
	c.Received += int64(len(data))
	switch isGuest := c.hello != nil; {
	case isGuest && c.in.AEAD == nil:
		return nil, c.answer(data)
	case isGuest && c.in.count == 0 && string(data) == refusal:
		return nil, ErrWrongKey
	case c.in.AEAD == nil:
		return c.admit(data)
	}
	plain, err := c.in.Open(nil, c.in.next(), data, nil)
	if err != nil {
		return nil, Violation("a message that was altered on its way")
	}
	return Decode(plain)
}

func (c *Channel) admit(data []byte) (*Message, error) {
	guestNonce := data[:min(len(data), nonceSize)]
	c.in, c.out = c.stream("guest", guestNonce), c.stream("host", guestNonce)
	plain, err := c.in.Open(nil, c.in.next(), data[len(guestNonce):], nil)
	if err != nil {
		c.send([]byte(refusal))
		return nil, ErrWrongKey
	}
	return Decode(plain)
}

// Close closes the connection.
func (c *Channel) Close() { c.conn.Close() }
