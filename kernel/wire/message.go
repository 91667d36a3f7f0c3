// Package wire carries signed Jupyter messages over ZeroMQ.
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

// A Request is a message from a front end.
type Request struct {
	Type    string
	Content json.RawMessage

	identities [][]byte
	header     []byte
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A signer encodes and decodes the messages of one session.
type signer struct{ key, session string }

func (s signer) sign(parts [][]byte) []byte {
	if s.key == "" {
		return []byte{}
	}
	mac := hmac.New(sha256.New, []byte(s.key))
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s signer) decode(frames [][]byte) (*Request, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, []byte(delimiter)) })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("it is not a Jupyter message")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if s.key != "" && !hmac.Equal(signature, s.sign(parts)) {
		return nil, errors.New("its signature is wrong")
	}
	var h header
	if err := json.Unmarshal(parts[0], &h); err != nil {
		return nil, err
	}
	return &Request{Type: h.Type, Content: parts[3], identities: frames[:at], header: parts[0]}, nil
}

func (s signer) encode(route [][]byte, parent *Request, kind string, content any) ([][]byte, error) {
	body, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	head, err := json.Marshal(header{rand.Text(), kind, s.session, "warpbook", time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), Version})
	parts := [][]byte{head, []byte("{}"), []byte("{}"), body}
	if parent != nil {
		parts[1] = parent.header
	}
	return slices.Concat(route, [][]byte{[]byte(delimiter), s.sign(parts)}, parts), err
}
