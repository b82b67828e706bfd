//go:build !unix

package main

// These systems count CPU time too coarsely for one turn.
var cpuTime = wallTime
