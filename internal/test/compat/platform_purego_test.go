//go:build purego

package compat

const hasAssembly = false
