//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"reflect"
	"strings"
	"testing"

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
