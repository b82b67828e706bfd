package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

func init() {
	register("token", "Decoder.Token to the end, for the libraries that have it", perDocument(tokenizing))
}

type tokenizer interface{ Token() (json.Token, error) }

func tokenizing(doc document) workload {
	return competeSequence(doc.name, len(doc.data), func(lib library) sequence {
		if _, ok := lib.newDecoder(bytes.NewReader(nil)).(tokenizer); !ok {
			return nil
		}
		return func(visit func(any)) error {
			dec := lib.newDecoder(bytes.NewReader(doc.data)).(tokenizer)
			for {
				token, err := dec.Token()
				if errors.Is(err, io.EOF) {
					return nil
				} else if err != nil {
					return err
				}
				visit(token)
			}
		}
	})
}
