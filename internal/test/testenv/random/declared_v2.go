//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package random

import (
	"encoding/json/jsontext"
	"errors"
	"strconv"
)

// versionTypes have methods that only some versions of encoding/json call.
var versionTypes = typesOf(streams(0), streamsOnPointer{}, declines{})

type (
	streams          int
	streamsOnPointer struct{ S string }
	declines         struct{ A int }
)

func (v streams) MarshalJSONTo(e *jsontext.Encoder) error {
	if v == -1 {
		return ErrMethod
	}
	return e.WriteToken(jsontext.String("<" + strconv.Itoa(int(v))))
}

func (v *streams) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	raw, err := d.ReadValue()
	*v = streams(len(raw))
	return err
}

func (v *streamsOnPointer) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.String(v.S))
}

func (v *streamsOnPointer) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	raw, err := d.ReadValue()
	if err != nil {
		return err
	}
	return note(&v.S, "from", raw)
}

func (declines) MarshalJSONTo(*jsontext.Encoder) error      { return errors.ErrUnsupported }
func (*declines) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }
