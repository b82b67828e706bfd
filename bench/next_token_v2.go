//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package main

import (
	"bytes"
	"encoding/json/jsontext"
)

func init() {
	moreTokenizers["jsontext"] = func(data []byte) func() (int, error) {
		dec := new(jsontext.Decoder)
		return func() (int, error) {
			dec.Reset(bytes.NewReader(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
			return countUntilEOF(dec.ReadToken)
		}
	}
}
