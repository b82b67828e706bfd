// Package repository tests the repository itself: its layers, its modules and its docs.
package repository
