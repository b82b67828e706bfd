package types

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/briskjson/json/internal/test/testenv"
)

func TestTagsMeanWhatTheyDoToEncodingJSON(t *testing.T) {
	pieces := []string{"a", "B", "€", "\t", " ", "-", "'", `"`, `\`, "`", ",", ",", ",", ":", ";", "=", "1", "\xff",
		"omitempty", "omitzero", "string", "case:strict", "case:ignore", "format:", "format:'x'", "embed"}
	random := rand.New(rand.NewPCG(1, 2))
	for range testenv.Rounds(3000) {
		var tag string
		for range random.IntN(6) {
			tag += pieces[random.IntN(len(pieces))]
		}
		typ := reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag))}})
		flat, v := Of(typ), reflect.New(typ)
		for n := range 2 {
			v.Elem().Field(0).SetInt(int64(n))
			got := map[string]any{}
			for _, f := range flat.Fields {
				switch {
				case n == 0 && (f.OmitEmpty || f.OmitZero):
				case f.Quoted:
					got[f.Name] = fmt.Sprint(n)
				default:
					got[f.Name] = float64(n)
				}
			}
			var want map[string]any
			encoded, err := json.Marshal(v.Interface())
			if (err != nil) != (flat.FormatTag != nil) || err == nil && (json.Unmarshal(encoded, &want) != nil || !reflect.DeepEqual(got, want)) {
				t.Fatalf("tag %q: got %v and %v, want %s and %v", tag, got, flat.FormatTag, encoded, err)
			}
		}
	}
}

func TestFoldingAgreesWithEqualFold(t *testing.T) {
	for r := range rune(0x20000) {
		name := string(r)
		folded := string(AppendFolded(nil, name))
		if !strings.EqualFold(name, folded) || folded != string(AppendFolded(nil, string(unicode.SimpleFold(r)))) {
			t.Fatalf("%U folds to %q", r, folded)
		}
	}
}
