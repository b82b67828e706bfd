package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var errOdd = errors.New("the number is odd")

type even int

func (e *even) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*int)(e)); err != nil || *e%2 == 0 {
		return err
	}
	return errOdd
}

// A parcel has a codec that passes its work on.
type parcel struct{ Weight, Height int }

type order struct {
	Items []struct {
		Count  int8
		Serial uint `json:",string"`
	}
	Due     time.Time
	Key     []byte
	Host    netip.Addr
	Pairs   even
	Parcels []parcel
	ByYear  map[int]bool
	Exact   json.Number
	Any     any
	Closer  io.Closer
}

func placing(mode json.ErrorMode, c json.Config) *json.API {
	c.Errors, c.DisallowUnknownFields = mode, true
	c.Codecs = []json.Codec{json.TypeCodec[parcel]{Decode: func(src json.Value, p *parcel) error {
		type plain parcel
		if src.Kind() == json.KindNumber {
			_, err := src.Uint64()
			return err
		}
		return src.Decode((*plain)(p))
	}}}
	return json.New(c)
}

// faultsOf returns the placed errors inside err.
func faultsOf(err error) []*json.PositionError {
	if list, ok := errors.AsType[json.ErrorList](err); ok {
		return list
	}
	if one, ok := errors.AsType[*json.PositionError](err); ok {
		return []*json.PositionError{one}
	}
	return nil
}

func TestPlacedErrorsSpeakOfJSON(t *testing.T) {
	for marked, want := range map[string]string{
		`‸[]`:                                           `: expected an object, found an array`,
		`{"items":[{"count":‸"x"}]}`:                    `, at .items.0.count: expected an integer, found a string`,
		`{"items":[{"count":‸300}]}`:                    `, at .items.0.count: expected an integer from -128 to 127, found 300`,
		`{"items":[{"count":‸1.5}]}`:                    `, at .items.0.count: expected an integer, found 1.5`,
		`{"items":[{"serial":‸"1x"}]}`:                  `, at .items.0.serial: expected a string that holds an integer, found "1x"`,
		`{"items":[{"serial":‸1}]}`:                     `, at .items.0.serial: expected a string that holds an integer, found a number`,
		"{\"byYear\":{\"1\":true},‸\"\u009b\u202e\":1}": `, at ["\u009b\u202e"]: unknown field "\u009b\u202e"`,
		`{"items":[{},{‸"colour\u001b":1}]}`:            `, at .items.1["colour\u001b"]: unknown field "colour\x1b"`,
		"{\"due\":‸\"soon\u009b\"}":                     `, at .due: expected a time such as "2006-01-02T15:04:05Z", found "soon\u009b"`,
		`{"key":‸"?"}`:                                  `, at .key: expected a string in base64`,
		`{"host":‸true}`:                                `, at .host: expected a string, found a boolean`,
		`{"pairs":‸3}`:                                  `, at .pairs: the number is odd`,
		`{"pairs":‸"3"}`:                                `, at .pairs: expected an integer, found a string`,
		`{"parcels":[{},{"weight":‸""}]}`:               `, at .parcels.1.weight: expected an integer, found a string`,
		`{"parcels":[‸-1]}`:                             `, at .parcels.0: expected an integer from 0 to 18446744073709551615, found -1`,
		`{"byYear":{"1":true,‸"x":true}}`:               `, at .byYear.x: expected a string that holds an integer, found "x"`,
		`{"exact":‸"x"}`:                                `, at .exact: expected a number, found "x"`,
		`{"any":[‸1e999]}`:                              `, at .any.0: expected a number from -1.7e308 to 1.7e308, found 1e999`,
		`{"closer":‸{}}`:                                `, at .closer: an object cannot be stored here`,
		`{"any":[1,‸]}`:                                 `, at .any.1: invalid character ']' looking for beginning of value (JSON allows no trailing comma)`,
		`{"any":{"a":1,‸"a":2}}`:                        `, at .any.a: json: duplicate name "a"`,
		`{"items":[{"count":"x"}],"any":[[‸[]]]}`:       `, at .any.0.0: json: limit exceeded: nesting is deeper than MaxDepth (3)`,
	} {
		before, after, _ := strings.Cut(marked, "‸")
		want = fmt.Sprintf("line 1, column %d%s", 1+len(before), want)
		for _, mode := range []json.ErrorMode{json.ErrorsPlaced, json.ErrorsAll} {
			decodeEveryWay(placing(mode, json.Config{RejectDuplicateNames: true, MaxDepth: 3}), before+after, func(way string, _ order, err error) {
				if faults := faultsOf(err); len(faults) != 1 || faults[0].Error() != want || faults[0].Offset != int64(len(before)) {
					t.Errorf("%s of %s:\n got %v\nwant %s", way, marked, err, want)
				}
			})
		}
	}
}

