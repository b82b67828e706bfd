//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package main

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"reflect"
	"slices"

	goccy "github.com/goccy/go-json/v2"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	briskv2 "github.com/briskjson/json/v2"
)

func init() {
	likeV2 := []library{withoutOptions(ours, briskv2.Marshal, briskv2.Unmarshal), standardV2, goccyV2}
	strict := []library{configured(ours, strictRules), standardV2, goccyV2}
	register("v2-decode", "Unmarshal of package v2, with default options", onV2Inputs(decodingLikeV2(likeV2))...)
	register("v2-encode", "Marshal of package v2, with default options", onV2Inputs(encodingLikeV2(likeV2))...)
	register("v2-methods", "Records with one field in ten that has MarshalJSONTo and UnmarshalJSONFrom, which goccy does not call",
		onRecords(decodingLikeV2(likeV2[:2]), "decode", randomSale), onRecords(encodingLikeV2(likeV2[:2]), "encode", randomSale))
	register("strict", "Unmarshal with exact names, no repeated names and valid UTF-8", onV2Inputs(decodingLikeV2(strict))...)
	register("strict-token", "Every token from a reader, with the same rules", perDocument(countingStrictTokens))
	register("canonical", "The canonical form of RFC 8785", single(canonicalizing))
	moreTokenizers["jsontext"] = func(data []byte) func() (int, error) {
		return jsontextTokens(data, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	}
}

var (
	standardV2  = withoutOptions("std v2", jsonv2.Marshal, jsonv2.Unmarshal)
	goccyV2     = withoutOptions("goccy v2", goccy.Marshal, goccy.Unmarshal)
	strictRules = brisk.Config{CaseSensitive: true, RejectDuplicateNames: true, RejectInvalidUTF8: true}
)

func withoutOptions[O any](name string, marshal func(any, ...O) ([]byte, error), unmarshal func([]byte, any, ...O) error) library {
	return library{
		name:      name,
		marshal:   func(v any) ([]byte, error) { return marshal(v) },
		unmarshal: func(data []byte, v any) error { return unmarshal(data, v) },
	}
}

// onV2Inputs does a job on a small message, and on each document that json/v2 accepts.
func onV2Inputs(do job) []source {
	return []source{onBox(do), perDocument(func(doc document) workload {
		if !jsontext.Value(doc.data).IsValid() {
			return workload{}
		}
		return do(doc, inferType(doc.data))
	})}
}

func decodingLikeV2(libs []library) job {
	return func(doc document, t reflect.Type) workload { return decodingBy(libs, standardV2, doc, t) }
}

// encodingLikeV2 compares the size and the meaning of results, since json/v2 does not sort maps.
func encodingLikeV2(libs []library) job {
	return func(doc document, t reflect.Type) workload {
		v := reflect.New(t).Interface()
		must(0, jsonv2.Unmarshal(doc.data, v))
		want := must(jsonv2.Marshal(v))
		return compete(libs, doc.name, len(want), func(lib library) func() ([]byte, error) {
			return func() ([]byte, error) { return lib.marshal(v) }
		}, func(_ library, got []byte) bool { return len(got) == len(want) && sameMeaning(got, want) })
	}
}

type price int64

func (p price) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.Int(int64(p))) }

func (p *price) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	n, err := token.Int()
	*p = price(n)
	return err
}

type sale struct {
	ID               int64
	Name, Email      string
	Paid             bool
	Price            price
	Score            float64
	Tags             []string
	Count            int
	City, PostalCode string
}

func randomSale(g generator) sale {
	return sale{
		g.Int64N(1e8), g.word(latin), g.word(latin) + "@example.com", g.IntN(2) == 0, price(g.IntN(1e5)),
		float64(g.IntN(4000)) / 4, []string{"web", "eu"}, g.IntN(12), g.word(latin), fmt.Sprint(g.IntN(1e4)),
	}
}

func jsontextTokens(data []byte, options ...jsontext.Options) func() (int, error) {
	dec := new(jsontext.Decoder)
	return func() (int, error) {
		dec.Reset(bytes.NewReader(data), options...)
		return countUntilEOF(dec.ReadToken)
	}
}

func countingStrictTokens(doc document) workload {
	if !jsontext.Value(doc.data).IsValid() {
		return workload{}
	}
	want := must(standardTokens(doc.data))
	right := func(n int) bool { return n == want }
	return workload{name: doc.name, size: len(doc.data), contenders: []contender{
		entry(ours, ourTokens(strictRules, doc.data), right),
		entry("jsontext", jsontextTokens(doc.data), right),
	}}
}

func canonicalizing() workload {
	_, data := newExport(tableCells / 100)
	byJsontext := func() ([]byte, error) {
		v := jsontext.Value(slices.Clone(data))
		err := v.Canonicalize()
		return v, err
	}
	want := must(byJsontext())
	right := func(got []byte) bool { return bytes.Equal(got, want) }
	return workload{name: "export", size: len(data), contenders: []contender{
		entry(ours, func() ([]byte, error) { return edit.Canonical(data) }, right),
		entry("jsontext", byJsontext, right),
	}}
}
