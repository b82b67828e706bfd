package integration_test

import (
	"net/http"

	ginjson "github.com/gin-gonic/gin/codec/json"
	"github.com/gofiber/fiber/v3"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"

	"github.com/briskjson/json"
	"github.com/briskjson/json/adapters"
)

// These functions are the ones that docs/migrating.md shows, and that the tests use.

func useInGin(api *json.API) {
	ginjson.API = adapters.Gin[ginjson.Encoder, ginjson.Decoder]{API: api}
}

func useInEcho(e *echo.Echo, api *json.API) {
	e.JSONSerializer = adapters.Echo[echo.Context, *echo.Response]{API: api}
}

func useInEcho5(e *echo5.Echo, api *json.API) {
	e.JSONSerializer = adapters.Echo[*echo5.Context, http.ResponseWriter]{API: api}
}

func newFiber(api *json.API) *fiber.App {
	return fiber.New(fiber.Config{JSONEncoder: api.Marshal, JSONDecoder: api.Unmarshal})
}

func useInPgx(m *pgtype.Map, api *json.API) {
	jsonType := &pgtype.Type{Name: "json", OID: pgtype.JSONOID, Codec: &pgtype.JSONCodec{Marshal: api.Marshal, Unmarshal: api.Unmarshal}}
	jsonbType := &pgtype.Type{Name: "jsonb", OID: pgtype.JSONBOID, Codec: &pgtype.JSONBCodec{Marshal: api.Marshal, Unmarshal: api.Unmarshal}}
	m.RegisterType(jsonType)
	m.RegisterType(jsonbType)
	// Without these two, arrays silently go on using encoding/json.
	m.RegisterType(&pgtype.Type{Name: "_json", OID: pgtype.JSONArrayOID, Codec: &pgtype.ArrayCodec{ElementType: jsonType}})
	m.RegisterType(&pgtype.Type{Name: "_jsonb", OID: pgtype.JSONBArrayOID, Codec: &pgtype.ArrayCodec{ElementType: jsonbType}})
}