func TestErrorsAllGoesOnAndKeepsTheCauses(t *testing.T) {
	const text = `{"due":"x","pairs":1,"parcels":[{"weight":"","height":""},-1],"a/b":0,"items":[{"count":7}]}`
	var v order
	err := placing(json.ErrorsAll, json.Config{}).Unmarshal([]byte(text), &v)
	var pointers []string
	for _, f := range err.(json.ErrorList) {
		pointers = append(pointers, f.Pointer())
	}
	if got := strings.Join(pointers, " "); got != "/due /pairs /parcels/0/weight /parcels/0/height /parcels/1 /a~1b" || v.Items[0].Count != 7 {
		t.Errorf("got %s and %v", got, v)
	}
	_, hasTime := errors.AsType[*time.ParseError](err)
	_, hasMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !hasTime || !hasMismatch || !errors.Is(err, errOdd) || !errors.Is(err, json.ErrUnknownField) {
		t.Errorf("a cause is lost in %v", err)
	}
	if first := placing(json.ErrorsPlaced, json.Config{}).Unmarshal([]byte(`{"x":0,"pairs":1}`), &v); first.(*json.PositionError).Path != ".x" {
		t.Errorf("the first fault is %v", first)
	}
	var numbers []int
	err = placing(json.ErrorsAll, json.Config{}).Unmarshal([]byte("["+strings.Repeat(`"",`, 150)+"7]"), &numbers)
	if list := err.(json.ErrorList); len(list) != 100 || list[99].Path != ".99" || numbers[150] != 7 {
		t.Errorf("got %d faults", len(list))
	}
}

func TestOtherErrorsStayBare(t *testing.T) {
	api := placing(json.ErrorsAll, json.Config{RejectInvalidUTF8: true})
	for _, own := range []error{errOdd, io.ErrUnexpectedEOF, json.New(json.Config{MaxDepth: 1}).Unmarshal([]byte("[[]]"), new(any))} {
		if err := api.NewDecoder(io.MultiReader(strings.NewReader(`[1`), iotest.ErrReader(own))).Decode(new(any)); err != own {
			t.Errorf("the reader's %v became %v", own, err)
		}
	}
	if err := api.NewDecoder(strings.NewReader(" ")).Decode(new(any)); err != io.EOF {
		t.Errorf("the end became %v", err)
	}
	if _, ok := api.Unmarshal([]byte(`1`), 1).(*json.InvalidUnmarshalError); !ok {
		t.Error("a bad target has no InvalidUnmarshalError")
	}
	err := api.NewDecoder(strings.NewReader("\n[1")).Decode(new(any))
	if faults := faultsOf(err); len(faults) != 1 || faults[0].Line != 2 || faults[0].Offset != 3 || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a cut value gave %v", err)
	}
}

// checkPlace compares a fault with what its offset means in the text, by a plain reading with encoding/json.
func checkPlace(t *testing.T, text string, f *json.PositionError) {
	t.Helper()
	before := text[:f.Offset]
	line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	if f.Line != line || f.Column != column {
		t.Fatalf("%q: %v is at %d:%d", text, f, line, column)
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](f); isSyntax || errors.Is(f, io.ErrUnexpectedEOF) {
		return
	}
	if pointer, ok := pointersOf(text)[f.Offset]; !ok || pointer != f.Pointer() {
		t.Fatalf("%q: %v has the pointer %q, but at offset %d is %q (%v)", text, f, f.Pointer(), f.Offset, pointer, ok)
	}
}

