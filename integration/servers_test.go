package integration_test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

// Only this API reads and writes a time as an integer, which proves that a framework has used it.
var unixTimes = json.New(json.Config{Codecs: []json.Codec{codecs.UnixSeconds()}, MaxValueSize: 1 << 20})

type order struct {
	Count int       `json:"count"`
	Note  string    `json:"note"`
	At    time.Time `json:"at"`
}

// Each server answers POST / with the order that it got, or with status 400 and the error.
var servers = map[string]func(*testing.T, *json.API) (url string){
	"gin": func(t *testing.T, api *json.API) string {
		gin.SetMode(gin.TestMode)
		useInGin(api)
		router := gin.New()
		router.POST("/", func(c *gin.Context) {
			var o order
			if err := c.ShouldBindJSON(&o); err != nil {
				c.String(http.StatusBadRequest, "%v", err)
			} else if c.Request.URL.Query().Has("pretty") {
				c.IndentedJSON(http.StatusOK, o)
			} else {
				c.JSON(http.StatusOK, o)
			}
		})
		return serve(t, router)
	},
	"echo": func(t *testing.T, api *json.API) string {
		e := echo.New()
		useInEcho(e, api)
		e.POST("/", func(c echo.Context) error { return answer(c, c.Request()) })
		return serve(t, e)
	},
	"echo5": func(t *testing.T, api *json.API) string {
		e := echo5.New()
		useInEcho5(e, api)
		e.POST("/", func(c *echo5.Context) error { return answer(c, c.Request()) })
		return serve(t, e)
	},
	"fiber": func(t *testing.T, api *json.API) string {
		if api == nil {
			api = new(json.API)
		}
		app := newFiber(api)
		app.Post("/", func(c fiber.Ctx) error {
			var o order
			err := c.Bind().JSON(&o)
			if bind, ok := errors.AsType[*fiber.BindError](err); ok {
				return c.Status(http.StatusBadRequest).SendString("field=" + bind.Field + " " + err.Error())
			}
			return errors.Join(err, c.JSON(o))
		})
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		stopped := make(chan error)
		go func() { stopped <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
		t.Cleanup(func() {
			if err := errors.Join(app.Shutdown(), <-stopped); err != nil {
				t.Error(err)
			}
		})
		return "http://" + listener.Addr().String()
	},
}

// answer serves both versions of echo. An error of Bind must carry status 400 by itself.
func answer(c interface {
	Bind(any) error
	JSON(int, any) error
	JSONPretty(int, any, string) error
	String(int, string) error
}, r *http.Request,
) error {
	var o order
	err := c.Bind(&o)
	if v4, ok := errors.AsType[*echo.HTTPError](err); ok {
		return c.String(v4.Code, err.Error())
	} else if err != nil {
		return c.String(echo5.StatusCode(err), err.Error())
	} else if r.URL.Query().Has("pretty") {
		return c.JSONPretty(http.StatusOK, o, "    ")
	}
	return c.JSON(http.StatusOK, o)
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func expect(t *testing.T, url, body string, status int, want string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	response, err := client.Post(url, "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != status || !strings.Contains(string(got), want) {
		t.Errorf("%.60s: got %d %.200s, %v, want %d with %.60s", body, response.StatusCode, got, err, status, want)
	}
}

func TestFrameworksServeRequests(t *testing.T) {
	long := strings.Repeat("é", 200_000)
	for name, start := range servers {
		t.Run(name, func(t *testing.T) {
			url := start(t, unixTimes)
			expect(t, url, `{"COUNT":2,"note":"<b>","at":86400}`, http.StatusOK, `{"count":2,"note":"\u003cb\u003e","at":86400}`)
			expect(t, url, `{"note":"`+long+`"}`, http.StatusOK, long)
			expect(t, url, `{"count":2,}`, http.StatusBadRequest, "invalid character '}'")
			expect(t, url, `{"count":2`, http.StatusBadRequest, "unexpected")
			if name == "echo" {
				expect(t, url, `{"count":"two"}`, http.StatusBadRequest, "expected=int, got=string, field=count")
			} else {
				expect(t, url, `{"count":"two"}`, http.StatusBadRequest, "order.count")
			}
			expect(t, url, `{"at":"today"}`, http.StatusBadRequest, ".at")
			expect(t, url, strings.Repeat("[", 20000), http.StatusBadRequest, "exceeded max depth")
			if name == "fiber" {
				expect(t, url, `{"count":"two"}`, http.StatusBadRequest, "field=count ")
			} else {
				expect(t, url+"?pretty", `{"at":1}`, http.StatusOK, "\n    \"at\": 1\n}")
			}
		})
		t.Run(name+" without settings", func(t *testing.T) {
			const body = `{"count":1,"note":"n","at":"2026-03-04T05:06:07Z"}`
			expect(t, start(t, nil), body, http.StatusOK, body)
		})
	}
}
