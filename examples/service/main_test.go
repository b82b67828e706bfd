package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

func TestRequestsOverLoopback(t *testing.T) {
	server := httptest.NewServer(routes())
	defer server.Close()
	for _, c := range []struct {
		method, path, body string
		status             int
		want               string
	}{
		{"POST", "/customers", `{"full_name":"Ada","email":"ada@example.com","payment":{"address":"1 Main St","type":"invoice"}}`, 201,
			`{"full_name":"Ada","email":"ada@example.com","payment":{"type":"invoice","address":"1 Main St","due_days":30},"newsletter":false,"language":"en"}`},
		{"PATCH", "/customers/1", `{"newsletter":true}`, 200,
			`{"full_name":"Ada","email":"ada@example.com","payment":{"type":"invoice","address":"1 Main St","due_days":30},"newsletter":true,"language":"en"}`},
		{"PATCH", "/customers/1", `{"email":"ada","newsletter":false}`, 422, `[{"pointer":"/email","message":"expected an email address"}]`},
		{"PATCH", "/customers/1", `{"email":null}`, 200,
			`{"full_name":"Ada","payment":{"type":"invoice","address":"1 Main St","due_days":30},"newsletter":true,"language":"en"}`},
		{"PATCH", "/customers/2", `{}`, 404, `404 page not found`},
		{"POST", "/customers", `{"email":"ada","payment":{"type":"invoice","due_days":300,"admin":true}}`, 422,
			`[{"pointer":"/email","message":"expected an email address"},` +
				`{"pointer":"/payment/due_days","message":"expected an integer from 0 to 255, found 300"},` +
				`{"pointer":"/payment/admin","message":"unknown field \"admin\""},` +
				`{"pointer":"/payment/address","message":"required member \"address\" is missing"},` +
				`{"pointer":"/full_name","message":"required member \"full_name\" is missing"}]`},
		{"POST", "/customers", `{"full_name":"Ada","payment":{"type":"cash"}}`, 422,
			`[{"pointer":"/payment/type","message":"unknown variant \"cash\", expected \"card\" or \"invoice\""}]`},
		{"POST", "/customers", `{"full_name":`, 422, `[{"pointer":"/full_name","message":"unexpected end of JSON input"}]`},
		{"POST", "/customers", `null`, 422, `[{"pointer":"","message":"expected an object, found null"}]`},

		{"POST", "/customers", `{"full_name":"","age":131,"language":"la","payment":{"type":"card","number":"x"}}`, 422,
			`[{"pointer":"/full_name","message":"must have at least 1 character"},{"pointer":"/age","message":"must be at most 130"},` +
				`{"pointer":"/language","message":"must be one of \"en\", \"de\", \"fr\""},` +
				`{"pointer":"/payment/number","message":"must match the pattern ^[0-9]+$"}]`},
		{"POST", "/customers", `{"tier":"gold","full_name":"Bo","crm":{"id":7},"note":1,"payment":{"type":"card","number":"42"}}`, 201,
			`{"full_name":"Bo","payment":{"type":"card","number":"42"},"newsletter":false,"language":"en","tier":"gold","crm":{"id":7},"note":1}`},
		{"PATCH", "/customers/2", `{"age":17,"FULL_NAME":"Eve"}`, 422,
			`[{"pointer":"/age","message":"must be at least 18"},{"pointer":"/FULL_NAME","message":"cannot be changed"}]`},
		{"PATCH", "/customers/2", `{"tier":"silver","age":40,"note":null,"since":2020}`, 200,
			`{"full_name":"Bo","age":40,"payment":{"type":"card","number":"42"},"newsletter":false,"language":"en","crm":{"id":7},"tier":"silver","since":2020}`},
	} {
		request, err := http.NewRequest(c.method, server.URL+c.path, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if got := strings.TrimSpace(string(body)); err != nil || response.StatusCode != c.status || got != c.want {
			t.Errorf("%s %s with %s: %v\n got %d %s\nwant %d %s", c.method, c.path, c.body, err, response.StatusCode, got, c.status, c.want)
		}
	}
}

func TestTheSchemaIsServed(t *testing.T) {
	server := httptest.NewServer(routes())
	defer server.Close()
	response, err := server.Client().Get(server.URL + "/schemas/customer")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	var schema struct {
		Required   []string
		Properties struct {
			Age struct{ Minimum, Maximum int }
		}
	}
	err = json.NewDecoder(response.Body).Decode(&schema)
	if age := schema.Properties.Age; err != nil || age.Minimum != 18 || age.Maximum != 130 || !slices.Equal(schema.Required, []string{"full_name", "payment"}) {
		t.Errorf("got %+v and %v", schema, err)
	}
}
