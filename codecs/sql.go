package codecs

import (
	"database/sql"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/schema"
)

// SQLNull writes and reads a sql.Null[T] as its value, or as null where it is not valid; then it counts as empty.
// The value goes through the API's settings and its other codecs.
func SQLNull[T any]() json.Codec {
	return nullable(func(n *sql.Null[T]) (*T, *bool) { return &n.V, &n.Valid })
}

// SQLNulls is [SQLNull] for sql.NullString, NullInt64, NullInt32, NullInt16, NullByte, NullFloat64,
// NullBool and NullTime.
func SQLNulls() json.Codec {
	return json.JoinCodecs(
		nullable(func(n *sql.NullString) (*string, *bool) { return &n.String, &n.Valid }),
		nullable(func(n *sql.NullInt64) (*int64, *bool) { return &n.Int64, &n.Valid }),
		nullable(func(n *sql.NullInt32) (*int32, *bool) { return &n.Int32, &n.Valid }),
		nullable(func(n *sql.NullInt16) (*int16, *bool) { return &n.Int16, &n.Valid }),
		nullable(func(n *sql.NullByte) (*byte, *bool) { return &n.Byte, &n.Valid }),
		nullable(func(n *sql.NullFloat64) (*float64, *bool) { return &n.Float64, &n.Valid }),
		nullable(func(n *sql.NullBool) (*bool, *bool) { return &n.Bool, &n.Valid }),
		nullable(func(n *sql.NullTime) (*time.Time, *bool) { return &n.Time, &n.Valid }),
	)
}

func nullable[N, T any](fields func(*N) (value *T, valid *bool)) json.Codec {
	return json.TypeCodec[N]{
		Encode: func(w *json.Writer, n *N) error {
			if value, valid := fields(n); *valid {
				w.Encode(value)
			} else {
				w.Null()
			}
			return nil
		},
		Decode: func(src json.Value, n *N) error {
			if src.Kind() == json.KindNull {
				*n = *new(N)
				return nil
			}
			value, valid := fields(n)
			err := src.Decode(value)
			*valid = err == nil
			return err
		},
		IsEmpty: func(n *N) bool {
			_, valid := fields(n)
			return !*valid
		},
		Schema: json.RawMessage(schema.OfFirstField),
	}
}