// pointersOf returns the JSON Pointer of each name and value in a text, by its offset, as far as the text is valid.
func pointersOf(text string) map[int64]string {
	pointers, dec := map[int64]string{}, stdjson.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	next := func() int64 { return int64(len(text) - len(strings.TrimLeft(text[dec.InputOffset():], " \t\r\n,:"))) }
	var value func(pointer string) bool
	value = func(pointer string) bool {
		pointers[next()] = pointer
		first, err := dec.Token()
		if _, isContainer := first.(json.Delim); !isContainer {
			return err == nil
		}
		for i := 0; dec.More(); i++ {
			inner := fmt.Sprint(pointer, "/", i)
			if first == json.Delim('{') {
				offset := next()
				pointers[offset] = pointer // a name that is not valid is left out
				name, err := dec.Token()
				if err != nil {
					return false
				}
				inner = pointer + "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(fmt.Sprint(name))
				pointers[offset] = inner
			}
			if !value(inner) {
				return false
			}
		}
		_, err = dec.Token()
		return err == nil
	}
	for value("") {
	}
	return pointers
}

func TestPlacesAgreeForRandomTypesAndTexts(t *testing.T) {
	placed := 0
	for seed := range uint64(testenv.Rounds(3000)) {
		s := random.New(seed)
		c := json.Config{RejectDuplicateNames: s.OneIn(3), RejectInvalidUTF8: s.OneIn(3), DisallowUnknownFields: s.OneIn(2)}
		standard := json.New(c)
		c.Errors = json.ErrorsAll
		api, typ, text := json.New(c), s.Type(), s.JSON(3)
		if own, err := stdjson.Marshal(s.Value(typ).Interface()); err == nil {
			text = s.Mutate(s.Mutate(string(own)))
		}
		if s.OneIn(6) {
			text = s.Break(text)
		}
		fresh := func() any { return reflect.New(typ).Interface() }
		err := api.Unmarshal([]byte(text), fresh())
		if other := standard.Unmarshal([]byte(text), fresh()); (err == nil) != (other == nil) || err != nil && faultsOf(err) == nil {
			t.Fatalf("%q into %v: got %v, and %v as a standard error", text, typ, err, other)
		}
		for _, f := range faultsOf(err) {
			checkPlace(t, text, f)
			placed++
		}

		const before = "\"é\"\n{\"list\":[0,\n"
		stream := s.Reader(before + text + "]}")
		dec := api.NewDecoderBuffer(&stream, make([]byte, 8))
		if err := errors.Join(dec.Decode(new(any)), dec.Find("list.1")); err != nil {
			continue
		}
		inStream := dec.Decode(fresh())
		for _, f := range faultsOf(inStream) {
			checkPlace(t, stream.Text, f)
		}
		if stdjson.Valid([]byte(text)) && len(faultsOf(inStream)) != len(faultsOf(err)) {
			t.Fatalf("%q into %v: %v from a stream, and %v from bytes", text, typ, inStream, err)
		}
	}
	if placed < testenv.Rounds(1000) {
		t.Errorf("only %d faults", placed)
	}
}

func TestIteratorsAndValuesPlaceInTheWholeInput(t *testing.T) {
	api := placing(json.ErrorsPlaced, json.Config{})
	const text = "{\"é\":0,\"list\":[1,\n2,\"x\"]}"
	const want = "line 2, column 3, at .list.2: expected an integer, found a string"
	_, streamed := collect(json.Elements[int](api.NewDecoder(iotest.OneByteReader(strings.NewReader(text))), "list"))
	doc, _ := api.Parse([]byte(text))
	list := doc.Root().Field("list")
	if looked := list.Decode(new([]int)); fmt.Sprint(streamed) != want || fmt.Sprint(looked) != want || list.Offset() != 15 {
		t.Errorf("got %v and %v, and the offset %d", streamed, looked, list.Offset())
	}
	if err := first(json.Elements[int](api.NewDecoder(strings.NewReader(text)), "é")); fmt.Sprint(err) != "line 1, column 6, at .é: expected an array, found a number" {
		t.Errorf("got %v", err)
	}
	_, err := collect(json.Lines[[]int](strings.NewReader("[1]\n\n [1,{}]\n"), json.LineOptions{API: api}))
	if bad, ok := err.(*json.LineError); !ok || bad.Line != 3 || faultsOf(err)[0].Offset != 9 || !strings.HasPrefix(bad.Err.Error(), "line 3, column 5, at .1: ") {
		t.Errorf("got %v", err)
	}
	relaxed := placing(json.ErrorsPlaced, json.Config{Relaxed: true})
	if err := relaxed.Unmarshal([]byte(`[/*é,*/1,""]`), new([]int)); !strings.HasPrefix(fmt.Sprint(err), "line 1, column 10, at .1: ") {
		t.Errorf("got %v", err)
	}
}

