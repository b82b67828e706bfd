package compat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// The fuzz targets here compare with encoding/json. Those in the other fuzz_ files cover what that package
// lacks, and compare with the models in fuzz_model_test.go. tools/fuzz runs them all.

// maxFuzzed passes the sizes of a block, a first buffer and a scanned container, and stays below the depth limit.
const maxFuzzed = 9000

// fuzzTexts returns seeds, most of them long enough for the vector code.
func fuzzTexts() []string {
	texts := append([]string{
		orderText, orderText + padding, ``, `tru`, `"\ud83d\ude42\ud800x\u00e9é` + "\xff\"", rep("[", 70) + rep(`{"a":`, 70) + "1" + rep("}", 70) + rep("]", 70),
		`[` + rep(`-0.5e-7,12345678901234567890,1e308,0,`, 8) + `4.9e-324]`, `"` + rep(`añ€🙂\\\"\n\u2028<`, 20) + `"`,
		`{"a":1,"\u0061":2,"b":{"a":[true,false,null]}}` + padding, `[` + rep(orderText+",\n\t", 4200/len(orderText)) + `{}]`,
	}, everyKindOfValue...)
	s := random.New(1)
	for range 12 {
		texts = append(texts, s.JSON(4), string(testenv.RandomJSON(s.Rand)), s.Break(s.JSON(4)))
	}
	return texts
}

// A fuzzCase is one input. Its seed picks the kernel, and through Source whatever else a target varies.
type fuzzCase struct {
	*testing.T
	random.Source
	data []byte // next to an unmapped page
	text string // the same bytes
}

// fuzzer returns a function that runs check on one input, and fails if that was changed.
func fuzzer(f *testing.F) func(t *testing.T, data []byte, seed uint64, check func(fuzzCase)) {
	guarded, kernels := testenv.Guarded(f, maxFuzzed), kernel.Available()
	return func(t *testing.T, data []byte, seed uint64, check func(fuzzCase)) {
		c := fuzzCase{T: t, Source: random.New(seed), text: string(data[:min(len(data), maxFuzzed)])}
		defer kernel.Use(kernels[seed%uint64(len(kernels))])()
		c.data = guarded[len(guarded)-len(c.text):]
		if c.OneIn(4) {
			c.data = guarded[:len(c.text)]
		}
		copy(c.data, c.text)
		check(c)
		if string(c.data) != c.text {
			t.Errorf("the input became %q", c.data)
		}
	}
}

func fuzz(f *testing.F, texts []string, check func(fuzzCase)) {
	for i, text := range thinned(texts) {
		for k := range 3 {
			f.Add([]byte(text), uint64(3*i+k))
		}
	}
	run := fuzzer(f)
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) { run(t, data, seed, check) })
}

// agree is the function of that name, but passes an input on which encoding/json panics.
func (c fuzzCase) agree(run script) {
	c.Helper()
	if want := play(c.T, reference, run); want.panicked == "" {
		report(c.T, differences(play(c.T, library, run), want))
	}
}

// sameError fails unless a caller cannot tell the errors apart.
func (c fuzzCase) sameError(call string, got, want error) {
	c.Helper()
	if describe(got) != describe(want) {
		c.Fatalf("%s of %s:\n got %s\nwant %s", call, label(c.text), describe(got), describe(want))
	}
}

// reader returns the text in random pieces.
func (c fuzzCase) reader() io.Reader { return new(c.Reader(c.text)) }

func FuzzValid(f *testing.F) {
	fuzz(f, fuzzTexts(), func(c fuzzCase) {
		valid := json.Valid(c.data)
		wantEnd, wantStatus := firstValue(c.text)
		for _, name := range kernel.Available() {
			restore := kernel.Use(name)
			got := brisk.Valid(c.data)
			end, status := scanInPieces(c.data, c.Reader(c.text).Cuts)
			restore()
			if got != valid || end != wantEnd || status != wantStatus {
				c.Errorf("%s, %s: Valid %t, want %t; in pieces, status %d at %d, want %d at %d", name, label(c.text), got, valid, status, end, wantStatus, wantEnd)
			}
		}
	})
}

