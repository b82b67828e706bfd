package compat

import (
	"bytes"
	"fmt"
)

type Pair struct{ A, B int }

// Says marshals as its own content.
type Says string

func (s Says) MarshalJSON() ([]byte, error) { return []byte(s), nil }

// PtrJSON and PtrText have their marshal methods on the pointer.
type PtrJSON struct{ N int }

func (p *PtrJSON) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `"json%d"`, p.N), nil }

type PtrText struct{ N int }

func (p *PtrText) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "text%d", p.N), nil }

// SeenJSON and SeenText remember what they were given.
type SeenJSON struct {
	Got   string
	Calls int
}

func (s *SeenJSON) UnmarshalJSON(b []byte) error { s.Got = string(b); s.Calls++; return nil }

type SeenText struct {
	Got   string
	Calls int
}

func (s *SeenText) UnmarshalText(b []byte) error { s.Got = string(b); s.Calls++; return nil }

// Level is an integer, and Shout a string, with text methods.
type Level int

func (l Level) MarshalText() ([]byte, error)  { return []byte("L" + rep("+", int(l))), nil }
func (l *Level) UnmarshalText(b []byte) error { *l = Level(bytes.Count(b, []byte("+"))); return nil }

type Shout string

func (s Shout) MarshalText() ([]byte, error)  { return bytes.ToUpper([]byte(s)), nil }
func (s *Shout) UnmarshalText(b []byte) error { *s = Shout(b) + "!"; return nil }

type FailJSON struct{}

func (FailJSON) MarshalJSON() ([]byte, error) { return nil, errBoom }
func (*FailJSON) UnmarshalJSON([]byte) error  { return errBoom }

type FailText struct{ N int }

func (FailText) MarshalText() ([]byte, error) { return nil, errBoom }
func (*FailText) UnmarshalText([]byte) error  { return errBoom }

// Hook calls a function while it is being marshaled.
type Hook struct{ F func() ([]byte, error) }

func (h Hook) MarshalJSON() ([]byte, error) { return h.F() }

type (
	OnePtr struct{ P *int }
	OneMap struct{ M map[string]int }
	Boxed  struct{ P *int }
	Tally  map[string]int

	Meta struct {
		Tags []string `json:"tags,omitempty"`
	}
	Doc struct {
		Rev int `json:"rev,omitempty"`
		Meta
	}
	Left  struct{ X, L int }
	Right struct{ X, R int }
	Named struct {
		Y int `json:"X"`
	}
	Title  struct{ Title, Sub string }
	hidden struct{ Shown int }
	Count  int

	Tree struct {
		Name  string
		Attrs map[string]any `json:",omitempty"`
		Kids  []Tree         `json:",omitempty"`
	}
	Link      struct{ Next *Link }
	Nest      []Nest
	SelfEmbed struct {
		*SelfEmbed
		V int
	}

	BothMarshalers struct{}
	Reentrant      struct{ Name string }
	Letter         byte

	NegIsZero int
	PtrIsZero struct{ N int }
)

func (b Boxed) MarshalJSON() ([]byte, error)        { return fmt.Append(nil, b.P == nil), nil }
func (t Tally) MarshalJSON() ([]byte, error)        { return fmt.Append(nil, len(t)), nil }
func (BothMarshalers) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }
func (BothMarshalers) MarshalText() ([]byte, error) { return []byte(`text`), nil }
func (l Letter) MarshalText() ([]byte, error)       { return []byte{byte(l)}, nil }
func (n NegIsZero) IsZero() bool                    { return n < 0 }
func (p *PtrIsZero) IsZero() bool                   { return p.N == 7 }
func (r *Reentrant) UnmarshalJSON([]byte) error     { r.Name = "method called"; return nil }