func TestPlacedErrorsAllocateNothingMoreOnValidInput(t *testing.T) {
	testenv.SkipUnderRace(t)
	data := bytes.Repeat([]byte(" "), 2000)
	data = append(data, `{"items":[{"count":1}],"parcels":[{"weight":2}]}`...)
	count := func(mode json.ErrorMode) float64 {
		api := placing(mode, json.Config{})
		return testenv.Allocations(10, func() { _ = api.Unmarshal(data, new(order)) })
	}
	if standard, all := count(json.ErrorsStandard), count(json.ErrorsAll); all != standard {
		t.Errorf("%v allocations, and %v with standard errors", all, standard)
	}
}

// A chain has a codec that adds words to the error of its nested call.
type chain struct {
	Count int
	Next  *chain
}

// askedError counts how often errors.Is meets it.
type askedError struct {
	error
	asked *int
}

func (e askedError) Unwrap() error { *e.asked++; return e.error }

func TestFaultsOfWrappingCodecsAreSearchedOnce(t *testing.T) {
	const levels = 16
	asked := 0
	api := json.New(json.Config{Errors: json.ErrorsAll, Codecs: []json.Codec{json.TypeCodec[chain]{Decode: func(src json.Value, c *chain) error {
		type plain chain
		return askedError{src.Decode((*plain)(c)), &asked}
	}}}})
	err := api.Unmarshal([]byte(strings.Repeat(`{"Count":"","Next":`, levels)+"null"+strings.Repeat("}", levels)), new(chain))
	if asked = 0; errors.Is(err, errOdd) || len(faultsOf(err)) != levels || asked != levels {
		t.Errorf("%d faults, and %d wrappers were met", len(faultsOf(err)), asked)
	}
}

func TestValuesOfOneDocumentArePlacedInAnyOrder(t *testing.T) {
	doc, _ := json.New(json.Config{Errors: json.ErrorsAll}).Parse([]byte("0"))
	for _, text := range []string{"[[\"é\",{}],\n[1,true],[\"\"]]", "\n\n[ [[]],  [1,\n\"\"], [2,{}]]"} {
		if err := doc.Reset([]byte(text)); err != nil {
			t.Fatal(err)
		}
		for _, i := range []int{2, 0, 1, 1, 2, 0} {
			faults := faultsOf(doc.Root().Index(i).Decode(new([]int)))
			for _, f := range faults {
				checkPlace(t, text, f)
			}
			if len(faults) == 0 {
				t.Errorf("element %d of %s has no fault", i, text)
			}
		}
	}
}

