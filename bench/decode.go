package main

import (
	"bytes"
	"reflect"
)

func init() {
	register("decode-struct", "Unmarshal into a new value of a type inferred from the document", onDocuments(decoding, inferType))
	register("decode-partial", "Unmarshal into structs that name a quarter of the members", onDocuments(decoding, inferPartialType))
	register("decode-any", "Unmarshal into `any`", onDocuments(decoding, anyType))
	register("decode-small", "Unmarshal of small messages", onMessages(decoding)...)
	register("decode-reused", "Unmarshal into the same value again and again",
		onBox(decodingReused), onDocuments(decodingReused, inferType))
	register("decode-reader", "One value through a new Decoder, as in an HTTP handler",
		onBox(decodingReader), onDocuments(decodingReader, inferType))
}

// A decodeCall decodes once and returns the value.
type decodeCall = func() (any, error)

// competeDecoding holds the libraries to the value that the reference gives.
func competeDecoding(libs []library, reference library, doc document, prepare func(library) decodeCall) workload {
	want := must(prepare(reference)())
	return compete(libs, doc.name, len(doc.data), prepare, func(_ library, got any) bool { return reflect.DeepEqual(got, want) })
}

func decoding(doc document, t reflect.Type) workload { return decodingBy(libraries, standard, doc, t) }

func decodingBy(libs []library, reference library, doc document, t reflect.Type) workload {
	return competeDecoding(libs, reference, doc, func(lib library) decodeCall {
		return func() (any, error) {
			v := reflect.New(t).Interface()
			return v, lib.unmarshal(doc.data, v)
		}
	})
}

func decodingReused(doc document, t reflect.Type) workload {
	return competeDecoding(libraries, standard, doc, func(lib library) decodeCall {
		v := reflect.New(t).Interface()
		return func() (any, error) { return v, lib.unmarshal(doc.data, v) }
	})
}

func decodingReader(doc document, t reflect.Type) workload {
	return competeDecoding(libraries, standard, doc, func(lib library) decodeCall {
		return func() (any, error) {
			v := reflect.New(t).Interface()
			return v, lib.newDecoder(bytes.NewReader(doc.data)).Decode(v)
		}
	})
}
