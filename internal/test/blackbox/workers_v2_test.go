//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

// A waypoint is the place at which it is read or written.
type waypoint struct{ Place string }

func (waypoint) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String(fmt.Sprint(enc.StackDepth(), enc.StackPointer(), enc.OutputOffset())))
}

func (w *waypoint) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	w.Place = fmt.Sprint(dec.StackDepth(), dec.StackPointer(), dec.InputOffset())
	return dec.SkipValue()
}

func init() {
	oddLoads = append(oddLoads, waypoint{}, waypoint{}, waypoint{}, waypoint{}, waypoint{}, waypoint{})
}

func TestWorkersShowMethodsTheirTruePlace(t *testing.T) {
	testenv.ShareFrom(t, 400)
	list := "[" + strings.Repeat(`{"a":[1, {}]}, `, 200) + "{}]"
	text := []byte(`{"x":` + list + `,"y":` + list + `}`)
	var got, want map[string][]map[string][]waypoint
	err, wantErr := json.New(json.Config{Workers: 3}).Unmarshal(text, &got), stdjson.Unmarshal(text, &want)
	if err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v\nwant %v, %v", got, err, want, wantErr)
	}
}

// A relay passes its list on to json/v2, from where the settings take it back.
type relay struct{ List []float64 }

func (r relay) MarshalJSONTo(enc *jsontext.Encoder) error { return jsonv2.MarshalEncode(enc, r.List) }

func TestWorkersLoseNothingThatAMethodPassesOn(t *testing.T) {
	testenv.ShareFrom(t, 400)
	v := relay{slices.Repeat([]float64{1.5}, 1000)}
	got, err := json.New(json.Config{Workers: 3, NonFiniteAsNull: true}).Marshal(v)
	if want, _ := stdjson.Marshal(v); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes, %v; want %d", len(got), err, len(want))
	}
}

// A detour passes any value on to json/v2, inside containers of its own.
type detour struct{ inside any }

func (d detour) MarshalJSONTo(enc *jsontext.Encoder) error {
	return errors.Join(
		enc.WriteToken(jsontext.BeginObject), enc.WriteToken(jsontext.String("via")), jsonv2.MarshalEncode(enc, d.inside), enc.WriteToken(jsontext.EndObject),
	)
}

func TestWorkersShowTheTruePlaceInWhatAMethodPassesOn(t *testing.T) {
	testenv.ShareFrom(t, 400)
	list := append(slices.Repeat([]any{1.5}, 300), waypoint{}, 1.5, map[string]any{"deep": []any{waypoint{}}})
	v := map[string]any{"outer": []any{1, detour{map[string]any{"a": waypoint{}, "b": list, "c": list, "d": waypoint{}}}, waypoint{}}}
	got, err := json.New(json.Config{Workers: 3, NonFiniteAsNull: true}).Marshal(v)
	if want, _ := stdjson.Marshal(v); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %s, %v\nwant %s", bytes.ReplaceAll(got, []byte("1.5,"), nil), err, bytes.ReplaceAll(want, []byte("1.5,"), nil))
	}
}

func TestWorkersForgetThePlacesOfAnEarlierEncode(t *testing.T) {
	testenv.ShareFrom(t, 400)
	api := json.New(json.Config{Workers: 3})
	for length := 2000; length > 100; length -= 50 { // Many calls, since the pool need not return the same state.
		v := make([]struct {
			A int
			B *waypoint
		}, length)
		v[length-1].B = new(waypoint)
		var got bytes.Buffer
		err := api.NewEncoder(&got).Encode(v)
		if want, _ := stdjson.Marshal(v); err != nil || got.String() != string(want)+"\n" {
			t.Errorf("%d elements: got %d bytes, %v; want %d", length, got.Len(), err, len(want)+1)
		}
	}
}

func TestWorkersReadTheTextBeforeVariantsOnce(t *testing.T) {
	testenv.ShareFrom(t, 400)
	variant := bundle{Inside: append(slices.Repeat([]any{1.5}, 100), waypoint{})}
	v := map[string]any{"a": strings.Repeat(`"`, 4<<20)}
	for i := range 1000 {
		v[fmt.Sprint("b", i)] = variant
	}
	timed := func(workers int) ([]byte, time.Duration) {
		codecs := []json.Codec{json.TypeCodec[bundle]{Encode: encodeBundle}, json.Union("kind", map[string]freight{"bundle": bundle{}})}
		start := time.Now()
		out, err := json.New(json.Config{Workers: workers, Codecs: codecs}).Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		return out, time.Since(start)
	}
	want, alone := timed(1)
	if got, shared := timed(3); !bytes.Equal(got, want) || shared > 30*alone+time.Second {
		t.Errorf("got %d bytes in %v; one worker gives %d in %v", len(got), shared, len(want), alone)
	}
}
