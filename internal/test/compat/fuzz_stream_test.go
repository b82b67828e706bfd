package compat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// buffer returns one for the caller to give to a Decoder or a Scanner, or nil.
func (c fuzzCase) buffer() []byte { return make([]byte, random.Pick(c.Source, 0, 0, 1, 7, 200, 1000)) }

func FuzzTokens(f *testing.F) {
	fuzz(f, streamTexts(), func(c fuzzCase) {
		c.checkNextToken()
		c.checkScanner()
		c.checkLines()
	})
}

// checkNextToken reads tokens, and now and then passes or decodes a whole value.
func (c fuzzCase) checkNextToken() {
	tokens, wantErr := grammaticalTokens(c.text)
	if last := len(tokens) - 1; last >= 0 && wantErr != nil && tokens[last].end == len(c.text) &&
		strings.ContainsAny(tokens[last].text[:1], "-0123456789") {
		tokens = tokens[:last] // encoding/json delivers a number that an open container ends in, though it may have lost digits.
	}
	wantErr = cmp.Or(wantErr, io.EOF)
	d := brisk.NewDecoderBuffer(c.reader(), c.buffer())
	for odds := random.Pick(c.Source, 1, 5, 40, 1000); ; {
		if len(tokens) == 0 || nestingChange(tokens[0].text) < 0 || !c.OneIn(odds) {
			got, err := d.NextToken()
			if len(tokens) == 0 {
				c.sameError("NextToken", err, wantErr)
				return
			}
			if err != nil || string(got) != tokens[0].text || cap(got) != len(got) {
				c.Fatalf("NextToken in %s: %q, %v, want %v", label(c.text), got, err, tokens[0])
			}
			c.checkUnquoteInPlace(got)
			if c.OneIn(odds) && d.InputOffset() != int64(tokens[0].end) {
				c.Fatalf("InputOffset in %s: %d after %v", label(c.text), d.InputOffset(), tokens[0])
			}
			tokens = tokens[1:]
			continue
		}
		count, depth := 1, nestingChange(tokens[0].text)
		for ; depth > 0 && count < len(tokens); count++ {
			depth += nestingChange(tokens[count].text)
		}
		want := c.text[tokens[0].end-len(tokens[0].text) : tokens[count-1].end]
		got, err := json.RawMessage(want), error(nil)
		if c.OneIn(2) {
			err = d.Skip()
		} else {
			for got, err = range brisk.Values[json.RawMessage](d) {
				break
			}
		}
		if depth > 0 {
			c.sameError("Skip or Values", err, wantErr)
			return
		}
		if err != nil || string(got) != want {
			c.Fatalf("Skip or Values in %s: %q, %v, want %q", label(c.text), got, err, want)
		}
		tokens = tokens[count:]
	}
}

func (c fuzzCase) checkUnquoteInPlace(token []byte) {
	before := string(token)
	got, err := brisk.AppendUnquote(token[:0], token)
	if isString := before[0] == '"'; isString != (err == nil) || isString && string(got) != unquoted(before) {
		c.Fatalf("AppendUnquote(%q) = %q, %v", before, got, err)
	}
}

func (c fuzzCase) checkScanner() {
	tokens, clean := lex(c.text)
	s := brisk.NewScannerBuffer(c.reader(), c.buffer())
	for _, want := range tokens {
		if got := s.Next(); string(got) != want.text || s.Offset() != int64(want.end) {
			c.Fatalf("Scanner in %s: %q up to %d, %v, want %v", label(c.text), got, s.Offset(), s.Err(), want)
		}
	}
	if got := s.Next(); got != nil || clean != (s.Err() == nil) {
		c.Fatalf("Scanner at the end of %s: %q, %v", label(c.text), got, s.Err())
	}
}

func (c fuzzCase) checkLines() {
	start := strings.TrimLeft(c.text, blanks)
	_, isPacked := fault.PackingOf([]byte(c.text))
	if isPacked || slices.ContainsFunc([]byte(start[:min(len(start), 2)]), func(b byte) bool { return b == 0 || b >= 0xFE }) {
		return // The input may be refused as packed or as UTF-16, also after empty lines.
	}
	var got, want record
	offset, number := 0, 0
	for line := range strings.Lines(c.text) {
		offset, number = offset+len(line), number+1
		if line = strings.TrimPrefix(line, "\ufeff"); strings.Trim(line, blanks) != "" {
			var v any
			text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
			err := json.Unmarshal([]byte(text), &v)
			if err != nil {
				err = &brisk.LineError{Line: number, Err: shifted(err, offset-len(line)), Text: text}
			}
			want.val("line", v, err)
		}
	}
	for v, err := range brisk.Lines[any](c.reader(), brisk.LineOptions{Workers: random.Pick(c.Source, 0, 0, 0, 3)}) {
		got.val("line", v, err)
	}
	report(c.T, differences(&got, &want))
}

