//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
)

// setCause sets the Err field of e, where it has one.
func setCause(e *json.UnmarshalTypeError, cause error) { e.Err = cause }

// IsFatal reports whether err, as the error of a method, ends decoding despite options.ContinueAfterErrors.
func IsFatal(err error) bool {
	_, ok := err.(*jsontext.SyntacticError)
	return ok
}

// isSemantic reports whether err is json/v2's SemanticError itself.
func isSemantic(err error) bool {
	_, ok := err.(*jsonv2.SemanticError)
	return ok
}

// marshalAfter encodes v for its error. It replays the output before v, since errors give an offset and a path.
func marshalAfter(before []byte, v any) error {
	v1 := jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	dec, enc := jsontext.NewDecoder(bytes.NewReader(before), v1), jsontext.NewEncoder(io.Discard, v1)
	for {
		token, err := dec.ReadToken()
		if err != nil || enc.WriteToken(token) != nil {
			return jsonv2.MarshalEncode(enc, v)
		}
	}
}
