package everywhere

import (
	"encoding/json"
	"io"
	"os"
	"strings"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/types"
)

// protocol numbers what this file and the command brisk-everywhere expect of each other.
// The command reads it, and stops the build unless it has the same.
const protocol = 1

// These types are unnamed, so that they are identical to those that the command adds to encoding/json.
type (
	decoder = interface {
		Buffered() io.Reader
		Decode(any) error
		DisallowUnknownFields()
		InputOffset() int64
		More() bool
		Token() (json.Token, error)
		UseNumber()
	}

	encoder = interface {
		Encode(any) error
		SetEscapeHTML(bool)
		SetIndent(string, string)
	}

	table = struct {
		Active    func() bool
		Functions std.Functions[decoder, encoder]
	}
)

// api knows brisk's own types by their methods alone, as encoding/json does. It is set before the redirection starts.
var api *brisk.API

// engine must need no code to initialize it, because encoding/json gets its address without synchronization.
var engine = table{
	Active: Active,
	Functions: std.Functions[decoder, encoder]{
		Marshal:       func(v any) ([]byte, error) { return api.Marshal(v) },
		MarshalIndent: func(v any, prefix, indent string) ([]byte, error) { return api.MarshalIndent(v, prefix, indent) },
		Unmarshal:     func(data []byte, v any) error { return api.Unmarshal(data, v) },
		Valid:         brisk.Valid, Compact: brisk.Compact, Indent: brisk.Indent, HTMLEscape: brisk.HTMLEscape,
		NewDecoder: func(r io.Reader) decoder { return api.NewDecoder(r) },
		NewEncoder: func(w io.Writer) encoder { return api.NewEncoder(w) },
	},
}

// install starts the redirection. Its only caller is the init function that the command adds to this package.
func install(originals *std.Originals, redirect func(*table)) {
	std.UseOriginals(originals)
	api = brisk.New(brisk.Config{Codecs: []brisk.Codec{brisk.TypeCodec[types.ByMethodsOnly]{}}})
	redirect(&engine)
	installed = true
	SetActive(!meansOff(os.Getenv("BRISK_EVERYWHERE")))
}

// Only the command refers to these two, so they would look unused.
var _, _ = protocol, install

// meansOff accepts the likely spellings, since whoever rolls back must not be ignored.
func meansOff(setting string) bool {
	switch strings.ToLower(strings.TrimSpace(setting)) {
	case "off", "0", "false", "no":
		return true
	}
	return false
}