// Each new pass from the start would copy the text to blank its comments, or keep the long name again.
func TestFailingElementsOfADocumentCostOnePass(t *testing.T) {
	const elements, nameSize = 200, 64 << 10
	text := `[{"` + strings.Repeat("n", nameSize) + `":0}` + strings.Repeat(`,/**/""`, elements) + "]"
	doc, _ := json.New(json.Config{Errors: json.ErrorsPlaced, Relaxed: true}).Parse([]byte(text))
	allocated := testenv.AllocatedBytes(func() {
		for _, element := range doc.Root().Elements() {
			_ = element.Decode(new(int))
		}
	})
	if allocated > elements*nameSize/10 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestColumnsCountTheCharactersOfCommentsAndMarks(t *testing.T) {
	api := json.New(json.Config{Errors: json.ErrorsPlaced, Relaxed: true, RejectDuplicateNames: true})
	dec := api.NewDecoder(nil)
	for seed := range uint64(testenv.Rounds(300)) {
		s := random.New(seed)
		comment := "/*" + strings.Repeat("é語\xff", random.Pick(s, 1, 20, 12000)) + "*/"
		before := random.Pick(s, "", "\ufeff", "//é\n") + "[" + strings.Repeat("[1,"+comment+"],", s.IntN(3)) + comment
		text := before + random.Pick(s, `"x"]`, `?`, `[1`, `{"a":1,`+comment+`"a":2}]`)
		want := faultsOf(api.Unmarshal([]byte(text), new([][]int)))[0]
		reader := s.Reader(text)
		if len(text) > 1000 {
			reader.Cuts = nil
		}
		dec.Reset(&reader)
		_, err := collect(json.Elements[[]int](dec, ""))
		got := faultsOf(err)[0]
		if got.Line != want.Line || got.Column != want.Column || got.Offset != want.Offset {
			t.Fatalf("%.200q: got %v, want %v", text, got, want)
		}
	}
	const lines = "\ufeff[1]\n\ufeff[\"x\"]\n"
	_, placed := collect(json.Lines[[]int](strings.NewReader(lines), json.LineOptions{API: api}))
	_, standard := collect(json.Lines[[]int](strings.NewReader(lines), json.LineOptions{}))
	for _, err := range []error{placed, json.Explain([]byte(lines), standard)} {
		if f := faultsOf(err)[0]; f.Line != 2 || f.Column != 3 || f.Offset != 11 {
			t.Errorf("got %v, at offset %d", f, f.Offset)
		}
	}
}

func TestQuotedFieldsAskForAString(t *testing.T) {
	var v struct {
		F float32     `json:",string"`
		B *bool       `json:",string"`
		N json.Number `json:",string"`
	}
	err := json.New(json.Config{Errors: json.ErrorsAll}).Unmarshal([]byte(`{"f":1,"b":true,"n":1}`), &v)
	const want = `line 1, column 6, at .f: expected a string that holds a number, found a number
line 1, column 12, at .b: expected a string that holds true or false, found a boolean
line 1, column 21, at .n: expected a string that holds a number, found a number`
	if fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestLookupsInACodecKeepTheirPlaces(t *testing.T) {
	api := json.New(json.Config{Errors: json.ErrorsPlaced, Codecs: []json.Codec{json.TypeCodec[parcel]{Decode: func(src json.Value, _ *parcel) error {
		if _, err := json.Get[int](src, "weight"); err != nil {
			return err
		}
		_, err := src.Field("height").Int64()
		return fmt.Errorf("no height: %w", err)
	}}}})
	for _, blanks := range []string{"\n", strings.Repeat(" ", 5000) + "\n"} {
		for members, want := range map[string]string{
			`"weight":""`:            "line 2, column 10, at .0.weight: expected an integer, found a string",
			`"weight":null`:          "line 2, column 10, at .0.weight: expected an integer, found null",
			`"weight":1,"height":[]`: "line 2, column 21, at .0.height: no height: expected an integer, found an array",
		} {
			err := api.Unmarshal([]byte("[{"+blanks+members+"}]"), new([]parcel))
			if _, hasCause := errors.AsType[*json.UnmarshalTypeError](err); fmt.Sprint(err) != want || !hasCause {
				t.Errorf("%s:\n got %v\nwant %s", members, err, want)
			}
		}
	}
	doc, _ := api.Parse([]byte(`{"a":null}`))
	if _, err := json.Get[int](doc.Root(), "a"); fmt.Sprint(err) != "line 1, column 6, at .a: expected an integer, found null" {
		t.Errorf("got %v", err)
	}
}

func TestTokenPlacesANumberThatIsTooLarge(t *testing.T) {
	dec := json.New(json.Config{Errors: json.ErrorsPlaced}).NewDecoder(strings.NewReader("[0,\n 1e999,2]"))
	_, _ = dec.Token()
	_, _ = dec.Token()
	_, err := dec.Token()
	const want = "line 2, column 2, at .1: expected a number from -1.7e308 to 1.7e308, found 1e999"
	if fmt.Sprint(err) != want || faultsOf(err)[0].Offset != 5 {
		t.Errorf("got %v", err)
	}
}

func TestAHugeNameIsNotCopiedForEachFault(t *testing.T) {
	name := strings.Repeat("n", 1<<20)
	text := []byte(`{"` + name + `":[` + strings.Repeat(`"",`, 100) + "1]}")
	var err error
	allocated := testenv.AllocatedBytes(func() {
		err = json.New(json.Config{Errors: json.ErrorsAll}).Unmarshal(text, new(map[string][]int))
	})
	if faults := faultsOf(err); len(faults) != 4 || faults[3].Path != "."+name+".3" || allocated > 80<<20 {
		t.Errorf("%d faults took %d MiB", len(faults), allocated>>20)
	}
}
