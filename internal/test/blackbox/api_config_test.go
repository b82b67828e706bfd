package json_test

import (
	"reflect"
	"testing"

	"github.com/briskjson/json"
)

func TestConfigGivesACopyOfTheSettings(t *testing.T) {
	codecs := []json.Codec{json.TypeCodec[int]{}}
	api := json.New(json.Config{Codecs: codecs, Relaxed: true, MaxDepth: 1 << 30, MaxValueSize: -1})
	codecs[0], api.Config().Codecs[0] = nil, nil
	want := json.Config{Codecs: []json.Codec{json.TypeCodec[int]{}}, Relaxed: true, MaxDepth: 100_000}
	if got := api.Config(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, api := range []*json.API{nil, new(json.API)} {
		if got := api.Config(); !reflect.DeepEqual(got, json.Config{}) {
			t.Errorf("got %+v, want the zero Config", got)
		}
	}
}
