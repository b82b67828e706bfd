package edit_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
)

func ExampleOpen() {
	doc, err := edit.Open([]byte(`{"price": 1.50, "token": "abc", "tags": ["a"]}`))
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(doc.Set("stock.count", 3), doc.Set("tags.-", "b"), doc.Delete("token"))
	fmt.Println(string(doc.Bytes()), err)
	// Output: {"price": 1.50, "tags": ["a", "b"], "stock": {"count": 3}} <nil>
}

func ExampleOpenWith() {
	tsconfig := []byte(`{
  "compilerOptions": {
    "target": "es2020", // for old browsers
    // "checkJs": true,
    "allowJs": true,
    "lib": ["dom"],
  },
}`)
	doc, err := edit.OpenWith(json.New(json.Config{Relaxed: true, NoEscapeHTML: true}), tsconfig)
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(
		doc.Set("compilerOptions.target", "es2022"),
		doc.Delete("compilerOptions.allowJs"),
		doc.Set("compilerOptions.lib.-", "es2022"),
		doc.Set("compilerOptions.strict", true),
	)
	fmt.Println(string(doc.Bytes()), err)
	// Output:
	// {
	//   "compilerOptions": {
	//     "target": "es2022", // for old browsers
	//     // "checkJs": true,
	//     "lib": ["dom", "es2022"],
	//     "strict": true,
	//   },
	// } <nil>
}

func ExampleDoc_Set_redacting() {
	doc, err := edit.Open([]byte(`{"users":[{"name":"ann","password":"1"},{"name":"bob","password":"2","debug":{}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(doc.Set("$..password", "***"), doc.Delete("$.users[*].debug"))
	fmt.Println(string(doc.Bytes()), err)
	// Output: {"users":[{"name":"ann","password":"***"},{"name":"bob","password":"***"}]} <nil>
}

func ExampleCanonical() {
	for _, message := range []string{`{"to": "ann", "amount": 1.50}`, `{"amount":15e-1,"to":"\u0061nn"}`} {
		canonical, err := edit.Canonical([]byte(message))
		if err != nil {
			log.Fatal(err)
		}
		mac := hmac.New(sha256.New, []byte("the key"))
		mac.Write(canonical)
		fmt.Printf("%s %.4x\n", canonical, mac.Sum(nil))
	}
	// Output:
	// {"amount":1.5,"to":"ann"} a754fe8e
	// {"amount":1.5,"to":"ann"} a754fe8e
}

func ExampleMergeDiff() {
	diff, err := edit.MergeDiff([]byte(`{"a": 1, "b": 2, "c": 3}`), []byte(`{"a": 1.0, "b": 5}`))
	fmt.Println(string(diff), err)
	// Output: {"b":5,"c":null} <nil>
}

// patched returns stored with the patch in the request applied, or answers with an error and returns nil.
func patched(w http.ResponseWriter, r *http.Request, stored []byte) []byte {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return nil
	}
	apply := edit.Merge
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json-patch+json") {
		apply = edit.Patch
	}
	result, err := apply(stored, body)
	if errors.Is(err, edit.ErrTestFailed) {
		http.Error(w, err.Error(), http.StatusConflict)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
	return result
}

func TestPatchRoute(t *testing.T) {
	const operations, members = "application/json-patch+json", "application/merge-patch+json"
	for _, c := range []struct {
		contentType, body string
		status            int
		want              string
	}{
		{members, `{"name":"bob","version":null}`, 200, `{"name":"bob"}`},
		{operations, `[{"op":"replace","path":"/name","value":"bob"}]`, 200, `{"name":"bob","version":1}`},
		{operations, `[{"op":"test","path":"/version","value":2}]`, 409, `patch operation 0 ("test" at "/version"): json: test failed`},
		{operations, `[{"op":"remove","path":"/age"}]`, 422, `patch operation 0 ("remove" at "/age"): json: not found`},
		{members, `{`, 422, `in the patch: `},
	} {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPatch, "/", strings.NewReader(c.body))
		r.Header.Set("Content-Type", c.contentType)
		result := patched(w, r, []byte(`{"name":"ann","version":1}`))
		if got := string(result) + w.Body.String(); w.Code != c.status || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %d %s", c.body, w.Code, got)
		}
	}
}
