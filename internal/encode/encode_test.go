package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/test/testenv"
)

var settings Settings

// agree checks that v gives encoding/json's bytes or error, with and without HTML escapes.
func agree(t *testing.T, v any) {
	t.Helper()
	for _, escapeHTML := range []bool{true, false} {
		var got, want bytes.Buffer
		standard := json.NewEncoder(&want)
		standard.SetEscapeHTML(escapeHTML)
		wantErr := standard.Encode(v)
		gotErr := settings.Write(&Stream{W: &got, EscapeHTML: escapeHTML}, v)
		if !bytes.Equal(got.Bytes(), want.Bytes()) || describe(gotErr) != describe(wantErr) {
			t.Fatalf("%T:\n got %.300s %.300s\nwant %.300s %.300s", v, &got, describe(gotErr), &want, describe(wantErr))
		}
	}
}

func describe(err error) string {
	text := fmt.Sprintf("%T %v", err, err)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		text += fmt.Sprint(" at ", syntax.Offset)
	}
	return text
}

type everything struct {
	Flag    bool
	Small   int8
	Int     int64
	Uint    uint64
	Float   float64
	Narrow  float32
	Text    string
	Quoted  string `json:",string"`
	Bytes   []byte
	Time    time.Time
	Raw     json.RawMessage
	Number  json.Number
	Any     any
	Pointer *int
	Ints    []int64
	Floats  [2]float64
	Texts   []string
	Labels  map[string]string
	ByID    map[int]struct{ N int }
	Absent  []int `json:",omitempty"`
	Longest bool  `json:"a_name_that_just_fits_labels"`
	TooLong int64 `json:"a_name_that_is_far_too_long_for_any_label_and_longer_than_the_room_that_is_reserved_for_a_field_too"`
	Markup  bool  `json:"<b>"`
	Empty   struct{}
}

func filledValue() *everything {
	row := func() any { return map[string]any{"a": 1.5, "b<": []any{nil, true, "x"}, strings.Repeat("k", 40): 1} }
	return &everything{
		Small: -128, Int: math.MinInt64, Uint: math.MaxUint64, Float: -1.2345678901234567e-6, Narrow: 1e-7,
		Text: "é\n<", Quoted: `"`, Bytes: []byte("twenty-three bytes long"), Raw: json.RawMessage(` [ "<" ] `),
		Time:   time.Date(2026, 3, 4, 5, 6, 7, 123456789, time.FixedZone("", -5400)),
		Number: "1e5", Any: []any{row(), row(), row()}, Pointer: new(7), Ints: []int64{math.MinInt64, 0},
		Texts: []string{"", "b"}, Labels: map[string]string{"z": "1", "y": "2", "x": "3"},
		ByID: map[int]struct{ N int }{10: {1}, 9: {2}}, TooLong: math.MinInt64,
	}
}

func TestBufferMayEndAtAnyByte(t *testing.T) {
	v := filledValue()
	want, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	guarded := testenv.Guarded(t, len(want)+2*room)
	for size := range len(want) + 2*room {
		e := &state{settings: &settings, quoter: allEscapes}
		if got := e.appendAny(guarded[len(guarded)-size:][:0], v, 0); !bytes.Equal(got, want) {
			t.Fatalf("capacity %d:\n got %s\nwant %s", size, got, want)
		}
	}
}

func TestCorpusEncodesAlike(t *testing.T) {
	for _, file := range testenv.Corpus(t) {
		var v any
		if err := json.NewDecoder(bytes.NewReader(file.Data)).Decode(&v); err != nil {
			t.Fatal(err)
		}
		agree(t, v)
		agree(t, []json.RawMessage{file.Data})
	}
}

func TestRawTextIsCheckedAlike(t *testing.T) {
	for _, file := range testenv.Shared(t, "conformance/jsontestsuite/*.json") {
		agree(t, map[string]any{"a": 1, "b": []any{2, json.RawMessage(file.Data)}})
	}
}

func TestTimesPrintAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	offsets := []int{0, 1, -1, 59, -59, 60, -60, 3600, -12600, 86399, -86399, 86400, -86400, 360000}
	for _, offset := range offsets {
		zone := time.FixedZone("", offset)
		for _, edge := range []int64{year0, year10000, 0} {
			agree(t, time.Unix(edge-int64(offset), 0).In(zone))
			agree(t, new(time.Unix(edge-int64(offset)-1, 999999999).In(zone)))
		}
	}
	var buf [room]byte
	for day := int64(year0); day < year10000; day += secondsPerDay * (1 + random.Int64N(20)) {
		unit := int64(math.Pow10(random.IntN(10)))
		instant := time.Unix(day+random.Int64N(secondsPerDay), random.Int64N(1e9)/unit*unit).UTC()
		if got, _ := putTime(buf[:0], &instant); string(got) != instant.Format(time.RFC3339Nano) {
			t.Fatalf("%v prints as %s", instant, got)
		}
	}
}

func TestBytesOfEveryLengthPrintAlike(t *testing.T) {
	data := make([]byte, 2000)
	for i := range data {
		data[i] = byte(i * i >> 3)
	}
	for n := range 40 {
		agree(t, [][]byte{data[:n], data[n:]})
	}
}

func TestDepthIsCountedAlike(t *testing.T) {
	leaves := []any{
		1, []any{}, []int{}, []int{1}, map[string]any{}, map[int]int{1: 1}, struct{}{}, [0]int{},
		struct{ A []struct{ B struct{} } }{make([]struct{ B struct{} }, 1)}, json.RawMessage(" [[]]"),
	}
	for _, v := range leaves {
		for depth := range options.StandardDepth + 1 {
			if v = []any{v}; depth >= options.StandardDepth-4 {
				agree(t, v)
			}
		}
	}
}

func TestCyclesAreBlamedAlike(t *testing.T) {
	type node struct {
		Map   map[string]any
		Slice []*node
		Next  *node
	}
	first := &node{}
	first.Map = map[string]any{"k": []any{&node{Slice: []*node{{Next: first}}}}}
	var v any = first
	for range 8 {
		agree(t, v)
		v = []any{v}
	}
}

func TestCycleOfPointersAloneIsAnError(t *testing.T) {
	type link *link
	var (
		p link
		v any
	)
	p, v = &p, &v
	for _, cycle := range []any{p, v} {
		_, err := settings.Marshal(cycle)
		if _, ok := errors.AsType[*json.UnsupportedValueError](err); !ok || !strings.Contains(err.Error(), "cycle") {
			t.Errorf("%T: %v", cycle, err)
		}
	}
}

func TestBadKeysAreReportedAlike(t *testing.T) {
	for _, m := range []any{
		map[bool]int{true: 1}, map[bool]int{}, map[struct{}]int{{}: 1}, map[any]int{1.5: 1}, map[any]int{1: 1, "a": 2},
		map[any]int{nil: 1}, map[float32]int{0.1: 1}, map[float64]int{math.Inf(1): 1}, map[*string]int{nil: 1},
		map[*[]byte]int{{1, 2}: 1}, map[chan int]int{nil: 1}, map[*time.Time]int{nil: 1, {}: 2},
		map[time.Time]int{time.Unix(year10000, 0).UTC(): 1},
	} {
		agree(t, m)
		agree(t, map[string]any{"a": "<", "b/c": []any{1, m}})
	}
}

func TestSplicedStructsEncodeAlike(t *testing.T) {
	type (
		optional struct {
			A, B int `json:",omitempty"`
		}
		lateLead struct {
			A int `json:",omitempty"`
			B optional
		}
		hopping struct {
			*optional
			Rest map[string]int `json:",embed"` //nolint:staticcheck // an option of Go 1.27
		}
		nested struct {
			AVeryLongNameThatFillsALabel struct{ Inner struct{ Empty struct{} } }
			Optional                     optional
			Late                         lateLead
			Hopping                      hopping
			Raw                          std.EmbeddedRaw
			Zero                         optional `json:",omitzero"`
			Next                         *struct{ Outer nested }
		}
	)
	filled := nested{
		Optional: optional{B: 1}, Late: lateLead{A: 2}, Hopping: hopping{&optional{3, 4}, map[string]int{"r": 5}},
		Raw: std.EmbeddedRaw{Members: json.RawMessage(`{ "r": 6 }`)}, Zero: optional{A: 7}, Next: &struct{ Outer nested }{},
	}
	agree(t, []nested{{}, filled, {Hopping: hopping{Rest: filled.Hopping.Rest}, Raw: std.EmbeddedRaw{Members: json.RawMessage(`{}`)}}})

	deep := reflect.TypeFor[optional]()
	for range 3 * mostSplicedHeight {
		deep = reflect.StructOf([]reflect.StructField{{Name: "In", Type: deep}, {Name: "After", Type: reflect.TypeFor[bool]()}})
		agree(t, reflect.Zero(deep).Interface())
	}
}

