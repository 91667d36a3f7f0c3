package wire

import "testing"

func TestOnlyAnIntactMessageIsAccepted(t *testing.T) {
	s := signer{key: "key"}
	frames, _ := s.encode([][]byte{[]byte("peer")}, nil, "execute_request", map[string]string{"code": "1"})
	if request, err := s.decode(frames); err != nil || request.Type != "execute_request" || string(request.Content) != `{"code":"1"}` {
		t.Fatalf("got %+v, %v", request, err)
	}
	if _, err := (signer{key: "other"}).decode(frames); err == nil {
		t.Error("accepted another key's signature")
	}
	for i := 1; i < len(frames); i++ {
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
