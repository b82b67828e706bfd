package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var errRead = errors.New("read failed")

// longText returns a valid array that is long enough for the kernel, at times a deep one.
func longText(s random.Source) string {
	var elements []string
	for range 1 + s.IntN(60) {
		elements = append(elements, s.JSON(3))
	}
	text := "[" + strings.Join(elements, ",") + "]"
	if s.OneIn(4) {
		n := s.IntN(70)
		text = strings.Repeat(`{"a":[0,`, n) + text + strings.Repeat(`,[1]],"b":{}}`, n)
	}
	return text
}

// eachCutting calls f with readers that deliver text in different pieces.
func eachCutting(s random.Source, text string, f func(r io.Reader, buf []byte)) {
	cut := s.Reader(text)
	f(&random.Reader{Text: text, Cuts: cut.Cuts}, nil)
	f(strings.NewReader(text), make([]byte, 1+s.IntN(400)))
	f(iotest.OneByteReader(strings.NewReader(text)), nil)
	f(iotest.DataErrReader(strings.NewReader(text)), nil)
	for i := 0; len(text) < 40 && i < len(text); i++ {
		f(&random.Reader{Text: text, Cuts: []int{i}}, nil)
	}
}

// nextTokens returns the tokens up to the first error.
func nextTokens(dec *json.Decoder) (tokens []string, err error) {
	for {
		token, err := dec.NextToken()
		if err != nil {
			return tokens, err
		}
		if cap(token) != len(token) {
			return tokens, errors.New("spare capacity")
		}
		tokens = append(tokens, string(token))
	}
}

// standardTokens returns the text of each token as encoding/json finds them.
func standardTokens(text string) (tokens []string) {
	dec := stdjson.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	for start := int64(0); ; start = dec.InputOffset() {
		if _, err := dec.Token(); err != nil {
			return tokens
		}
		tokens = append(tokens, strings.TrimLeft(text[start:dec.InputOffset()], " \t\r\n,:"))
	}
}

// endsInEnclosedNumber reports whether the last token is a number that reaches the end of text inside a container.
// encoding/json delivers such a number, and NextToken does not.
func endsInEnclosedNumber(text string, tokens []string) bool {
	dec, depth := stdjson.NewDecoder(strings.NewReader(text)), 0
	dec.UseNumber()
	var last stdjson.Token
	for range tokens {
		switch last, _ = dec.Token(); last {
		case stdjson.Delim('['), stdjson.Delim('{'):
			depth++
		case stdjson.Delim(']'), stdjson.Delim('}'):
			depth--
		}
	}
	_, isNumber := last.(stdjson.Number)
	return isNumber && depth > 0 && dec.InputOffset() == int64(len(text))
}

// streamError returns what reading the first value of text should fail with.
func streamError(text string) error {
	err := stdjson.NewDecoder(strings.NewReader(text)).Decode(new(stdjson.RawMessage))
	if _, ok := errors.AsType[*stdjson.SyntaxError](err); ok {
		return stdjson.Unmarshal([]byte(text), new(stdjson.RawMessage))
	}
	return err
}

func describe(err error) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("%v @%d", err, syntax.Offset)
	}
	return fmt.Sprint(err)
}

func TestNextTokenAndSkipAgreeWithEncodingJSON(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(1)
		for round := range testenv.Rounds(600) {
			text := s.JSON(2)
			if round%2 == 0 {
				text = longText(s)
			}
			if s.OneIn(2) {
				text = s.Break(text)
			}
			wantTokens, wantErr := standardTokens(text), streamError(text)
			if endsInEnclosedNumber(text, wantTokens) {
				wantTokens = wantTokens[:len(wantTokens)-1]
			}
			eachCutting(s, text, func(r io.Reader, buf []byte) {
				tokens, err := nextTokens(json.NewDecoderBuffer(r, buf))
				if !slices.Equal(tokens, wantTokens) || wantErr != nil && describe(err) != describe(wantErr) ||
					stdjson.Valid([]byte(text)) && err != io.EOF {
					t.Fatalf("%q:\n got %q, %s\nwant %q, %s", text, tokens, describe(err), wantTokens, describe(wantErr))
				}
			})
			eachCutting(s, text, func(r io.Reader, _ []byte) {
				if err := json.NewDecoderBuffer(r, make([]byte, 16)).Skip(); describe(err) != describe(wantErr) {
					t.Fatalf("Skip(%q): got %s, want %s", text, describe(err), describe(wantErr))
				}
			})
		}
	})
}

