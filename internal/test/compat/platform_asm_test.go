//go:build !purego

package compat

const hasAssembly = true