func scanInPieces(data []byte, cuts []int) (end int, status scan.Status) {
	var v scan.Validator
	v.Reset(options.StandardDepth)
	for _, cut := range append(cuts, len(data)) {
		n, status := v.Scan(data[end:cut])
		end += n
		if status != scan.More {
			return end, status
		}
	}
	if v.Finish() {
		return end, scan.Done
	}
	return end, scan.More
}

func FuzzUnmarshalAny(f *testing.F) {
	fuzz(f, fuzzTexts(), func(c fuzzCase) {
		c.agree(func(j *impl, r *record) {
			for _, v := range []any{new(any), new([]any), new([]float32), new([]int64), new(map[string]string), &map[string]any{"a": 1}} {
				r.val(fmt.Sprintf("%T <- %s", v, label(c.text)), v, j.Unmarshal(c.data, v))
			}
		})
		c.checkExplain(brisk.Unmarshal(c.data, new(any)))
	})
}

// Everything has a field for each way in which a value can be encoded or decoded.
type Everything struct {
	Doc
	*Title
	Left
	Right
	Bool     bool
	Int      int
	I8       int8
	U16      uint16
	U64      uint64 `json:"u64,omitempty"`
	F32      float32
	F64      float64  `json:"a_name_of_more_than_sixteen_bytes"`
	Str      string   `json:"kſ<é>"`
	QuotedI  int32    `json:",string"`
	QuotedF  *float64 `json:",string"`
	QuotedU  uint64   `json:",string"`
	QuotedS  string   `json:",string"`
	QuotedB  bool     `json:",string"`
	Bytes    []byte
	Number   json.Number
	Raw      json.RawMessage
	Time     time.Time `json:",omitzero"`
	Addr     netip.Addr
	Any      any
	Ptr      **Pair
	Ints     []int
	Floats   [][2]float64
	Strings  []string
	Pairs    []Pair
	Ptrs     []*Pair
	Array    [3]uint8
	Texts    map[string]string
	Anys     map[string]any
	Times    map[string]time.Time
	Blobs    map[string][]byte
	ByInt    map[int16]Pair
	ByText   map[Shout][]bool
	Seen     SeenJSON
	SeenText *SeenText
	Tree     Tree
	Ignored  int `json:"-"`
}

var everythingType = reflect.TypeFor[Everything]()

// everythingTexts returns seeds that suit an Everything, more or less.
func everythingTexts() []string {
	texts := []string{`{"Time":"2020-02-29T01:02:03.5+01:00","Addr":"::1","K\u017f<é>":"x","quotedf":"1e3","ByInt":{"-7":{"a":1}},"u":[{}]}`}
	for s := random.New(2); len(texts) < 40; {
		if v := s.Value(everythingType); !hasAmbiguousKeys(v) {
			if own, err := json.Marshal(v.Interface()); err == nil {
				texts = append(texts, string(own), s.Mutate(string(own)))
			}
		}
	}
	for field := range everythingType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if own, err := json.Marshal(sample(field.Type, 3).Interface()); err == nil {
			texts = append(texts, fmt.Sprintf(`{"%s":%s}`, cmp.Or(name, field.Name), own))
		}
	}
	return texts
}

func FuzzUnmarshalStruct(f *testing.F) {
	fuzz(f, everythingTexts(), func(c fuzzCase) {
		filling := c.Uint64()
		options, configure := decoderOptions(c.Source)
		c.agree(func(j *impl, r *record) {
			zero, filled, streamed := new(Everything), sample(everythingType, filling).Interface(), new(Everything)
			r.val("into zero <- "+label(c.text), zero, j.Unmarshal(c.data, zero))
			r.val("into filled <- "+label(c.text), filled, j.Unmarshal(c.data, filled))
			r.val(options+" <- "+label(c.text), streamed, configure(j.NewDecoder(evenly(c.text))).Decode(streamed))
		})
		c.checkExplain(brisk.Unmarshal(c.data, new(Everything)))
	})
}