func TestWaysToReadMix(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(2)
		for range testenv.Rounds(300) {
			text := longText(s) + "\n" + longText(s)
			want := stdjson.NewDecoder(strings.NewReader(text))
			want.UseNumber()
			got, others := json.NewDecoder(&random.Reader{Text: text, Cuts: []int{s.IntN(len(text))}}), 2+s.IntN(100)
			got.UseNumber()
			for {
				if err := readBothWays(s, text, got, want, s.OneIn(others)); errors.Is(err, io.EOF) {
					break
				} else if err != nil {
					t.Fatalf("%q at %d: %v", text, want.InputOffset(), err)
				}
			}
		}
	})
}

// readBothWays makes one call of got, and a like one of want.
func readBothWays(s random.Source, text string, got *json.Decoder, want *stdjson.Decoder, unusual bool) error {
	rest := strings.TrimLeft(text[want.InputOffset():], " \t\r\n,:")
	var a, b any
	var gotErr, wantErr error
	switch choice := s.IntN(5); {
	case !unusual:
		var token []byte
		token, gotErr = got.NextToken()
		_, wantErr = want.Token()
		a, b = string(token), text[len(text)-len(rest):max(int(want.InputOffset()), len(text)-len(rest))]
		if len(token) > 1 && token[0] == '"' {
			_, gotErr = json.AppendUnquote(token[:0], token)
		}
	case choice == 0:
		a, b = got.More(), want.More()
	case choice == 1 && rest != "":
		a, b = got.InputOffset(), want.InputOffset()
	case choice == 2 && rest != "" && !strings.ContainsAny(rest[:1], `"]}`):
		gotErr, wantErr = got.Decode(&a), want.Decode(&b)
	case choice == 3 && rest != "" && !strings.ContainsAny(rest[:1], `"]}`):
		gotErr, wantErr = got.Skip(), want.Decode(new(any))
	default:
		a, gotErr = got.Token()
		b, wantErr = want.Token()
	}
	if !errors.Is(gotErr, wantErr) || !reflect.DeepEqual(a, b) {
		return fmt.Errorf("got %v, %v, want %v, %v", a, describe(gotErr), b, describe(wantErr))
	}
	return wantErr
}

func scanAll(s *json.Scanner) (tokens []string, ends []int64) {
	for token := s.Next(); token != nil; token = s.Next() {
		tokens, ends = append(tokens, string(token)), append(ends, s.Offset())
	}
	return tokens, ends
}

func TestScannerFindsTokensInAnyOrder(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(3)
		for range testenv.Rounds(200) {
			var text string
			var want []string
			var wantEnds []int64
			for range s.IntN(500) {
				token := random.Pick(s, s.Quoted(), s.Number(), "true", "false", "null", "[", "]", "{", "}", ",", ":")
				text += random.Pick(s, "", "", " ", "\n\t", strings.Repeat(" ", s.IntN(90)))
				if !strings.ContainsAny(token[:1], `"[]{},:`) {
					text += " "
				}
				text += token
				want, wantEnds = append(want, token), append(wantEnds, int64(len(text)))
			}
			bad := random.Pick(s, "", "", " tru ", ` "\x"`, " \"\n\"", " 1.e", " é", ` "\u12g4"`, " -x")
			wantErr := stdjson.Unmarshal([]byte(strings.Repeat(" ", len(text))+bad), new(any))
			if bad == "" {
				wantErr = nil
			} else {
				text += bad + strings.Repeat(",1", 100)
			}
			eachCutting(s, text, func(r io.Reader, buf []byte) {
				scanner := json.NewScannerBuffer(r, buf)
				if got, ends := scanAll(scanner); !slices.Equal(got, want) || !slices.Equal(ends, wantEnds) || describe(scanner.Err()) != describe(wantErr) {
					t.Fatalf("%q:\n got %q, %s\nwant %q, %s", text, got, describe(scanner.Err()), want, describe(wantErr))
				}
			})
		}
	})
}

