//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package trust

import (
	"bytes"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
	v2 "github.com/briskjson/json/v2"
)

func TestKeptValuesOfV2HoldToTheBound(t *testing.T) {
	testenv.SkipUnderRace(t)
	// Json/v2 allows the option "string" only for numbers, so another field hides that one.
	type forV2 struct {
		*message
		Quoted *string
	}
	target := func(v any) any { return &forV2{v.(*message), &v.(*message).Quoted} }
	checkBound(t, eachMessage(t, func(data []byte, v any) error { return v2.Unmarshal(data, target(v)) }))
	checkBound(t, eachMessage(t, func(data []byte, v any) error { return v2.UnmarshalRead(bytes.NewReader(data), target(v)) }))
}
