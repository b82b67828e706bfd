// Package adapters plugs brisk into web frameworks whose interfaces name types of their own.
// It imports none of them: their types are given as type arguments. Frameworks that take a Marshal
// and an Unmarshal function, such as fiber, pgx and resty, need no adapter.
package adapters

import (
	"cmp"
	"io"

	"github.com/briskjson/json"
)

var defaultAPI json.API

func orDefault(api *json.API) *json.API { return cmp.Or(api, &defaultAPI) }

// Gin implements the interface Core of github.com/gin-gonic/gin/codec/json.
// E and D are that package's interfaces:
//
//	ginjson.API = adapters.Gin[ginjson.Encoder, ginjson.Decoder]{}
type Gin[E, D any] struct {
	API *json.API // nil stands for the zero Config
}

// Marshal is [json.API.Marshal].
func (g Gin[E, D]) Marshal(v any) ([]byte, error) { return orDefault(g.API).Marshal(v) }

// MarshalIndent is [json.API.MarshalIndent].
func (g Gin[E, D]) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return orDefault(g.API).MarshalIndent(v, prefix, indent)
}

// Unmarshal is [json.API.Unmarshal].
func (g Gin[E, D]) Unmarshal(data []byte, v any) error { return orDefault(g.API).Unmarshal(data, v) }

// NewEncoder returns a [*json.Encoder], which must implement E.
func (g Gin[E, D]) NewEncoder(w io.Writer) E { return any(orDefault(g.API).NewEncoder(w)).(E) }

// NewDecoder returns a [*json.Decoder], which must implement D.
func (g Gin[E, D]) NewDecoder(r io.Reader) D { return any(orDefault(g.API).NewDecoder(r)).(D) }