func TestScannerRefusesNumbersThatRunOn(t *testing.T) {
	for _, number := range []string{"01", "-00", "1-2", "2.10.3", "1x", "1true"} {
		scanner := json.NewScanner(strings.NewReader(strings.Repeat("0,", 200) + number + strings.Repeat(",0", 200)))
		tokens, _ := scanAll(scanner)
		if _, ok := errors.AsType[*json.SyntaxError](scanner.Err()); !ok || len(tokens) != 400 || scanner.Offset() != 400 {
			t.Errorf("%s: got %d tokens and %v at %d", number, len(tokens), scanner.Err(), scanner.Offset())
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	const text = `{"a":[-1.5e3,true,"x\u00e9"],"b":{"c":[{"d":null},2]},"e":0}`
	reads := map[string]func(*json.Decoder) error{
		"NextToken": func(d *json.Decoder) error { _, err := nextTokens(d); return err },
		"Skip":      (*json.Decoder).Skip,
		"Find":      func(d *json.Decoder) error { return d.Find("b.x") },
		"Values":    func(d *json.Decoder) error { _, err := collect(json.Values[any](d)); return err },
		"Elements":  func(d *json.Decoder) error { _, err := collect(json.Elements[any](d, "b.c")); return err },
	}
	for name, read := range reads {
		for n := 1; n < len(text); n++ {
			for source, want := range map[io.Reader]error{
				strings.NewReader(text[:n]):                                         io.ErrUnexpectedEOF,
				&random.Reader{Text: text, Err: errRead, ErrAt: n, Eager: n%2 == 0}: errRead,
			} {
				if err := read(json.NewDecoder(source)); err != want {
					t.Errorf("%s of %s: got %v, want %v", name, text[:n], err, want)
				}
			}
		}
	}
	for _, cut := range []string{`"a`, `tru`, `-`, `1e`} {
		scanner := json.NewScanner(strings.NewReader(cut))
		if token := scanner.Next(); token != nil || !errors.Is(scanner.Err(), io.ErrUnexpectedEOF) {
			t.Errorf("Scanner of %s: got %q, %v", cut, token, scanner.Err())
		}
	}
}

// onPipe runs read on a pipe that has delivered text and stays open.
func onPipe(t *testing.T, text string, read func(io.Reader) error) {
	t.Helper()
	r, w := io.Pipe()
	go func() { _, _ = io.WriteString(w, text) }() // it ends when the pipe is closed
	watchdog := time.AfterFunc(time.Minute, func() { w.CloseWithError(errors.New("blocked")) })
	if err := read(r); err != nil || !watchdog.Stop() {
		t.Errorf("%s: %v, or a read blocked", text, err)
	}
	if err := r.Close(); err != nil {
		t.Error(err)
	}
}

func TestCompleteValuesDoNotWaitForMoreInput(t *testing.T) {
	for _, text := range []string{`{"a":1}`, `"s"`, `true`, `12 `, "[" + strings.Repeat("1,", 5000) + "1]"} {
		count := len(standardTokens(text))
		onPipe(t, text, func(r io.Reader) error { return json.NewDecoder(r).Decode(new(any)) })
		onPipe(t, text, func(r io.Reader) error { return json.NewDecoder(r).Skip() })
		onPipe(t, text, func(r io.Reader) error { return first(json.Values[any](json.NewDecoder(r))) })
		onPipe(t, `{"k":[`+text, func(r io.Reader) error { return first(json.Elements[any](json.NewDecoder(r), "k")) })
		onPipe(t, text, func(r io.Reader) (err error) {
			for d, i := json.NewDecoder(r), 0; i < count && err == nil; i++ {
				_, err = d.NextToken()
			}
			return err
		})
		onPipe(t, text, func(r io.Reader) error {
			s := json.NewScanner(r)
			for range count + strings.Count(text, ",") + strings.Count(text, ":") {
				s.Next()
			}
			return s.Err()
		})
		for workers := range 3 {
			onPipe(t, text+"\n", func(r io.Reader) error { return first(json.Lines[any](r, json.LineOptions{Workers: workers})) })
		}
	}
}

// bufferWatcher fails unless every read goes into the caller's buffer.
type bufferWatcher struct {
	io.Reader
	buf []byte
}

func (w bufferWatcher) Read(p []byte) (int, error) {
	if &p[len(p)-1] != &w.buf[len(w.buf)-1] {
		return 0, errors.New("the window has grown")
	}
	return w.Reader.Read(p)
}

func TestWhatIsPassedOverIsNeverHeld(t *testing.T) {
	long, blanks, buf := strings.Repeat("7", 5000), strings.Repeat(" ", 5000), make([]byte, 64)
	text := blanks + `{"` + long + `":[` + long + `,"` + long + `"],` + blanks + `"k":[1,` + blanks + `2],"` + long + `":0}` + blanks
	dec := json.NewDecoderBuffer(bufferWatcher{strings.NewReader(text), buf}, buf)
	if got, err := collect(json.Elements[int](dec, "k")); err != nil || !slices.Equal(got, []int{1, 2}) {
		t.Errorf("got %v, %v", got, err)
	}
	dec.Reset(bufferWatcher{strings.NewReader(strings.Repeat(`["`+long[:60]+`",`+blanks+"1]", 20)), buf})
	if tokens, err := nextTokens(dec); len(tokens) != 80 || !errors.Is(err, io.EOF) {
		t.Errorf("got %d tokens and %v", len(tokens), err)
	}
}

func TestNestingIsLimitedAsInUnmarshal(t *testing.T) {
	for depth, want := range map[int]error{10000: io.EOF, 10001: streamError(strings.Repeat("[", 10001))} {
		text := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		if _, err := nextTokens(json.NewDecoder(strings.NewReader(text))); describe(err) != describe(want) {
			t.Errorf("NextToken at depth %d: got %s, want %s", depth, describe(err), describe(want))
		}
		dec := json.NewDecoder(strings.NewReader(text))
		if err := errors.Join(dec.Find("0.0"), dec.Skip()); (err == nil) != (depth == 10000) || err != nil && describe(err) != describe(want) {
			t.Errorf("Skip at depth %d: got %s", depth, describe(err))
		}
	}
}

func TestAppendUnquote(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(4)
		for range testenv.Rounds(2000) {
			quoted := s.Quoted()
			quoted = `"` + strings.Repeat(quoted[1:len(quoted)-1], 1+s.IntN(30)) + `"`
			var want string
			if err := stdjson.Unmarshal([]byte(quoted), &want); err != nil {
				t.Fatal(err)
			}
			window := []byte(quoted + "next")
			token := window[:len(quoted):len(quoted)]
			appended, err := json.AppendUnquote([]byte("kept"), token)
			inPlace, err2 := json.AppendUnquote(token[:0], token)
			if err != nil || err2 != nil || string(appended) != "kept"+want || string(inPlace) != want || !bytes.HasSuffix(window, []byte("next")) {
				t.Fatalf("%q: got %q, %v and %q, %v", quoted, appended, err, inPlace, err2)
			}
			if want != "" && !strings.Contains(want, "\ufffd") && &inPlace[0] != &token[0] {
				t.Fatalf("%q was not unquoted in place", quoted)
			}
		}
	})
	for _, token := range []string{``, `"`, `"a`, `"a"b`, ` "a"`, `"\x"`, "\"\n\"", `1`, `null`} {
		if got, err := json.AppendUnquote([]byte("kept"), []byte(token)); err == nil || string(got) != "kept" {
			t.Errorf("%q: got %q, %v", token, got, err)
		}
	}
}

