package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

var styles = []Style{{}, {"", "\t"}, {" ", "  "}, {">", "-="}, {strings.Repeat("p", 300), "é"}}

// agree checks all three functions against encoding/json, on a copy of src that ends at guarded's end.
func agree(t *testing.T, guarded, src []byte, styles []Style) {
	t.Helper()
	src = append(guarded[len(guarded)-len(src):][:0], src...)
	compare := func(name string, ours, standard func(*bytes.Buffer) error) {
		t.Helper()
		got, want := bytes.NewBufferString("x"), bytes.NewBufferString("x")
		gotErr, wantErr := ours(got), standard(want)
		if !bytes.Equal(got.Bytes(), want.Bytes()) || !reflect.DeepEqual(gotErr, wantErr) {
			t.Fatalf("%s of %.200q:\n got %.200q, %v\nwant %.200q, %v", name, src, got, gotErr, want, wantErr)
		}
	}
	compare("Compact",
		func(b *bytes.Buffer) error { return Compact(b, src) },
		func(b *bytes.Buffer) error { return json.Compact(b, src) })
	compare("AppendEscaped",
		func(b *bytes.Buffer) error { b.Write(AppendEscaped(nil, src, EscapeHTML)); return nil },
		func(b *bytes.Buffer) error { json.HTMLEscape(b, src); return nil })
	for _, style := range styles {
		compare(fmt.Sprintf("Indent %.9q", style),
			func(b *bytes.Buffer) error { return Indent(b, src, style) },
			func(b *bytes.Buffer) error { return json.Indent(b, src, style.Prefix, style.Indent) })
	}
}

func TestCorpusFormatsAlike(t *testing.T) {
	for _, file := range testenv.Corpus(t) {
		agree(t, testenv.Guarded(t, len(file.Data)), file.Data, styles[2:3])
	}
}

func TestConformanceCasesFormatAlike(t *testing.T) {
	guarded := testenv.Guarded(t, 1<<20)
	for _, file := range testenv.Shared(t, "conformance/jsontestsuite/*.json") {
		if len(file.Data) < 2000 {
			agree(t, guarded, file.Data, styles)
		} else {
			agree(t, guarded, file.Data, styles[:1])
		}
	}
}

func randomText(random *rand.Rand, depth int) string {
	pick := func(most int, parts ...string) (s string) {
		for range random.IntN(most + 1) {
			s += parts[random.IntN(len(parts))]
		}
		return s
	}
	blanks := func() string { return pick(2, "", " ", "\n", "\t", "\r\n", "           ") }
	quoted := func() string {
		return `"` + pick(12, "abcde", " ", `\\`, `\"`, "<", ">", "&", "=", "\u2028", "\u2029", "…", "\xe2", "[", ",", ":", "!") + `"`
	}
	var value string
	switch kind := random.IntN(2 + 2*min(depth, 1)); kind {
	case 0:
		value = quoted()
	case 1:
		value = []string{"0", "true", "null", "-1.5e+10", strings.Repeat("9", 1+random.IntN(40))}[random.IntN(5)]
	default:
		parts := make([]string, random.IntN(4))
		for i := range parts {
			parts[i] = randomText(random, depth-1)
			if kind == 3 {
				parts[i] = blanks() + quoted() + blanks() + ":" + parts[i]
			}
		}
		value = "[{"[kind-2:kind-1] + strings.Join(parts, ",") + blanks() + "]}"[kind-2:kind-1]
	}
	return blanks() + value + blanks()
}

func TestRandomTextFormatsAlike(t *testing.T) {
	random, guarded := rand.New(rand.NewPCG(1, 2)), testenv.Guarded(t, 1<<20)
	for range testenv.Rounds(5000) {
		agree(t, guarded, []byte(randomText(random, 3)), styles)
	}
}

func TestIndentEndsWithAPrefixAndNoIndentation(t *testing.T) {
	var b bytes.Buffer
	if err := Indent(&b, []byte("[1]\n  "), Style{Prefix: ">"}); err != nil || !strings.HasPrefix(b.String(), "[\n>1\n>]\n") {
		t.Errorf("got %q, %v", &b, err)
	}
}

func TestSourceMayBeTheBufferItself(t *testing.T) {
	const text = `{ "a" : [ 1, 2, {"b":"some longer text"} ] }`
	b := bytes.NewBuffer(append(make([]byte, 0, 1000), text...))
	src := b.Bytes()
	b.Reset()
	if err := Compact(b, src); err != nil || b.String() != `{"a":[1,2,{"b":"some longer text"}]}` {
		t.Fatalf("got %q, %v", b, err)
	}
	src = b.Bytes()
	b.Reset()
	if err := Indent(b, src, Style{}); err != nil || b.String() != "{\n\"a\": [\n1,\n2,\n{\n\"b\": \"some longer text\"\n}\n]\n}" {
		t.Fatalf("got %q, %v", b, err)
	}
}

func BenchmarkFormat(b *testing.B) {
	for _, file := range testenv.Corpus(b) {
		for _, f := range []struct {
			name string
			run  func(*bytes.Buffer, []byte) error
		}{
			{"Compact", Compact},
			{"Compact-std", json.Compact},
			{"Indent", func(dst *bytes.Buffer, src []byte) error { return Indent(dst, src, Style{Indent: "  "}) }},
			{"Indent-std", func(dst *bytes.Buffer, src []byte) error { return json.Indent(dst, src, "", "  ") }},
		} {
			b.Run(file.Name+"/"+f.name, func(b *testing.B) {
				var dst bytes.Buffer
				b.SetBytes(int64(len(file.Data)))
				for b.Loop() {
					dst.Reset()
					if err := f.run(&dst, file.Data); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
