package random

import (
	"encoding/json"
	"io"
	"testing"
)

// The property tests would prove little if most of what they are given failed at once.
func TestMostValuesEncode(t *testing.T) {
	const rounds = 1000
	encoded := 0
	for seed := range uint64(rounds) {
		s := New(seed)
		if _, err := json.Marshal(s.Value(s.Type()).Interface()); err == nil {
			encoded++
		}
	}
	if encoded < rounds*3/4 || encoded == rounds {
		t.Errorf("%d of %d values encode", encoded, rounds)
	}
}

func TestMutatedTextsStayValidAndBrokenOnesDoNot(t *testing.T) {
	const rounds = 1000
	broken := 0
	for seed := range uint64(rounds) {
		s := New(seed)
		text := s.Mutate(s.JSON(3))
		if !json.Valid([]byte(text)) {
			t.Fatalf("seed %d: invalid %q", seed, text)
		}
		if !json.Valid([]byte(s.Break(text))) {
			broken++
		}
	}
	if broken < rounds/2 {
		t.Errorf("only %d of %d texts broke", broken, rounds)
	}
}

func TestReaderDeliversItsText(t *testing.T) {
	for seed := range uint64(100) {
		s := New(seed)
		r := s.Reader(s.JSON(3))
		if got, err := io.ReadAll(&r); string(got) != r.Text || err != nil {
			t.Fatalf("seed %d: got %q, %v, want %q", seed, got, err, r.Text)
		}
	}
}
