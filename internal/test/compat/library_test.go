package compat

import (
	"bytes"
	"encoding/json"
	"io"

	brisk "github.com/briskjson/json"
)

// An impl is the API that both implementations have.
type impl struct {
	Marshal       func(any) ([]byte, error)
	MarshalIndent func(any, string, string) ([]byte, error)
	Unmarshal     func([]byte, any) error
	Valid         func([]byte) bool
	Compact       func(*bytes.Buffer, []byte) error
	Indent        func(*bytes.Buffer, []byte, string, string) error
	HTMLEscape    func(*bytes.Buffer, []byte)
	NewDecoder    func(io.Reader) Decoder
	NewEncoder    func(io.Writer) Encoder
}

type Decoder interface {
	Decode(any) error
	Token() (json.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
	UseNumber()
	DisallowUnknownFields()
}

type Encoder interface {
	Encode(any) error
	SetEscapeHTML(bool)
	SetIndent(prefix, indent string)
}

var (
	reference = &impl{
		json.Marshal, json.MarshalIndent, json.Unmarshal, json.Valid, json.Compact, json.Indent, json.HTMLEscape,
		func(r io.Reader) Decoder { return json.NewDecoder(r) },
		func(w io.Writer) Encoder { return json.NewEncoder(w) },
	}
	library = &impl{
		brisk.Marshal, brisk.MarshalIndent, brisk.Unmarshal, brisk.Valid, brisk.Compact, brisk.Indent, brisk.HTMLEscape,
		func(r io.Reader) Decoder { return brisk.NewDecoder(r) },
		func(w io.Writer) Encoder { return brisk.NewEncoder(w) },
	}
)
