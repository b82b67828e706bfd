//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package everywhere

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	brisk "github.com/briskjson/json/v2"
)

// functionsV2 is identical to the type that the command adds to encoding/json/v2.
type functionsV2 = struct {
	Marshal         func(any, packedOptions) ([]byte, error)
	MarshalWrite    func(io.Writer, any, packedOptions) error
	Unmarshal       func([]byte, any, packedOptions) error
	UnmarshalRead   func(io.Reader, any, packedOptions) error
	UnmarshalDecode func(*jsontext.Decoder, any, packedOptions) error
}

// packedOptions holds the options of a call by value, so that no caller allocates their slice.
type packedOptions = struct{ First, Second json.Options }

// listed returns the arguments for o. It is inlined, so they lie on the stack.
func listed(o packedOptions) []json.Options {
	switch {
	case o.Second != nil:
		return []json.Options{o.First, o.Second}
	case o.First != nil:
		return []json.Options{o.First}
	}
	return nil
}

func currentV2() *functionsV2 { return current(&plainV2, &verifyingV2) }

// Only the command refers to it, so it would look unused.
var _ = currentV2

var plainV2 = functionsV2{
	Marshal: func(in any, o packedOptions) ([]byte, error) {
		return brisk.Marshal(in, listed(o)...)
	},
	MarshalWrite: func(out io.Writer, in any, o packedOptions) error {
		return brisk.MarshalWrite(out, in, listed(o)...)
	},
	Unmarshal: func(in []byte, out any, o packedOptions) error {
		return brisk.Unmarshal(in, out, listed(o)...)
	},
	UnmarshalRead: func(in io.Reader, out any, o packedOptions) error {
		return brisk.UnmarshalRead(in, out, listed(o)...)
	},
	UnmarshalDecode: func(in *jsontext.Decoder, out any, o packedOptions) error {
		return brisk.UnmarshalDecode(in, out, listed(o)...)
	},
}
