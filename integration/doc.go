// Package integration tests brisk inside gin, echo, fiber and pgx. It is a module of its own,
// so that the library depends on none of them.
package integration