func TestNamesOfEveryLengthEncodeAlike(t *testing.T) {
	type inner struct{ N int }
	for _, length := range []int{27, 28, 29, 59, 60, 61, 200, 255*labelSize - 4, 255*labelSize - 3} {
		for _, first := range []string{"", ",omitempty"} {
			field := func(letter, options string, typ reflect.Type) reflect.StructField {
				tag := `json:"` + strings.Repeat(letter, length) + options + `"`
				return reflect.StructField{Name: letter, Type: typ, Tag: reflect.StructTag(tag)}
			}
			long := reflect.StructOf([]reflect.StructField{
				field("A", first, reflect.TypeFor[int]()), field("B", "", reflect.TypeFor[inner]()),
				field("C", ",omitempty", reflect.TypeFor[int]()),
			})
			v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "In", Type: long}})).Elem()
			for _, set := range []int{2, 0} {
				agree(t, v.Interface())
				v.Field(0).Field(set).SetInt(1)
			}
			agree(t, v.Interface())
		}
	}
}

func TestEveryByteAtEveryPlaceOfAShortStringPrintsAlike(t *testing.T) {
	all := []string{""}
	for size := 1; size <= shortString+1; size++ {
		for place := range size {
			for c := range 256 {
				s := []byte("abcdefghijklmnopq"[:size])
				s[place] = byte(c)
				all = append(all, string(s))
			}
		}
	}
	agree(t, all)
	agree(t, asFields(all))
}

type field[T any] struct {
	Value   T
	Pointer *T
	Omitted T `json:",omitempty"`
	Unusual T `json:"<,omitempty"`
}

// asFields puts each value where the loop over a struct's steps writes it.
func asFields[T any](values []T) []field[T] {
	fields := make([]field[T], len(values))
	for i, v := range values {
		fields[i] = field[T]{v, &v, v, v}
	}
	return fields
}

func TestIntegerFieldsOfEveryLengthPrintAlike(t *testing.T) {
	agree(t, asFields(edgesOf[int8]()))
	agree(t, asFields(edgesOf[uint8]()))
	agree(t, asFields(edgesOf[int16]()))
	agree(t, asFields(edgesOf[uint16]()))
	agree(t, asFields(edgesOf[int32]()))
	agree(t, asFields(edgesOf[uint32]()))
	agree(t, asFields(edgesOf[int64]()))
	agree(t, asFields(edgesOf[uint64]()))
}

func TestListsOfNarrowNumbersPrintAlike(t *testing.T) {
	agree(t, []any{edgesOf[int8](), [256]uint8(edgesOf[uint8]()), edgesOf[int16](), edgesOf[uint16]()})
	agree(t, []float32{0, 1, -0.1, 1e-7, 1e21, math.MaxFloat32, math.SmallestNonzeroFloat32})
	agree(t, []float32{1, float32(math.Inf(-1))})
	agree(t, asFields([]float32{0, 1.5, float32(math.NaN())}))
}

// Numbers and raw text of up to a word have paths of their own.
func TestShortTextsAreCheckedAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range testenv.Rounds(20_000) {
		alphabet := []string{"019.", "019.-e \x00/:\xae\xb0", "[]1, \"<"}[random.IntN(3)]
		text := make([]byte, random.IntN(10))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		agree(t, []json.RawMessage{text})
		agree(t, []json.Number{json.Number(text)})
		agree(t, std.QuotedNumber{N: json.Number(text)})
	}
}

// edgesOf returns the neighbours of each power of two and of ten, and a number with distinct digits for each.
func edgesOf[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64]() (edges []T) {
	for _, base := range []uint64{2, 10} {
		for power := uint64(1); power != 0; power *= base {
			for _, v := range []uint64{power - 1, power, power + 1, 12345678901234567890 % power} {
				edges = append(edges, T(v), -T(v))
			}
		}
	}
	return edges
}

func TestHelpersOfTheStructLoopInline(t *testing.T) {
	testenv.Inlines(t, "(*label).store", "omission.appliesByKind", "omission.appliesByWord", "storeBool", "storeNull",
		"putKnownLabel", "nameOf", "memberSite", "reserveFor", "storeWords", "storeHalves", "storeFew", "storeQuotes", "escapeMarks")
}

