package wire

import "testing"

func TestOnlyAnIntactMessageIsAccepted(t *testing.T) {
	s := signer{key: "key"}
	route := [][]byte{[]byte("peer")}
	frames, err := s.encode(route, nil, outgoing{kind: "execute_request", content: map[string]string{"code": "1"}})
	if err != nil {
		t.Fatal(err)
	}
	request, err := s.decode(frames)
	if err != nil {
		t.Fatal(err)
	}
	if request.Type != "execute_request" || string(request.Content) != `{"code":"1"}` {
		t.Fatalf("got %+v", request)
	}

	other := signer{key: "other"}
	if _, err := other.decode(frames); err == nil {
		t.Error("accepted another key's signature")
	}
	for i := len(route); i < len(frames); i++ {
		if _, err := s.decode(frames[:i]); err == nil {
			t.Errorf("accepted only %d frames", i)
		}
		frames[i][0] ^= 1
		if _, err := s.decode(frames); err == nil {
			t.Errorf("accepted a change in frame %d", i)
		}
		frames[i][0] ^= 1
	}
}
