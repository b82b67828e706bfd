package adapters

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net/http"
	"reflect"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/fault"
)

// Echo implements echo's interface JSONSerializer. C is echo's context, and R the type of its response:
//
//	e.JSONSerializer = adapters.Echo[echo.Context, *echo.Response]{}        // echo v4
//	e.JSONSerializer = adapters.Echo[*echo.Context, http.ResponseWriter]{}  // echo v5
type Echo[C interface {
	Request() *http.Request
	Response() R
}, R io.Writer] struct {
	API *json.API // nil stands for the zero Config
}

// Serialize writes v to the response, indented unless indent is empty.
func (e Echo[C, R]) Serialize(c C, v any, indent string) error {
	enc := orDefault(e.API).NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

// Deserialize reads the request's body into v as echo's own serializer does: v4 reads one value and ignores
// what follows, and v5 requires the whole body to be one value. Echo's Bind then gives the same answer.
//
// This package cannot make an echo.HTTPError, so an error gets its status 400 only from Bind. Under v4,
// use errors.As to reach an [json.UnmarshalTypeError] or a [json.SyntaxError], not a type assertion.
func (e Echo[C, R]) Deserialize(c C, v any) error {
	api := orDefault(e.API)
	if isV4 := reflect.TypeFor[C]().Kind() == reflect.Interface; isV4 { // the context of v5 is a pointer
		return wordedAsEchoV4(api.NewDecoder(c.Request().Body).Decode(v))
	}
	body, err := readBody(c.Request(), api.Config().MaxValueSize)
	if err != nil {
		return err
	}
	return api.Unmarshal(body, v)
}

// readBody returns the whole body, unless that is clearly larger than a maxValueSize that is not zero.
// The memory is not pooled, since under StringsBorrowed the decoded strings point into it.
func readBody(request *http.Request, maxValueSize int) ([]byte, error) {
	const (
		roomForBlanks = 4 << 10
		mostTrusted   = 64 << 10 // a client may announce any length, and then send nothing
	)
	limit := int64(math.MaxInt64 - 1)
	if maxValueSize > 0 {
		limit = min(int64(maxValueSize), limit-roomForBlanks) + roomForBlanks
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(request.ContentLength, 0), mostTrusted, limit)+bytes.MinRead))
	n, err := body.ReadFrom(io.LimitReader(request.Body, limit+1))
	if err == nil && n > limit {
		err = fmt.Errorf("%w: the body is larger than MaxValueSize (%d bytes)", json.ErrLimit, maxValueSize)
	}
	return body.Bytes(), err
}

// wordedAsEchoV4 gives err the text that echo v4's serializer sends to the client. Bind sends an error's text.
func wordedAsEchoV4(err error) error {
	switch e := err.(type) {
	case *json.UnmarshalTypeError:
		return fault.Reword(fmt.Sprintf("Unmarshal type error: expected=%v, got=%v, field=%v, offset=%v", e.Type, e.Value, e.Field, e.Offset), err)
	case *json.SyntaxError:
		return fault.Reword(fmt.Sprintf("Syntax error: offset=%v, error=%v", e.Offset, e), err)
	}
	return err
}
