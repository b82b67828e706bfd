package json_test

import (
	"strings"
	"testing"

	"github.com/briskjson/json"
)

func TestCopyOfADecoderHasItsOwnSettings(t *testing.T) {
	first := json.NewDecoder(strings.NewReader(`1 2 3 {"x":4} {"x":5}`))
	second := *first
	second.UseNumber()
	second.DisallowUnknownFields()
	for i, want := range []any{1.0, json.Number("2"), 3.0} {
		var got any
		if err := []*json.Decoder{first, &second}[i%2].Decode(&got); got != want || err != nil {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	}
	if lenient, strict := first.Decode(new(struct{})), second.Decode(new(struct{})); lenient != nil || strict == nil {
		t.Errorf("got %v and %v", lenient, strict)
	}
}

func TestResetOfACopyLeavesTheOriginalAlone(t *testing.T) {
	first := json.NewDecoder(strings.NewReader("1 2"))
	first.UseNumber()
	first.More()
	second := *first
	second.Reset(strings.NewReader("3"))
	var a, b any
	if errB, errA := second.Decode(&b), first.Decode(&a); a != json.Number("1") || b != json.Number("3") {
		t.Errorf("got %#v, %v and %#v, %v", a, errA, b, errB)
	}
}

func TestCopyOfAnEncoderHasItsOwnSettings(t *testing.T) {
	var out strings.Builder
	first := json.NewEncoder(&out)
	second := *first
	second.SetEscapeHTML(false)
	second.SetIndent("", " ")
	_, _ = first.Encode([]string{"<"}), second.Encode([]string{"<"})
	if want := "[\"\\u003c\"]\n[\n \"<\"\n]\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
