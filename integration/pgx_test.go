package integration_test

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/briskjson/json"
)

func roundTrip[T any](t *testing.T, m *pgtype.Map, oid uint32, v T, onTheWire string) {
	t.Helper()
	for _, format := range []int16{pgtype.TextFormatCode, pgtype.BinaryFormatCode} {
		wire, err := m.Encode(oid, format, v, nil)
		if err != nil || !bytes.Contains(wire, []byte(onTheWire)) {
			t.Fatalf("type %d in format %d: encoded %q, %v", oid, format, wire, err)
		}
		var back T
		err = m.Scan(oid, format, wire, &back)
		clear(wire) // pgx reuses its buffer
		if err != nil || !reflect.DeepEqual(back, v) {
			t.Errorf("type %d in format %d: got %v, %v, want %v", oid, format, back, err, v)
		}
	}
}

func TestPgxRoundTripsJSONAndJSONB(t *testing.T) {
	m := pgtype.NewMap()
	useInPgx(m, unixTimes)
	o := order{2, "note", time.Unix(86400, 0).UTC()}
	for oid, arrayOID := range map[uint32]uint32{pgtype.JSONOID: pgtype.JSONArrayOID, pgtype.JSONBOID: pgtype.JSONBArrayOID} {
		roundTrip(t, m, oid, o, `"at":86400`)
		roundTrip(t, m, oid, json.RawMessage(`{"a": 1}`), `{"a": 1}`)
		roundTrip(t, m, arrayOID, []order{o, o}, `:86400`)
		if err := m.Scan(oid, pgtype.TextFormatCode, []byte(`{"count":}`), new(order)); err == nil {
			t.Errorf("type %d: no error for invalid JSON", oid)
		}
	}
}
