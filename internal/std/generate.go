package std

//go:generate go run ../backport decode_v2.go encode_v2.go
