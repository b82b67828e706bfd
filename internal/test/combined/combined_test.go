package combined

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// A trial is one valid text in one world, with the value and the faults of the model.
type trial struct {
	*testing.T
	model
	api  *json.API
	data []byte
	want reflect.Value
}

func newTrial(t *testing.T, w *world, api *json.API, target reflect.Type, text string) *trial {
	tr := &trial{t, model{world: w}, api, []byte(text), reflect.New(target).Elem()}
	tr.decode(bytes.TrimSpace(tr.data), tr.want, place{})
	return tr
}

func (tr *trial) fail(format string, args ...any) {
	tr.Helper()
	tr.Fatalf("%s\ntext: %s\nfaults: %v\ntype: %v\nunions: %v\nhooks: %t\n%+v",
		fmt.Sprintf(format, args...), tr.data, tr.faults, tr.want.Type(), tr.unions, tr.hasHooks, tr.Config)
}

func (tr *trial) newTarget() any { return reflect.New(tr.want.Type()).Interface() }

// compare checks the result of one way to decode.
func (tr *trial) compare(way string, target any, err error) {
	tr.Helper()
	if !tr.explains(err) {
		tr.fail("%s gave the error %v", way, err)
	}
	if got := reflect.ValueOf(target).Elem(); err == nil && !reflect.DeepEqual(got.Interface(), tr.want.Interface()) {
		tr.fail("%s gave %+v, want %+v", way, got, tr.want)
	}
}

func (tr *trial) checkDecoding() {
	for way, decode := range map[string]func(target any) error{
		"Unmarshal": func(v any) error { return tr.api.Unmarshal(tr.data, v) },
		"Decode":    func(v any) error { return tr.api.NewDecoder(iotest.HalfReader(bytes.NewReader(tr.data))).Decode(v) },
		"Value.Decode": func(v any) error {
			doc, err := tr.api.Parse(tr.data)
			if err != nil {
				return err
			}
			return doc.Root().Decode(v)
		},
	} {
		target := tr.newTarget()
		tr.compare(way, target, decode(target))
	}
}

// checkPrefixes passes longer and longer prefixes to UnmarshalPartial, with one target for all if reuse is set.
func (tr *trial) checkPrefixes(s random.Source, reuse bool) {
	isFaultless := !slices.ContainsFunc(tr.faults, func(f fault) bool { return !f.waits() })
	data, target := append(bytes.Clone(bytes.TrimSpace(tr.data)), ' '), tr.newTarget() // The blank ends a number.
	for cut := 0; cut < len(data)-1; cut += 1 + s.IntN(1+len(data)/10) {
		complete, err := tr.api.UnmarshalPartial(data[:cut], target)
		if complete || isFaultless && err != nil || errors.Is(err, json.ErrRequired) || errors.Is(err, json.ErrConstraint) || errors.Is(err, errRule) {
			tr.fail("the prefix %s gave %t and %v", data[:cut], complete, err)
		}
		if !reuse || !isFaultless {
			target = tr.newTarget()
		}
	}
	complete, err := tr.api.UnmarshalPartial(data, target)
	if !complete {
		tr.fail("the whole text is not complete")
	}
	tr.compare("UnmarshalPartial", target, err)
}

// checkRefusal breaks the text, and decodes that into a zero target and into a filled one. Both must stay as they are.
func (tr *trial) checkRefusal(s random.Source, filling []byte) {
	cut := s.IntN(len(tr.data) + 1)
	broken := slices.Concat(tr.data[:cut], []byte{0}, tr.data[cut:])
	for _, first := range [][]byte{nil, filling} {
		target, twin := tr.newTarget(), tr.newTarget()
		_, _ = tr.api.Unmarshal(first, target), tr.api.Unmarshal(first, twin)
		if err := tr.api.Unmarshal(broken, target); err == nil || !reflect.DeepEqual(target, twin) {
			tr.fail("%q after %s gave %v and %+v", broken, first, err, target)
		}
	}
}

