//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/briskjson/json/internal/options"
)

// If this fails on a new release of Go, see docs/dev/v2bridge.md.
func TestThisReleaseIsKnown(t *testing.T) {
	if !Works() || private.areMissing {
		t.Errorf("fields are missing: %t; the trial passes: %t", private.areMissing, Works())
	}
	if unknown := v1Bits &^ plainBits; unknown != 0 {
		t.Errorf("DefaultOptionsV1 has the unknown bits %b", unknown)
	}
}

func TestTheTrialNoticesFieldsOfAnotherMeaning(t *testing.T) {
	Works()
	for name, confuse := range map[string]func(){
		"indexes": func() { private.read, private.peeked = private.peeked, private.read },
		"entries": func() { private.encoder.innermost = field[uint64](private.outputBase) },
	} {
		saved := private
		confuse()
		if passesTrial() {
			t.Errorf("the trial passes with confused %s", name)
		}
		private = saved
	}
}

func TestAFieldIsFoundOnlyWithItsLayout(t *testing.T) {
	//nolint:unused // the fields are found by reflection
	type (
		entry    uint64
		embedded struct{ entries []entry }
		behind   struct{ far int }
		owner    struct {
			text string
			s    struct {
				embedded
				*behind
			}
		}
	)
	typ := reflect.TypeFor[owner]()
	if f := new(field[[]uint64]); !f.find(typ, "s.entries") || uintptr(*f) != typ.Field(1).Offset {
		t.Errorf("the entries are at %d", *f)
	}
	if new(field[[]int64]).find(typ, "s.entries") || new(field[[]byte]).find(typ, "text") || new(field[int]).find(typ, "s.far") ||
		new(field[int]).find(typ, "text.length") || new(field[flagSet]).find(typ, "s") {
		t.Error("a field has been found that is of no use")
	}
}

// A scripted value runs its functions as its methods.
type scripted struct {
	write func(*jsontext.Encoder) error
	read  func(*jsontext.Decoder) error
}

func (s *scripted) MarshalJSONTo(enc *jsontext.Encoder) error     { return s.write(enc) }
func (s *scripted) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return s.read(dec) }

func TestUnseatedCodersGiveTheSameResults(t *testing.T) {
	Works()
	opts := MethodOptions(options.Toolchain)
	failing := func(err error) *scripted {
		return &scripted{func(*jsontext.Encoder) error { return err }, func(*jsontext.Decoder) error { return err }}
	}
	for name, v := range map[string]*scripted{
		"one value": {
			func(enc *jsontext.Encoder) error { return jsonv2.MarshalEncode(enc, []string{"<"}) },
			(*jsontext.Decoder).SkipValue,
		},
		"no value": failing(nil), "declining": failing(errors.ErrUnsupported), "an error": failing(io.ErrNoProgress),
	} {
		var results [2][]any
		for i, e := range []Encoder{newEncoder(), new(unseatedEncoder)} {
			e.Begin(&EncodingCall{Options: opts, EscapeHTML: true})
			text, err := e.CallMethod(new(OutputPlace), v)
			results[i] = append(results[i], string(text), err)
		}
		for i, d := range []Decoder{newDecoder(), new(unseatedDecoder)} {
			d.Begin([]byte(`[1,[2],3]`), &DecodingCall{Options: opts})
			end, err := d.CallMethod(InputPlace{Index: 3, Object: -1}, v)
			results[i] = append(results[i], end, err)
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("%s: seated %v, unseated %v", name, results[0], results[1])
		}
	}
}