func FuzzSettings(f *testing.F) {
	texts := []string{
		"\ufeff// a\n{\"a\":[1,2,/* ] */],\"//\":\"/*\",} /**/", "[1,/*" + padding + "*/2 , // \"\r]", `[,]`, `{"a":,}`, `1/`, `[1 /* 2 ]`,
		`{"a":{"a":1,"b":[{"b":2}]},"b":"\ud83d\ude42","\u0062":0}`, `["\ud83d","\ude42"]`, "{\"\xff\":1,\"\xfe\":2}",
	}
	var many string
	for i := range 40 {
		many += fmt.Sprintf(`"k%d":0,`, i)
	}
	texts = append(texts, "{"+many+`"k7":1}`, "{"+many+"}")
	fuzz(f, append(append(texts, texts...), fuzzTexts()...), func(c fuzzCase) {
		config := brisk.Config{
			Relaxed: !c.OneIn(3), RejectDuplicateNames: c.OneIn(2), RejectInvalidUTF8: c.OneIn(2), Numbers: brisk.NumbersText,
			MaxDepth: random.Pick(c.Source, 0, 0, 0, 1, 3, 65), MaxValueSize: random.Pick(c.Source, 0, 0, 0, 30, 400, 1<<20), Strings: brisk.StringMode(c.IntN(4)),
		}
		plain := c.text
		if config.Relaxed {
			plain = relaxed(c.text)
		}
		refusals := modelRefusals(config, plain)
		if config.MaxValueSize > 0 && len(c.text) > config.MaxValueSize && len(refusals) == 0 {
			return // the value fits, and whether comments and blanks count depends on the call
		}
		var want any
		std := json.NewDecoder(strings.NewReader(plain))
		std.UseNumber()
		_ = std.Decode(&want) // looked at only if nothing is refused
		for name, read := range c.waysToRead(brisk.New(config)) {
			if name == "Skip" || name == "NextToken" {
				if len(refusals) > 0 && config.MaxValueSize > 0 && len(c.text) > config.MaxValueSize {
					continue // they hold less than the value
				}
			}
			got, err := read()
			isRight := (err == nil) == (len(refusals) == 0)
			if err == nil && got != nil {
				isRight = isRight && reflect.DeepEqual(*got, want)
			}
			if len(refusals) == 1 && refusals[0] != errMalformed && err != errMalformed && (config.MaxValueSize == 0 || len(c.text) <= config.MaxValueSize) {
				isRight = errors.Is(err, refusals[0])
			}
			if !isRight {
				c.Errorf("%s of %s with %+v: %s, %v, want %s, %v", name, label(c.text), config, dump(got), err, dump(want), refusals)
			}
		}
	})
}

var errMalformed = errors.New("not one valid value")

// modelRefusals returns each reason that config has to refuse text.
func modelRefusals(config brisk.Config, text string) (reasons []error) {
	if !json.Valid([]byte(text)) {
		return []error{errMalformed}
	}
	root := parseModel(text)
	if config.MaxDepth > 0 && root.depth() > config.MaxDepth || config.MaxValueSize > 0 && len(root.raw) > config.MaxValueSize {
		reasons = append(reasons, brisk.ErrLimit)
	}
	if config.RejectDuplicateNames && root.hasDuplicateNames() {
		reasons = append(reasons, brisk.ErrDuplicateName)
	}
	if config.RejectInvalidUTF8 && !isUnicode(text) {
		reasons = append(reasons, brisk.ErrInvalidUTF8)
	}
	return reasons
}

// waysToRead returns calls that each take the text as one document, and return its value if they build one.
func (c fuzzCase) waysToRead(api *brisk.API) map[string]func() (*any, error) {
	streamed := func(read func(*brisk.Decoder) (*any, error)) func() (*any, error) {
		d := api.NewDecoderBuffer(c.reader(), c.buffer())
		return func() (*any, error) {
			v, err := read(d)
			if err == nil && d.Skip() != io.EOF {
				err = errMalformed
			}
			return v, err
		}
	}
	decoded := func(doc *brisk.Document, err error) (v *any, _ error) {
		if v = new(any); err == nil {
			err = doc.Root().Decode(v)
		}
		return v, err
	}
	source := c.reader()
	return map[string]func() (*any, error){
		"Valid": func() (*any, error) {
			if !api.Valid(c.data) {
				return nil, errMalformed
			}
			return nil, nil
		},
		"Unmarshal":   func() (*any, error) { v := new(any); return v, api.Unmarshal(c.data, v) },
		"ignoring":    func() (*any, error) { return nil, api.Unmarshal(c.data, new(SeenJSON)) },
		"Parse":       func() (*any, error) { return decoded(api.Parse(c.data)) },
		"ParseReader": func() (*any, error) { return decoded(api.ParseReader(source)) },
		"Decode":      streamed(func(d *brisk.Decoder) (*any, error) { v := new(any); return v, d.Decode(v) }),
		"Skip":        streamed(func(d *brisk.Decoder) (*any, error) { return nil, d.Skip() }),
		"NextToken": streamed(func(d *brisk.Decoder) (*any, error) {
			for depth := 0; ; {
				token, err := d.NextToken()
				depth += nestingChange(string(token))
				if err != nil || depth == 0 {
					return nil, err
				}
			}
		}),
	}
}
