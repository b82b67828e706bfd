//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	root "github.com/briskjson/json"
	"github.com/briskjson/json/v2"
)

const secret = "the secret of another call"

// A prying value writes its text, and keeps a copy of all the memory that its coder lets it reach.
type prying struct {
	text string
	seen *[]byte
}

func (p prying) MarshalJSONTo(enc *jsontext.Encoder) error {
	room := enc.AvailableBuffer()
	*p.seen = append(*p.seen, room[:cap(room)]...)
	_ = enc.WriteValue(append(room, `["`+p.text+p.text+`",`...)) // A write that fails leaves its text behind too.
	return std.MarshalEncode(enc, pryingText(p))
}

type pryingText prying

func (p pryingText) AppendText(b []byte) ([]byte, error) {
	*p.seen = append(*p.seen, b[:cap(b)]...)
	return append(b, p.text...), nil
}

func TestAnEncoderShowsNothingOfOtherCalls(t *testing.T) {
	for name, marshal := range map[string]marshalFunc{
		"the drop-in": withoutOptions(root.Marshal), "Marshal": json.Marshal, "MarshalWrite": writing(json.MarshalWrite),
	} {
		for place, wrap := range map[string]func(prying) any{
			"alone":        func(p prying) any { return p },
			"among others": func(p prying) any { return level[prying]{Next: &p} },
		} {
			var seen []byte
			for range 5 { // A pool may drop what it gets.
				_, firstErr := marshal(wrap(prying{secret, new([]byte)}))
				if _, err := marshal(wrap(prying{"", &seen})); firstErr != nil || err != nil {
					t.Fatal(firstErr, err)
				}
			}
			if len(seen) == 0 || bytes.Contains(seen, []byte("secret")) {
				t.Errorf("%s, %s: the method has seen %q", name, place, bytes.ReplaceAll(seen, []byte{0}, nil))
			}
		}
	}
}

// These keep the memory that they get, with its spare capacity.
type (
	keepsJSON   struct{ kept []byte }
	keepsText   struct{ kept []byte }
	keepsUnread struct{ kept []byte }
	keepsRoom   struct {
		io.Reader
		seen []byte
	}
)

func (k *keepsJSON) UnmarshalJSON(b []byte) error { k.kept = b[:cap(b)]; return nil }
func (k *keepsText) UnmarshalText(b []byte) error { k.kept = b[:cap(b)]; return nil }

func (k *keepsUnread) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	k.kept = dec.UnreadBuffer()[:cap(dec.UnreadBuffer())]
	return dec.SkipValue()
}

func (k *keepsRoom) Read(p []byte) (int, error) {
	k.seen = append(k.seen, p[:cap(p)]...)
	return k.Reader.Read(p)
}

func TestUnmarshalReadShowsNothingOfOtherCalls(t *testing.T) {
	other := func() {
		doc := `{"Next":"` + strings.Repeat(secret, 10) + `"}`
		_ = json.UnmarshalRead(strings.NewReader(doc), new(level[string]))
		_ = std.UnmarshalRead(strings.NewReader(doc), new(level[string]))
	}
	for _, after := range []string{"", strings.Repeat(" ", 3000), strings.Repeat(" ", 2<<20), "invalid"} {
		var byJSON keepsJSON
		var byText, inInterface keepsText
		var byCoder, handedOver keepsUnread
		var seen []byte
		for _, target := range []any{
			&level[keepsJSON]{Next: &byJSON}, &level[keepsText]{Next: &byText}, &level[any]{Next: new(any(&inInterface))},
			&level[keepsUnread]{Next: &byCoder}, &handedOver,
		} {
			other()
			r := keepsRoom{Reader: strings.NewReader(`{"Next":"mine"}` + after)}
			_ = json.UnmarshalRead(&r, target)
			seen = append(seen, r.seen[:min(len(r.seen), 8<<10)]...)
			other()
		}
		for i, kept := range [][]byte{byJSON.kept, byText.kept, inInterface.kept, byCoder.kept, handedOver.kept, seen} {
			if len(kept) == 0 || kept[0] == 0 && i < 5 || bytes.Contains(kept, []byte("secret")) {
				t.Errorf("with %d bytes after the value, memory %d holds %.80q", len(after), i, kept)
			}
		}
	}
}

func TestUnmarshalReadHoldsAWindow(t *testing.T) {
	long := `"log":[` + strings.Repeat(`"0123456789abcd",`, 200_000) + `""],"last":2}`
	type target struct {
		ID   int `json:"id"`
		Last int `json:"last"`
	}
	for _, c := range []struct{ start, end string }{{`{"id":1,`, " \n"}, {`{"id":1,`, " é"}, {`{"id":1,`, ","}, {`{"id":"x",`, ""}} {
		var got, want target
		doc := c.start + long + c.end
		r := largestRead{Reader: strings.NewReader(doc)}
		gotErr, wantErr := json.UnmarshalRead(&r, &got), std.UnmarshalRead(strings.NewReader(doc), &want)
		if got != want || describe(gotErr) != describe(wantErr) {
			t.Errorf("%v: got %v, %s; want %v, %s", c, got, describe(gotErr), want, describe(wantErr))
		}
		if read := len(doc) - r.Len(); r.room > 2<<20 || got.ID == 0 && read > 2<<20 {
			t.Errorf("%v: it has read %d bytes, into room for %d", c, read, r.room)
		}
	}
	broken := func() io.Reader {
		return io.MultiReader(strings.NewReader("{"+long), iotest.ErrReader(io.ErrClosedPipe))
	}
	if got, want := json.UnmarshalRead(broken(), new(target)), std.UnmarshalRead(broken(), new(target)); describe(got) != describe(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// largestRead notes the most memory that lies behind a read.
type largestRead struct {
	*strings.Reader
	room int
}

func (r *largestRead) Read(p []byte) (int, error) {
	r.room = max(r.room, cap(p))
	return r.Reader.Read(p)
}
