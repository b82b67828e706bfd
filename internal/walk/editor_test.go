package walk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/pathmodel"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func textOf(written []byte) Text {
	written = bytes.TrimSpace(written)
	return Text{written, rules.Relax(written)}
}

// streamed returns what e makes of a text that arrives in parts of random sizes.
func streamed(s random.Source, e *Editor, rest Text, small int) ([]byte, error) {
	var out bytes.Buffer
	err := e.Stream(&out, Parts{Small: small, Largest: 1000, Next: func() (part Text, err error) {
		size := min(1+s.IntN(30), rest.size())
		if size == 0 {
			return Text{}, io.EOF
		}
		part, rest = rest.slice(0, size), rest.slice(size, rest.size())
		return part, nil
	}})
	return out.Bytes(), err
}

var lineEnds = regexp.MustCompile(`\r?\n`)

func TestEditorStreamsWhatItMakesInMemory(t *testing.T) {
	var unique rules.Rules
	unique.Set(options.RejectDuplicateNames, true)
	for seed := range uint64(testenv.Rounds(6000)) {
		s := random.New(seed)
		document := pathmodel.Document(s)
		decoded, _ := pathmodel.Decode(document)
		hasRepeats := unique.Check(document) != nil
		if s.OneIn(3) {
			document = lineEnds.ReplaceAllFunc(bytes.TrimSpace(document), func(end []byte) []byte {
				return fmt.Appendf(nil, random.Pick(s, "%s", " // one, two%s", "%s/* ] */"), end)
			})
		}
		where, value := pathmodel.Draw(s, decoded, true).Text, random.Pick(s, "", "", "7", `{"k":[7]}`)
		steps, _ := path.ParseEach(nil, where)
		more, _ := path.ParseEach(nil, pathmodel.Draw(s, decoded, true).Text)
		e, err := NewSetter(where, steps, []byte(value), false)
		if value == "" && len(steps) > 0 && len(more) > 0 {
			e = NewDeleter([][]path.Step{steps, more})
		} else if value == "" || err != nil {
			continue
		}
		want, wantErr := e.Change(textOf(document))
		want, wantFinds := bytes.Clone(want), e.Finds(0) || e.Finds(len(e.paths)-1)
		got, err := streamed(s, e, textOf(document), s.IntN(60))
		agrees := (err == nil) == (wantErr == nil)
		if err == nil && agrees {
			gotValue, _ := pathmodel.Decode(rules.Relax(got))
			wantValue, _ := pathmodel.Decode(rules.Relax(want))
			isExact := value == "" || value == "7" && !hasRepeats && e.reaches[0].taken == len(steps) && !strings.Contains(where, "[]")
			agrees = reflect.DeepEqual(gotValue, wantValue) && (!isExact || bytes.Equal(got, want)) &&
				wantFinds == (e.Finds(0) || e.Finds(len(e.paths)-1))
		}
		if !agrees {
			t.Fatalf("seed %d: %q at %v in %s\n got %s, %v\nwant %s, %v", seed, value, e.paths, document, got, err, want, wantErr)
		}
	}
}

func TestEditorSetsInLargeContainers(t *testing.T) {
	const pretty = "{\n\t\"a\": [\n\t\t{\n\t\t\t\"b\": 1\n\t\t},\n\t\t{},\n\t\t{\n\t\t\t\"b\": 2 // last\n\t\t}\n\t],\n\t\"c\": null\n}"
	for _, c := range []struct {
		document, where, want string
		err                   error
	}{
		{document: pretty, where: ".a[].b"},
		{document: pretty, where: ".a[].new.deep"},
		{document: pretty, where: ".a.3"},
		{document: pretty, where: ".a.-"},
		{document: pretty, where: ".c[0]"},
		{document: pretty, where: ".new"},
		{document: pretty, where: ".a.4", err: path.ErrNotFound},
		{document: `{"a": {"x": 1}, "z": [1, 2]}`, where: ".a.b"},
		{document: `{"a":{"x":1},"a\u002eb":2}`, where: ".a.b", err: path.ErrBadPath},
		{document: `{"a":"a long string"}`, where: ".a[]", err: path.ErrNotFound},
		{document: `{"a":[{"b":"old"},5],"a":[{}]}`, where: ".a[].b", want: `{"a":[{},5],"a":[{"b":{"k":[7]}}]}`},
		{document: `{"\ud800":1,"\ud801":2}`, where: ".\uFFFD", err: fault.ErrDuplicateName},
		{document: `{"` + strings.Repeat("n", 2000) + `":1}`, where: ".a", err: fault.ErrLimit},
	} {
		steps, _ := path.ParseEach(nil, c.where)
		e, _ := NewSetter(c.where, steps, []byte(`{"k":[7]}`), false)
		smalls := []int{1, 18}
		if want, _ := e.Change(textOf([]byte(c.document))); c.want == "" {
			c.want = string(want)
		} else {
			smalls = smalls[1:]
		}
		for _, small := range smalls {
			got, err := streamed(random.New(1), e, textOf([]byte(c.document)), small)
			if !errors.Is(err, c.err) || err == nil && string(got) != c.want {
				t.Errorf("%s in %.100s, holding %d bytes:\n got %s, %v\nwant %s, %v", c.where, c.document, small, got, err, c.want, c.err)
			}
		}
	}
}