func TestNilAmongPointersToStructsIsNull(t *testing.T) {
	type item struct {
		A int `json:",omitempty"`
	}
	for present := range 1 << 4 {
		items := make([]*item, 4)
		for i := range items {
			if present>>i&1 != 0 {
				items[i] = &item{i}
			}
		}
		agree(t, items)
	}
}

func TestSmallIntegersPrintAlike(t *testing.T) {
	var all []int32
	for n := range int32(300) {
		all = append(all, n-150)
	}
	agree(t, all)
}

func TestLongRawTextEncodesAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		blank, suspect := []string{"", "", " ", "\n\t"}[random.IntN(4)], []string{"", "<", "&", "\u2028", "€"}[random.IntN(5)]
		raw := blank + "["
		for range random.IntN(6) {
			long := strings.Repeat("a ", random.IntN(1<<random.IntN(16)))
			raw += strings.Repeat(`{"k":-1.5},`, random.IntN(400)) + `"\"` + long + suspect + `"` + blank + ","
		}
		agree(t, json.RawMessage(raw+"null]"+blank))
	}
}

func TestStructsOfOneStepEncodeAlike(t *testing.T) {
	type hollow struct{ A, B struct{} }
	agree(t, []any{hollow{}, make([]hollow, 3), []*hollow{{}, nil, {}}, struct{ H, I hollow }{}})
}

func TestRawTextWithPunctuationEncodesAlike(t *testing.T) {
	for gap := range 140 {
		for _, last := range []string{`"”"`, "\"\u2028\"", "\"\xe2\"", `"<"`, ` 1`, "\"\xe2\xe2\x80\xa9\""} {
			agree(t, json.RawMessage(`["`+strings.Repeat("a ", gap)+`— “",0,"`+strings.Repeat("b", 140-gap)+`",`+last+`]`))
		}
	}
}

func TestLoneScalarsEncodeAlike(t *testing.T) {
	type name string
	values := []any{
		true, int8(-8), int16(-16), int32(math.MinInt32), int64(math.MinInt64), uint8(8), uint32(math.MaxUint32), uint64(math.MaxUint64),
		float32(0.1), -1.2345678901234567e-6, 5e-324, math.NaN(), name("n"), json.Number("x"), time.Second, (*int)(nil), new(new(1)), nil,
	}
	for size := range 70 {
		values = append(values, strings.Repeat("a", size))
		for at := range size {
			values = append(values, strings.Repeat("a", at)+"\"<\n\xff"[at%4:][:1]+strings.Repeat("a", size-at-1))
		}
	}
	for _, v := range values {
		pointer := any(&v)
		if v != nil {
			p := reflect.New(reflect.TypeOf(v))
			p.Elem().Set(reflect.ValueOf(v))
			pointer = p.Interface()
		}
		for _, v := range []any{v, pointer} {
			want, wantErr := json.Marshal(v)
			if got, err := settings.Marshal(v); !bytes.Equal(got, want) || describe(err) != describe(wantErr) {
				t.Errorf("%#v: got %s, %v; want %s, %v", v, got, err, want, wantErr)
			}
		}
	}
}

func TestListsOfFloat32PrintAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	floats := make([]float32, 20_000)
	for i := range floats {
		exponent, digits := 100+random.Uint32N(50), random.Uint32()<<(9+random.IntN(24))>>9
		floats[i] = math.Float32frombits(random.Uint32()<<31 | exponent<<23 | digits)
	}
	agree(t, floats)
	agree(t, [][]float32{{0}, {0.1}, {0.1, 0}, {0, 0.1}})
	agree(t, []float32{0.1, float32(math.Inf(1)), 0.1})
}

func TestOneOddCharacterAtEveryPlaceOfALongerStringPrintsAlike(t *testing.T) {
	type field struct{ Text string }
	var fields []field
	for _, odd := range []string{"", `"`, `\`, "\x1f", "&", "\u2028", "\u2029", "”", "\xe2\x80", "\x80", "\xf0\x9f\x99", "a"} {
		for _, size := range []int{16, 17, 31, 32, 33, 48, 63, 64, 65, 96, 127, 128, 129} {
			for at := range size {
				fields = append(fields, field{strings.Repeat("a", at) + odd + strings.Repeat("a", size-at-1)})
			}
		}
		wide := strings.Repeat("é荷🙂", 20)
		for at := range len(wide) {
			fields = append(fields, field{wide[:at] + odd + wide[at:]})
		}
	}
	agree(t, fields)
}
