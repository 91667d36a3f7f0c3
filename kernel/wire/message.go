// Package wire carries signed Jupyter messages over ZeroMQ.
//
// A message is a series of frames:
//
//	route...    the identities of the receiver, or the topic of what is published
//	<IDS|MSG>   the delimiter
//	signature   an HMAC of the next four frames, in hexadecimal
//	header      JSON, with the message's id and type
//	parent      JSON: the header of the request that caused the message
//	metadata    JSON
//	content     JSON, whose fields depend on the type
package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// Version is that of the Jupyter protocol.
const Version = "5.3"

const delimiter = "<IDS|MSG>"

// The frames that a signature covers, in their order.
const (
	headerFrame = iota
	parentFrame
	metadataFrame
	contentFrame
	signedFrames // how many there are
)

// A Request is a message from a front end.
type Request struct {
	Type     string
	Content  json.RawMessage
	Metadata json.RawMessage

	route  [][]byte // leads a reply back to the sender
	header []byte   // goes back unchanged, as the parent of each message that the request causes
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A signer encodes and decodes the messages of one end of a connection.
type signer struct {
	key       string // if it is empty, messages are neither signed nor checked
	sessionID string // tells the other end that the messages have one sender
}

func newSigner(key string) signer {
	return signer{key: key, sessionID: rand.Text()}
}

func (s signer) sign(frames [][]byte) []byte {
	if s.key == "" {
		return []byte{}
	}
	mac := hmac.New(sha256.New, []byte(s.key))
	for _, frame := range frames {
		mac.Write(frame)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s signer) decode(frames [][]byte) (*Request, error) {
	delimiterAt := slices.IndexFunc(frames, func(frame []byte) bool {
		return bytes.Equal(frame, []byte(delimiter))
	})
	afterDelimiter := frames[delimiterAt+1:]
	if delimiterAt < 0 || len(afterDelimiter) < 1+signedFrames {
		return nil, errors.New("it is not a Jupyter message")
	}
	signature := afterDelimiter[0]
	signed := afterDelimiter[1 : 1+signedFrames]
	if s.key != "" && !hmac.Equal(signature, s.sign(signed)) {
		return nil, errors.New("its signature is wrong")
	}
	var h header
	if err := json.Unmarshal(signed[headerFrame], &h); err != nil {
		return nil, err
	}
	return &Request{
		Type:     h.Type,
		Content:  signed[contentFrame],
		Metadata: signed[metadataFrame],
		route:    frames[:delimiterAt],
		header:   signed[headerFrame],
	}, nil
}

// An outgoing is a message to be sent.
type outgoing struct {
	kind     string
	content  any
	metadata map[string]any // may be nil
}

// encode returns the frames of a message. The parent may be nil.
func (s signer) encode(route [][]byte, parent *Request, message outgoing) ([][]byte, error) {
	contentJSON, err := json.Marshal(message.content)
	if err != nil {
		return nil, err
	}
	metadataJSON := []byte("{}")
	if message.metadata != nil {
		metadataJSON, err = json.Marshal(message.metadata)
	}
	if err != nil {
		return nil, err
	}
	headerJSON, err := json.Marshal(header{
		ID:       rand.Text(),
		Type:     message.kind,
		Session:  s.sessionID,
		Username: "warpbook",
		Date:     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		Version:  Version,
	})
	if err != nil {
		return nil, err
	}
	signed := [][]byte{
		headerFrame:   headerJSON,
		parentFrame:   []byte("{}"),
		metadataFrame: metadataJSON,
		contentFrame:  contentJSON,
	}
	if parent != nil {
		signed[parentFrame] = parent.header
	}
	return slices.Concat(route, [][]byte{[]byte(delimiter), s.sign(signed)}, signed), nil
}
