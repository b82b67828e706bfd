package json

// A Codec replaces how one or more types are encoded and decoded. See [TypeCodec], and package codecs
// for ready ones.
type Codec interface {
	register(a *API)
}