// checkExplain holds Explain to the place of an error of Unmarshal.
func (c fuzzCase) checkExplain(err error) {
	_ = brisk.Explain(c.data[:c.IntN(len(c.data)+1)], err) // other data than the error's must do no harm
	explained := brisk.Explain(c.data, err)
	place, ok := errors.AsType[*brisk.PositionError](explained)
	if !errors.Is(explained, err) {
		c.Fatalf("Explain turns %v into %v", err, explained)
	}
	if !json.Valid(c.data) {
		want, status := firstValue(c.text)
		if status == scan.Done {
			want = len(c.text) - len(strings.TrimLeft(c.text[want:], blanks))
		}
		if !ok || place.Offset != int64(want) {
			c.Fatalf("%s: %#v, want the offset %d", label(c.text), explained, want)
		}
	}
	if ok {
		lines := strings.Split(c.text[:place.Offset], "\n")
		if place.Line != len(lines) || place.Column != 1+utf8.RuneCountInString(lines[len(lines)-1]) {
			c.Fatalf("%s: %v, at the offset %d", label(c.text), place, place.Offset)
		}
	}
}

func FuzzMarshal(f *testing.F) {
	fuzz(f, append(fuzzTexts(), everythingTexts()[:12]...), func(c fuzzCase) {
		var decoded any
		var typed Everything
		_, _ = json.Unmarshal(c.data, &decoded), json.Unmarshal(c.data, &typed) // what they leave will do
		words := map[string]string{}
		for word := range strings.SplitSeq(c.text, ",") {
			words[word] = word
		}
		var bits uint64
		for _, b := range c.data[:min(len(c.data), 8)] {
			bits = bits<<8 | uint64(b)
		}
		values := []any{
			decoded, &typed, c.text, c.data, json.RawMessage(c.data), json.Number(c.text), Says(c.text), Shout(c.text), words,
			math.Float64frombits(bits), math.Float32frombits(uint32(bits)), []any{bits, int64(bits), time.Unix(int64(bits)>>26, int64(bits%1e9)).UTC()},
			sample(everythingType, c.Uint64()).Interface(),
		}
		v := random.Pick(c.Source, values...)
		c.agree(func(j *impl, r *record) {
			r.reformat(j, c.data)
			for _, v := range []any{decoded, v} {
				if !hasAmbiguousKeys(reflect.ValueOf(v)) {
					r.encodeEveryWay(j, fmt.Sprintf("%T from %s", v, label(c.text)), v)
				}
			}
		})
		if want, err := json.Marshal(v); err == nil && !hasAmbiguousKeys(reflect.ValueOf(v)) {
			if got, err := brisk.Append(make([]byte, 1, 1+c.IntN(2*len(want))), v); err != nil || !bytes.Equal(got[1:], want) {
				c.Errorf("Append gives %q, %v, want %q", got, err, want)
			}
		}
	})
}

func FuzzDecoder(f *testing.F) {
	fuzz(f, streamTexts(), func(c fuzzCase) {
		src := c.Reader(c.text)
		if at := c.IntN(len(c.text) + 1); c.OneIn(4) && !endsToken(c.text, at) {
			src.Err, src.ErrAt, src.Recovers = errBoom, at, c.OneIn(2)
		}
		letters := random.Pick(c.Source, "TTTTTTMMMOOBARPNS", "TTTMO", "ARPMOB", rep("T", 60)+"MOBAR")
		sequence := make([]byte, 1+c.IntN(2*len(letters)+20))
		for i := range sequence {
			sequence[i] = letters[c.IntN(len(letters))]
		}
		_, configure := decoderOptions(c.Source)
		alignReads(&src, func(j *impl, own *random.Reader, through io.Reader) {
			new(record).calls(configure(j.NewDecoder(through)), own, string(sequence))
		})
		c.agree(func(j *impl, r *record) {
			own := src
			r.calls(configure(j.NewDecoder(&own)), &own, string(sequence))
		})
	})
}

// streamTexts returns seeds with several values among them.
func streamTexts() []string {
	texts := append(fuzzTexts(), "[-0.5e-7", `{"total":123`, "[100,123 ")
	return append(texts, strings.Join(everyKindOfValue, "\n"), strings.Join(everyKindOfValue, ""), "\ufeff"+rep(orderText+"\r\n\n", 3)+"{\n1")
}
