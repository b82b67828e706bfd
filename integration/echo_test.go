package integration_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	middleware5 "github.com/labstack/echo/v5/middleware"

	"github.com/briskjson/json"
)

// Each echo server leaves the errors of Bind to echo's handler. Without an API it keeps echo's own serializer.
var echoServers = map[string]func(*json.API) http.Handler{
	"v4": func(api *json.API) http.Handler {
		e := echo.New()
		if api != nil {
			useInEcho(e, api)
		}
		e.POST("/", func(c echo.Context) error { return bindAndAnswer(c) })
		return e
	},
	"v5": func(api *json.API) http.Handler { return newEcho5(api) },
	"v5 with exposed errors and a body limit": func(api *json.API) http.Handler {
		e := newEcho5(api)
		e.HTTPErrorHandler = echo5.DefaultHTTPErrorHandler(true)
		e.Use(middleware5.BodyLimit(1000))
		return e
	},
}

func newEcho5(api *json.API) *echo5.Echo {
	e := echo5.New()
	if api != nil {
		useInEcho5(e, api)
	}
	e.POST("/", func(c *echo5.Context) error { return bindAndAnswer(c) })
	return e
}

func bindAndAnswer(c interface {
	Bind(any) error
	JSON(int, any) error
},
) error {
	var o order
	err := c.Bind(&o)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field == "note" {
		return c.JSON(http.StatusUnprocessableEntity, mismatch.Value)
	} else if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, o)
}

func post(handler http.Handler, body io.Reader) string {
	request, response := httptest.NewRequest(http.MethodPost, "/", body), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(response, request)
	return fmt.Sprint(response.Code, " ", response.Body)
}

func TestEchoAnswersAsWithItsOwnSerializer(t *testing.T) {
	for version, start := range echoServers {
		own, ours := start(nil), start(new(json.API))
		for _, body := range []string{
			`{"count":1,"note":"<"}`, `{"count":1} garbage`, `{"count":1}{}`, ` {"count":"two"}`, `{"note":1}`, `[]`, `{"count":1,}`,
			`{"count":1`, ``, ` `, `null`, `{"at":"today"}`, `{"count":1}` + strings.Repeat(" ", 100_000),
		} {
			for _, reader := range []func(string) io.Reader{
				func(s string) io.Reader { return strings.NewReader(s) },
				func(s string) io.Reader { return io.MultiReader(strings.NewReader(s)) }, // of unknown length
			} {
				if got, want := post(ours, reader(body)), post(own, reader(body)); got != want {
					t.Errorf("%s, %.40q: got %s, want %s", version, body, got, want)
				}
			}
		}
	}
}

func TestEchoReadsLittleBeyondMaxValueSize(t *testing.T) {
	const limit = 100_000
	for version, start := range echoServers {
		body := strings.NewReader(`{"note":"` + strings.Repeat("x", 20*limit) + `"}`)
		got := post(start(json.New(json.Config{MaxValueSize: limit})), body)
		if read := body.Size() - int64(body.Len()); !strings.HasPrefix(got, "4") || read > 4*limit {
			t.Errorf("%s: got %.80s after reading %d bytes", version, got, read)
		}
	}
}
