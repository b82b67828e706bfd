// Service is a small REST API whose requests are checked while they are decoded.
//
//	go run ./examples/service
//	curl localhost:8080/customers -d '{"full_name":"Ada","email":"ada@example.com","payment":{"type":"card","number":"4242"}}'
//	curl -X PATCH localhost:8080/customers/1 -d '{"email":null,"age":200,"newsletter":"yes"}'
//	curl localhost:8080/schemas/customer
//
// A bad body is answered with status 422, and with the pointer and message of every fault. Members that the service
// does not know stay with their customer.
package main

import (
	"errors"
	"flag"
	"io"
	"log"
	"net/http"
	"net/mail"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/briskjson/json"
)

type customer struct {
	FullName   string  `json:",required" minLength:"1" maxLength:"80"`
	Email      email   `json:",omitzero"`
	Age        int     `json:",omitzero" minimum:"18" maximum:"130" doc:"In years"`
	Payment    payment `json:",required"`
	Newsletter bool
	Language   string `enum:"en,de,fr"`
	Others     json.Rest
}

// A change is the body of a PATCH. Null resets a member, or removes an unknown one.
type change struct {
	Email      json.Optional[email]
	Age        json.Optional[int] `minimum:"18" maximum:"130"`
	Newsletter json.Optional[bool]
	Others     json.Rest

	FullName, Payment, Language fixed
}

// A fixed stands for a member that a PATCH may not set.
type fixed struct{}

func (fixed) UnmarshalJSON([]byte) error { return errors.New("cannot be changed") }

func (c *customer) apply(wanted *change) {
	if wanted.Email.Present {
		c.Email = wanted.Email.Value
	}
	if wanted.Age.Present {
		c.Age = wanted.Age.Value
	}
	if wanted.Newsletter.Present {
		c.Newsletter = wanted.Newsletter.Value
	}
	isNamed := map[string]bool{}
	for _, m := range wanted.Others {
		isNamed[m.Name] = true
	}
	kept := slices.DeleteFunc(c.Others, func(m member) bool { return isNamed[m.Name] })
	added := slices.DeleteFunc(wanted.Others, func(m member) bool { return string(m.Value) == "null" })
	c.Others = slices.Concat(kept, added)
}

type member = json.Member[json.RawMessage]

type email string

type (
	payment interface{ isPayment() }
	card    struct {
		Number string `json:",required" pattern:"^[0-9]+$"`
	}
	invoice struct {
		Address string `json:",required"`
		DueDays uint8  `maximum:"90"`
	}
)

func (card) isPayment()    {}
func (invoice) isPayment() {}

var api = json.New(json.Config{
	Required:              true,
	Constraints:           true,
	FieldName:             json.SnakeCase,
	DisallowUnknownFields: true,
	RejectDuplicateNames:  true,
	Errors:                json.ErrorsAll,
	Codecs: []json.Codec{
		json.Union("type", map[string]payment{"card": card{}, "invoice": invoice{}}),
		json.TypeCodec[customer]{Default: func(c *customer) { c.Language = "en" }},
		json.TypeCodec[invoice]{Default: func(i *invoice) { i.DueDays = 30 }},
		json.TypeCodec[email]{Validate: func(e *email) error {
			if _, err := mail.ParseAddress(string(*e)); err != nil {
				return errors.New("expected an email address")
			}
			return nil
		}},
	},
})

type fault struct{ Pointer, Message string }

// read decodes the body of r. If it cannot, it answers the request and returns nil.
func read[T any](w http.ResponseWriter, r *http.Request) *T {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil {
		answer(w, http.StatusRequestEntityTooLarge, []fault{{"", err.Error()}})
		return nil
	}
	var v *T
	list, _ := errors.AsType[json.ErrorList](api.Unmarshal(body, &v))
	var faults []fault
	for _, e := range list {
		faults = append(faults, fault{e.Pointer(), e.Err.Error()})
	}
	if faults == nil && v == nil {
		faults = []fault{{"", "expected an object, found null"}}
	}
	if faults != nil {
		answer(w, http.StatusUnprocessableEntity, faults)
		return nil
	}
	return v
}

func answer(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := api.NewEncoder(w).Encode(v); err != nil {
		log.Print(err)
	}
}

type store struct {
	sync.Mutex
	customers map[string]*customer
}

func (s *store) create(w http.ResponseWriter, r *http.Request) {
	c := read[customer](w, r)
	if c == nil {
		return
	}
	s.Lock()
	defer s.Unlock()
	id := strconv.Itoa(len(s.customers) + 1)
	s.customers[id] = c
	w.Header().Set("Location", "/customers/"+id)
	answer(w, http.StatusCreated, c)
}

func (s *store) patch(w http.ResponseWriter, r *http.Request) {
	wanted := read[change](w, r)
	if wanted == nil {
		return
	}
	s.Lock()
	defer s.Unlock()
	c := s.customers[r.PathValue("id")]
	if c == nil {
		http.NotFound(w, r)
		return
	}
	c.apply(wanted)
	answer(w, http.StatusOK, c)
}

// serveSchema answers with the JSON Schema of what a POST accepts.
func serveSchema(w http.ResponseWriter, _ *http.Request) {
	schema, err := json.Schema[customer](api)
	if err != nil {
		answer(w, http.StatusInternalServerError, []fault{{"", err.Error()}})
		return
	}
	answer(w, http.StatusOK, json.RawMessage(schema))
}

func routes() http.Handler {
	s, mux := &store{customers: map[string]*customer{}}, http.NewServeMux()
	mux.HandleFunc("POST /customers", s.create)
	mux.HandleFunc("PATCH /customers/{id}", s.patch)
	mux.HandleFunc("GET /schemas/customer", serveSchema)
	return mux
}

func main() {
	address := flag.String("listen", "localhost:8080", "the address to serve on")
	flag.Parse()
	server := http.Server{Addr: *address, Handler: routes(), ReadTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
