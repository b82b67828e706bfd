//go:build !unix

package cli

func ignoreClosedPipes() {}
