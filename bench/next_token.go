package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/go-faster/jx"

	brisk "github.com/briskjson/json"
)

func init() {
	register("next-token", "Every token from a reader, with the grammar checked and nothing converted (std has only Token, which converts); "+
		"Scanner checks no order, and bytes.Count is the limit for anything that reads the bytes", perDocument(countingTokens))
}

const windowSize = 64 << 10

// moreTokenizers are peers that only some toolchains have.
var moreTokenizers = map[string]func(data []byte) func() (int, error){}

func countUntilEOF[T any](next func() (T, error)) (int, error) {
	for n := 0; ; n++ {
		if _, err := next(); err != nil {
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return n, err
		}
	}
}

func standardTokens(data []byte) (int, error) {
	return countUntilEOF(json.NewDecoder(bytes.NewReader(data)).Token)
}

// ourTokens counts the tokens of data with a Decoder that it reuses.
func ourTokens(config brisk.Config, data []byte) func() (int, error) {
	dec := brisk.New(config).NewDecoderBuffer(nil, make([]byte, windowSize))
	return func() (int, error) {
		dec.Reset(bytes.NewReader(data))
		return countUntilEOF(dec.NextToken)
	}
}

func countingTokens(doc document) workload {
	std := func() (int, error) { return standardTokens(doc.data) }
	want := must(std())
	right := func(n int) bool { return n == want }
	scanner := brisk.NewScannerBuffer(nil, make([]byte, windowSize))
	walker := jx.Decode(nil, windowSize)
	w := workload{name: doc.name, size: len(doc.data), contenders: []contender{
		entry(ours, ourTokens(brisk.Config{}, doc.data), right),
		entry(standard.name, std, right),
		entry("jx", func() (n int, err error) {
			walker.Reset(bytes.NewReader(doc.data))
			err = walkJx(walker, &n)
			return n, err
		}, right),
	}}
	for name, prepare := range moreTokenizers {
		w.contenders = append(w.contenders, entry(name, prepare(doc.data), right))
	}
	w.contenders = append(w.contenders,
		entry(ours+" Scanner", func() (n int, err error) {
			scanner.Reset(bytes.NewReader(doc.data))
			for token := scanner.Next(); token != nil; token = scanner.Next() {
				if token[0] != ',' && token[0] != ':' {
					n++
				}
			}
			return n, scanner.Err()
		}, right),
		entry("bytes.Count (limit)", func() (int, error) { return bytes.Count(doc.data, []byte(`"`)), nil },
			func(quotes int) bool { return quotes == len(bytes.Split(doc.data, []byte(`"`)))-1 }))
	return w
}

func walkJx(d *jx.Decoder, tokens *int) error {
	switch d.Next() {
	case jx.Object:
		*tokens += 2
		return d.ObjBytes(func(d *jx.Decoder, _ []byte) error { *tokens++; return walkJx(d, tokens) })
	case jx.Array:
		*tokens += 2
		return d.Arr(func(d *jx.Decoder) error { return walkJx(d, tokens) })
	default:
		*tokens++
		return d.Skip()
	}
}
