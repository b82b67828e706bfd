package json_test

import (
	"bytes"
	"encoding/base64"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func strictOrNot(s random.Source) json.Config {
	return json.Config{
		RejectInvalidUTF8: s.OneIn(3), RejectDuplicateNames: s.OneIn(3), Relaxed: s.OneIn(4),
		Errors: random.Pick(s, json.ErrorsStandard, json.ErrorsPlaced),
	}
}

// readInParts is io.ReadAll with reads of a few bytes, or of many.
func readInParts(s random.Source, r io.Reader) (all []byte, err error) {
	for most := random.Pick(s, 3, 9, 5000); err == nil; {
		part := make([]byte, s.IntN(most+1))
		var n int
		n, err = r.Read(part)
		all = append(all, part[:n]...)
	}
	if err == io.EOF {
		return all, nil
	}
	return all, err
}

// The text is that of encoding/json, and the errors, also those behind the string, are those of Skip.
func TestTextReaderAgreesWithUnmarshalAndSkip(t *testing.T) {
	for seed := range uint64(testenv.Rounds(1500)) {
		s, r := random.New(seed), rand.New(rand.NewPCG(seed, 1))
		content := testenv.LongContent(r, random.Pick(s, 0, 20, 300, 9000))
		for range s.IntN(3) {
			content = testenv.WithTextFault(r, content)
		}
		text := "{\"é\": [1,\n \"" + content + `", "next"], "é": 2}`
		if s.OneIn(6) {
			text = text[:len(text)-len(`, "next"], "é": 2}`)-s.IntN(len(content)+1)]
		}
		api, source := json.New(strictOrNot(s)), s.Reader(text)
		twin := source
		d, skipping := api.NewDecoder(&source), api.NewDecoder(&twin)
		if err := errors.Join(d.Find(".é.1"), skipping.Find(".é.1")); err != nil {
			t.Fatal(err)
		}
		reader, err := d.TextReader()
		if err != nil {
			t.Fatal(err)
		}
		wantErr := skipping.Skip()
		if s.OneIn(4) {
			_, _ = reader.Read(make([]byte, s.IntN(30)))
		} else {
			var want string
			got, err := readInParts(s, reader)
			if wantErr == nil {
				_ = stdjson.Unmarshal([]byte(text[strings.Index(text, "\n"):skipping.InputOffset()]), &want)
			}
			if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && (string(got) != want || d.InputOffset() != skipping.InputOffset()) {
				t.Fatalf("seed %d: %q\n got %q, %v\nwant %q, %v", seed, text, got, err, want, wantErr)
			}
		}
		for err = nil; err == nil; {
			var got, want []byte
			got, err = d.NextToken()
			if wantErr == nil {
				want, wantErr = skipping.NextToken()
			}
			if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("seed %d: %q\n got %q, %v\nwant %q, %v", seed, text, got, err, want, wantErr)
			}
		}
	}
}

func TestTextReaderAmongOtherCalls(t *testing.T) {
	open := func(d *json.Decoder, read int) io.Reader {
		t.Helper()
		r, err := d.TextReader()
		if err == nil {
			_, err = io.ReadFull(r, make([]byte, read))
		}
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	d := json.NewDecoder(strings.NewReader(`["abcdef", 1, "abcdef", null, "abcdef", "abcdef"] "abcdef"`))
	_, _ = d.Token()
	left, n := open(d, 4), 0
	if err := d.Decode(&n); err != nil || n != 1 {
		t.Errorf("after part of a string: %d, %v", n, err)
	}
	whole := open(d, 6)
	if _, err := d.TextReader(); !errors.As(err, new(*json.UnmarshalTypeError)) {
		t.Errorf("for null: %v", err)
	}
	if token, err := d.Token(); token != nil || err != nil {
		t.Errorf("null is not next: %v, %v", token, err)
	}
	open(d, 0)
	if !d.More() {
		t.Error("an element is lost")
	}
	open(d, 1)
	if d.More() {
		t.Error("there is an element too many")
	}
	_, _ = d.Token()
	reset := open(d, 0)
	d.Reset(iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader(`"ab"`))))
	again := open(d, 0)
	if _, err := again.Read(make([]byte, 8)); err != iotest.ErrTimeout {
		t.Errorf("the reader's error came as %v", err)
	}
	for r, isWhole := range map[io.Reader]bool{left: false, whole: true, reset: false} {
		if rest, err := io.ReadAll(r); len(rest) > 0 || (err == nil) != isWhole {
			t.Errorf("a reader that the Decoder has left gives %q, %v", rest, err)
		}
	}
	if rest, err := io.ReadAll(again); string(rest) != "ab" || err != nil {
		t.Errorf("after the reader's error: %q, %v", rest, err)
	}
	if _, err := d.TextReader(); err != io.EOF {
		t.Errorf("at the end: %v", err)
	}
}

