package json

//go:generate go run ./internal/backport options_v2.go
