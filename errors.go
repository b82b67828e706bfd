package json

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
)

// These errors come wrapped, with the details; test for them with [errors.Is].
var (
	// ErrNotFound says that a path leads to no value. The text names the step that failed.
	ErrNotFound = path.ErrNotFound
	// ErrBadPath says that a path is ill-formed.
	ErrBadPath = path.ErrBadPath
	// ErrLimit says that the input is deeper or larger than a limit allows. The text names the limit.
	ErrLimit = fault.ErrLimit
	// ErrDuplicateName says that an object has two members of one name, where that is refused.
	ErrDuplicateName = fault.ErrDuplicateName
	// ErrInvalidUTF8 says that a string is not valid Unicode, where that is refused.
	ErrInvalidUTF8 = fault.ErrInvalidUTF8
	// ErrUnknownField says that no field takes a member, where that is refused. Only placed errors wrap it;
	// see [Config.Errors].
	ErrUnknownField = fault.ErrUnknownField
	// ErrRequired says that an object lacks a member that [Config.Required] asks for, or the tag of a [Union].
	ErrRequired = fault.ErrRequired
	// ErrConstraint says that a member breaks a tag that [Config.Constraints] honours. The text says what is asked.
	ErrConstraint = fault.ErrConstraint
	// ErrUnknownVariant says that the tag of a [Union] names no variant. The text lists the known ones.
	ErrUnknownVariant = fault.ErrUnknownVariant
)
