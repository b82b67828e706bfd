// Package kubernetes compares the calls of sigs.k8s.io/json on brisk with the same calls on that module's own code.
// Its tests build themselves again under the command brisk-everywhere.
package kubernetes