func (tr *trial) checkEncoding() {
	want, v := tr.encode(tr.want), tr.want.Addr().Interface()
	for way, encode := range map[string]func(out *bytes.Buffer) error{
		"Marshal": func(out *bytes.Buffer) error {
			text, err := tr.api.Marshal(v)
			out.Write(text)
			return err
		},
		"Encode": func(out *bytes.Buffer) error { return tr.api.NewEncoder(out).Encode(v) },
		"EncodeRow": func(out *bytes.Buffer) error {
			rows := json.NewRowEncoder(out, json.RowOptions{API: tr.api, Lines: true})
			return errors.Join(rows.EncodeRow(v), rows.Close())
		},
	} {
		var out bytes.Buffer
		if err := encode(&out); err != nil || strings.TrimSpace(out.String()) != want {
			tr.fail("%s gave %v and\n%s, want\n%s", way, err, &out, want)
		}
	}
}

func TestRandomCombinationsAgreeWithAPlainModel(t *testing.T) {
	testenv.ShareFrom(t, 64)
	accepted, refused := 0, 0
	for seed := range uint64(testenv.Rounds(100)) {
		s := random.New(seed)
		w := newWorld(s)
		api := json.New(w.Config)
		var earlier []byte
		for round := range 8 {
			texts := writer{w, s, random.Pick(s, 10, 40, 200, 1<<30), !w.RejectDuplicateNames && s.OneIn(3)}
			target, text := w.root, texts.value(w.root, 4)
			if round == 0 { // This one is for the workers.
				target, text = reflect.SliceOf(w.root), texts.array(w.root, 12, 2)
			}
			tr := newTrial(t, w, api, target, text)
			if w.RejectDuplicateNames && !api.Valid(tr.data) { // An unsuitable tag has the name of another member.
				continue
			}
			tr.checkDecoding()
			tr.checkPrefixes(s, !texts.repeats && texts.odds > 200)
			tr.checkRefusal(s, earlier)
			if earlier = tr.data; len(tr.faults) > 0 {
				refused++
				continue
			}
			accepted++
			tr.checkEncoding()
		}
	}
	if accepted < refused/4 || refused < accepted/4 {
		t.Errorf("%d texts were accepted and %d refused", accepted, refused)
	}
}

// fuzz gives check a world, and inputs that start as texts for the type that target chooses in it.
func fuzz(f *testing.F, target func(*world) reflect.Type, check func(t *testing.T, w *world, api *json.API, data []byte)) {
	worlds, apis := make([]*world, 16), make([]*json.API, 16)
	for i := range worlds {
		s := random.New(uint64(i))
		w := newWorld(s)
		w.root = target(w)
		worlds[i], apis[i] = w, json.New(w.Config)
		f.Add(uint8(i), []byte((&writer{w, s, 30, true}).value(w.root, 2)))
	}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		i := int(choice) % len(worlds)
		check(t, worlds[i], apis[i], data)
	})
}

// suitsModel reports whether the model knows all that data leads to. It repairs no UTF-8 and shortens no path. It also
// compares "null" under the option string as it is written.
func suitsModel(api *json.API, data []byte) bool {
	return len(data) < 1000 && utf8.Valid(data) && stdjson.Valid(data) && api.Valid(data) && !bytes.Contains(data, []byte(`\u006`)) && !bytes.Contains(data, []byte(`\u0075`))
}

func FuzzUnions(f *testing.F) {
	fuzz(f, func(*world) reflect.Type { return reflect.TypeFor[[]Shape]() }, func(t *testing.T, w *world, api *json.API, data []byte) {
		var shapes []Shape
		if err := api.Unmarshal(data, &shapes); !api.Valid(data) && (err == nil || shapes != nil) {
			t.Fatalf("invalid input gave %v and %v", shapes, err)
		}
		if !suitsModel(api, data) {
			return
		}
		tr := newTrial(t, w, api, w.root, string(data))
		tr.checkDecoding()
		if len(tr.faults) == 0 {
			tr.checkEncoding()
		}
	})
}

func FuzzPartial(f *testing.F) {
	fuzz(f, func(w *world) reflect.Type { return w.root }, func(t *testing.T, w *world, api *json.API, data []byte) {
		got, want := reflect.New(w.root).Interface(), reflect.New(w.root).Interface()
		complete, err := api.UnmarshalPartial(data, got)
		if whole := api.Unmarshal(data, want); complete && (fmt.Sprint(err) != fmt.Sprint(whole) || !reflect.DeepEqual(got, want)) {
			t.Fatalf("got %+v and %v, where Unmarshal gives %+v and %v", got, err, want, whole)
		}
		if suitsModel(api, data) {
			newTrial(t, w, api, w.root, string(data)).checkPrefixes(random.New(uint64(len(data))), false)
		}
	})
}