func TestWarmReadersDoNotAllocate(t *testing.T) {
	testenv.SkipUnderRace(t)
	text, source := strings.Repeat(`{"name":"a\tb","list":[1.5,true,null]} `, 5000), new(strings.Reader)
	scanner, dec := json.NewScanner(nil), json.NewDecoder(nil)
	var body struct {
		ID, Count int
		Sizes     []int
	}
	for name, read := range map[string]func() bool{
		"Scanner": func() bool {
			source.Reset(text)
			for scanner.Reset(source); scanner.Next() != nil; { //nolint:revive // only reads
			}
			return scanner.Err() == nil
		},
		"NextToken": func() bool {
			source.Reset(text)
			for dec.Reset(source); ; {
				token, err := dec.NextToken()
				if err == nil && token[0] == '"' {
					_, err = json.AppendUnquote(token[:0], token)
				}
				if err != nil {
					return errors.Is(err, io.EOF)
				}
			}
		},
		"Decode": func() bool {
			source.Reset(`{"id":7,"count":2,"sizes":[3,4]}`)
			dec.Reset(source)
			return dec.Decode(&body) == nil && body.ID == 7 && body.Sizes[1] == 4
		},
	} {
		ok := true
		if allocs := testenv.Allocations(5, func() { ok = read() && ok }); allocs != 0 || !ok {
			t.Errorf("%s: %v allocations; right: %v", name, allocs, ok)
		}
	}
}