type letter struct{ body string }

func TestTextWriterAgreesWithMarshal(t *testing.T) {
	for seed := range uint64(testenv.Rounds(1000)) {
		s := random.New(seed)
		var body string
		for range random.Pick(s, 0, 3, 40) {
			body += strings.Repeat(random.Pick(s, "a", "<", `"`, `\`, "\n", "é", "い", "🙂", "\u2028", "\xff", "\xf0\x9f", "\x80", `],{`), random.Pick(s, 1, 1, 2, 300))
		}
		write := func(w *json.Writer, l *letter) error {
			text := w.TextWriter()
			for rest := []byte(l.body); len(rest) > 0; {
				n, err := text.Write(rest[:min(len(rest), s.IntN(random.Pick(s, 4, 4, 20_000)))])
				if rest = rest[n:]; err != nil {
					return err
				}
				if s.OneIn(20) {
					_ = w.Flush()
				}
			}
			return errors.Join(text.Close(), text.Close())
		}
		c := json.Config{NoEscapeHTML: s.OneIn(2), FlushSize: random.Pick(s, 0, 1, 50), Codecs: []json.Codec{json.TypeCodec[letter]{Encode: write}}}
		var got, want bytes.Buffer
		w, standard, indent := json.New(c).NewWriter(&got), stdjson.NewEncoder(&want), random.Pick(s, "", "\t")
		w.SetIndent("", indent)
		w.BeginArray()
		_ = write(w, &letter{body})
		w.Encode(map[string]any{"a": letter{body}, "b": []int{1}})
		w.EndArray()
		standard.SetIndent("", indent)
		standard.SetEscapeHTML(!c.NoEscapeHTML)
		if err := errors.Join(w.Flush(), standard.Encode([]any{body, map[string]any{"a": body, "b": []int{1}}})); err != nil || got.String() != want.String() {
			t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, &got, &want)
		}
	}
}

func TestTextWriterRefusesMisuse(t *testing.T) {
	var out bytes.Buffer
	w := json.NewWriter(&out)
	for name, misuse := range map[string]func() io.WriteCloser{
		"another value first": func() io.WriteCloser { defer w.Null(); return w.TextWriter() },
		"in place of a name":  func() io.WriteCloser { w.BeginObject(); return w.TextWriter() },
		"after Reset":         func() io.WriteCloser { defer w.Reset(&out); return w.TextWriter() },
		"after a codec's call": func() (text io.WriteCloser) {
			codec := json.TypeCodec[letter]{Encode: func(w *json.Writer, _ *letter) error { text = w.TextWriter(); return nil }}
			if _, err := json.New(json.Config{Codecs: []json.Codec{codec}}).Marshal(letter{}); err == nil {
				t.Error("a codec has left its string open")
			}
			return text
		},
	} {
		w.Reset(&out)
		text := misuse()
		if n, err := text.Write([]byte("x")); n > 0 || err == nil || text.Close() == nil {
			t.Errorf("%s: %d, %v", name, n, err)
		}
	}
	r, broken := io.Pipe()
	r.CloseWithError(errRead)
	w.Reset(broken)
	if _, err := w.TextWriter().Write(make([]byte, 1<<20)); err != errRead {
		t.Errorf("the writer's error came as %v", err)
	}
}

func TestAnAttachmentPassesInConstantMemory(t *testing.T) {
	testenv.SkipUnderRace(t)
	const size = 12 << 20
	strict := json.Config{RejectInvalidUTF8: true, RejectDuplicateNames: true, Relaxed: true, Errors: json.ErrorsPlaced, MaxValueSize: 1000}
	for _, api := range []*json.API{json.New(json.Config{}), json.New(strict)} {
		r, pipe := io.Pipe()
		var n int64
		var err error
		allocated := testenv.AllocatedBytes(func() {
			go func() {
				w := api.NewWriter(pipe)
				w.SetIndent("", " ")
				text := w.TextWriter()
				encoder := base64.NewEncoder(base64.StdEncoding, text)
				_, err := io.CopyN(encoder, rand.NewChaCha8([32]byte{}), size)
				pipe.CloseWithError(errors.Join(err, encoder.Close(), text.Close(), w.Flush()))
			}()
			var text io.Reader
			if text, err = api.NewDecoder(r).TextReader(); err == nil {
				n, err = io.Copy(io.Discard, base64.NewDecoder(base64.StdEncoding, text))
			}
		})
		if _ = r.Close(); n != size || err != nil || allocated > 1<<20 {
			t.Errorf("%d bytes, %v, with %d allocated", n, err, allocated)
		}
	}
}

type mail[T any] struct {
	From string
	Body T
	Tags []string
}

// checkAllocations takes a value with one huge string through each call, with empty pools.
func checkAllocations[T any](t *testing.T, body T) {
	v := mail[T]{"ann", body, make([]string, 300)}
	text, _ := stdjson.Marshal(v)
	indenting := json.NewEncoder(io.Discard)
	indenting.SetIndent("", " ")
	decodes := func(c json.Config) func() error {
		return func() error {
			var got mail[T]
			if err := json.New(c).NewDecoder(iotest.HalfReader(bytes.NewReader(text))).Decode(&got); err != nil || reflect.DeepEqual(got, v) {
				return err
			}
			return errors.New("wrong value")
		}
	}
	for name, call := range map[string]func() error{
		"Marshal":          func() error { _, err := json.Marshal(&v); return err },
		"Encode":           func() error { return json.NewEncoder(io.Discard).Encode(&v) },
		"Encode, indented": func() error { return indenting.Encode(&v) },
		"Decode":           decodes(json.Config{}),
		"Decode, strictly": decodes(json.Config{RejectInvalidUTF8: true, RejectDuplicateNames: true, Errors: json.ErrorsPlaced, Strings: json.StringsPacked}),
	} {
		runtime.GC()
		runtime.GC()
		var err error
		if ratio := float64(testenv.AllocatedBytes(func() { err = call() })) / float64(len(text)); err != nil || ratio > 2.2 {
			t.Errorf("%s of %T allocates %.2f times its size; %v", name, body, ratio, err)
		}
	}
}

func TestAHugeStringTakesAboutTwiceItsSize(t *testing.T) {
	testenv.SkipUnderRace(t)
	checkAllocations(t, strings.Repeat("attach", 700_001))
	checkAllocations[any](t, strings.Repeat("<p>a \"quoted\" line é🙂</p>\n", 100_000))
	checkAllocations(t, bytes.Repeat([]byte{0xfb, 0xff, 1, 2}, 900_001))
}

// A Decoder whose buffer holds all of the stream never moves a string out of it.
func TestDecodeGivesTheSameForStringsBeyondItsBuffer(t *testing.T) {
	type limited struct {
		From string
		Body string `maxLength:"200000"`
	}
	for seed := range uint64(testenv.Rounds(100)) {
		s, r := random.New(seed), rand.New(rand.NewPCG(seed, 1))
		long := func() string {
			content := testenv.LongContent(r, 2000)
			if s.OneIn(3) {
				content = strings.Repeat("QUJD", 19) + random.Pick(s, "", `\r\n`, `\/abc`)
			}
			content = strings.Repeat(content, (270_000+s.IntN(300_000))/len(content)) + random.Pick(s, "", "QQ==", "Q")
			if s.OneIn(4) {
				content = testenv.WithTextFault(r, content)
			}
			return `"` + content + `"`
		}
		text := `{"From":` + random.Pick(s, `"a"`, `"a"`, `"a"`, `1`, long()) + ",\n" + random.Pick(s, `"Body"`, `"Body"`, `"Body"`, long()) + ":" + long() +
			random.Pick(s, `}`, `}`, `}`, `,"Tags":["x"]}`, `,"Body":null}`, `,]`) + ` {"From":2} x`
		if s.OneIn(10) {
			text = text[:s.IntN(len(text))]
		}
		c := strictOrNot(s)
		c.Constraints, c.MaxValueSize, c.Strings = true, random.Pick(s, 0, 0, 0, 500_000), random.Pick(s, 0, json.StringsPacked, json.StringsBorrowed)
		typ := reflect.TypeOf(random.Pick[any](s, mail[string]{}, mail[*string]{}, mail[[]byte]{}, mail[[]byte]{}, mail[any]{}, mail[json.RawMessage]{}, mail[seal]{},
			mail[json.Optional[string]]{}, mail[int]{}, limited{}, map[string]any{}))
		trace := func(buffer int) (log []any) {
			d := json.New(c).NewDecoderBuffer(strings.NewReader(text), make([]byte, buffer))
			for range 3 {
				v := reflect.New(typ).Interface()
				err := d.Decode(v)
				log = append(log, v, err, d.InputOffset())
			}
			return log
		}
		if got, want := trace(0), trace(len(text)+1); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %v:\n got %.100v\nwant %.100v", seed, typ, got, want)
		}
	}
}