func TestZeroDecoderAndScannerAreReadyForReset(t *testing.T) {
	var d json.Decoder
	d.UseNumber()
	d.Reset(strings.NewReader(`1.50`))
	if got, err := d.Token(); got != json.Number("1.50") || err != nil {
		t.Errorf("Token gives %v, %v", got, err)
	}
	var s json.Scanner
	src := strings.NewReader(strings.Repeat("1 ", 1000))
	s.Reset(src)
	if got := s.Next(); string(got) != "1" || src.Len() > 0 {
		t.Errorf("Next gives %q, and its read left %d bytes", got, src.Len())
	}
}

// The block in which a value ends also holds the start of what follows, which the kernel has not checked.
func TestLastBracketEndsBeforeWhatTouchesIt(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		for _, follower := range []string{"true", "12", "-1", `"s"`, "[]", "T", "\x00", "é", ",", `\`} {
			for shift := range 64 {
				value := "[" + strings.Repeat("1,", 100) + strings.Repeat(" ", shift) + "{}]"
				text := value + follower + strings.Repeat(" ", 200)
				d, s := json.NewDecoder(strings.NewReader(text)), json.NewScanner(strings.NewReader(text))
				var token, scanned []byte
				for range 104 {
					token, _ = d.NextToken()
				}
				for range 204 {
					scanned = s.Next()
				}
				if string(token) != "]" || string(scanned) != "]" || d.InputOffset() != int64(len(value)) {
					t.Fatalf("before %q, shifted by %d: NextToken %q up to %d, Next %q", follower, shift, token, d.InputOffset(), scanned)
				}
			}
		}
	})
}

func TestSkipQuotesABadEscapeFromTheSmallestBuffer(t *testing.T) {
	const text = `["a long string \u9eeX"]`
	for size := 1; size < 9; size++ {
		if err := json.NewDecoderBuffer(strings.NewReader(text), make([]byte, size)).Skip(); describe(err) != describe(streamError(text)) {
			t.Errorf("with %d bytes: got %s, want %s", size, describe(err), describe(streamError(text)))
		}
	}
}
